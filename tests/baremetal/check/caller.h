/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The routine of caller.S, and what it shares with the first CPU. */
#ifndef CALLER_H
#define CALLER_H

#include <stdint.h>

/*
 * @published is the version of the code that CPU 0 has written, and @seen the
 * last version for which CPU 1 has made its call. @stale counts the calls that
 * ran older code.
 */
typedef struct Shared {
    const uint32_t *function, *neighbour;
    uint64_t published, seen, stale;
} Shared;

/* CPU 1's entry point: call @shared's neighbour and function for ever. */
void keep_calling(Shared *shared);

#endif
