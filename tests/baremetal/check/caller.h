/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The routine of caller.S, and what it shares with the first CPU. */
#ifndef CALLER_H
#define CALLER_H

#include <stdint.h>

typedef struct Shared {
    const uint32_t *function, *neighbour;
    uint64_t published, seen, stale;
} Shared;

void keep_calling(Shared *shared);

#endif
