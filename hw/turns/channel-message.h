/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The parts of a message, in either direction, that brbe-channel interprets.
 * The launcher and its guest include this file too. Fields are little-endian.
 */
#ifndef BRBE_TURNS_CHANNEL_MESSAGE_H
#define BRBE_TURNS_CHANNEL_MESSAGE_H

#include <stdint.h>

enum {
    /* From the guest: the machine stands still after this message. */
    MESSAGE_WAITS = 1 << 0,
    /* From the host: deliver this message and all before it, and resume. */
    MESSAGE_RESUMES = 1 << 1,
    /* From the host: the payload is a TurnsSeed, which the guest never sees. */
    MESSAGE_SEEDS = 1 << 2,
    /* From the host: with x-marks=on, the code counts start again here. */
    MESSAGE_MARKS = 1 << 3,
};

typedef struct {
    uint16_t type;
    uint16_t flags;
    uint32_t length;    /* of the payload that follows */
} MessageHeader;

typedef struct {
    uint8_t key[32];
    uint8_t seeks_races;
} TurnsSeed;

#endif
