/* SPDX-License-Identifier: GPL-2.0-or-later */
/* ETE's packets, read as D5 of the architecture lays them out */
#ifndef SELFTEST_TRACE_PACKETS_H
#define SELFTEST_TRACE_PACKETS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What a packet says. Most fields are 0 for most packets. */
typedef struct {
    bool is_trace_on;
    unsigned exception;         /* its type */
    unsigned events;
    /* A target, or an exception's return address */
    bool has_address;
    uint64_t address;
    uint32_t atoms;             /* 1 for a taken branch; the first in bit 0 */
    unsigned atom_count;
    uint64_t timestamp;
    uint32_t cycles;
} Packet;

typedef struct {
    const uint8_t *next, *end;
    bool is_synchronised;
    uint64_t history[3], timestamp;
    uint32_t threshold;
    /* The context so far */
    unsigned state;             /* the EL and the Security state, as traced */
    uint32_t context_id, vmid;
} PacketReader;

/*
 * Reads the next packet that follows a synchronisation. Returns false at the
 * end. Fails the case at a byte that starts no packet of this machine's.
 */
bool packet_read(PacketReader *reader, Packet *packet);

#endif
