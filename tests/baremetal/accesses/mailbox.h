/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the guest and the plugin agree on. */
#ifndef ACCESSES_MAILBOX_H
#define ACCESSES_MAILBOX_H

#include <stdint.h>

/* The instruction under test, which a BRK follows */
#define SLOT_ADDRESS    0x80100000ul
#define MAILBOX_ADDRESS 0x801f0000ul
#define MAX_ACCESSES    256

/* The plugin fills this in as the BRK begins. */
typedef struct Mailbox {
    uint64_t count;
    struct {
        uint64_t address, size, is_store;
    } access[MAX_ACCESSES];
} Mailbox;

#endif
