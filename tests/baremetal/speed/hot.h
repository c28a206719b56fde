/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the tests of hot code share, and the labels of their routines. */
#ifndef HOT_H
#define HOT_H

#include "routines.h"

/* Enough runs for each block of a routine to become a long block */
#define HOT_RUNS 2000

/* Run @code with catch_with() until hot. Returns the last run's exception. */
static inline const Frame *heat_up(uint64_t spsr, const void *code,
                                   const uint64_t args[4])
{
    for (int run = 1; run < HOT_RUNS; run++) {
        catch_with(spsr, code, args);
    }
    return catch_with(spsr, code, args);
}

/*
 * Pages to map in the window. Each ends its run with a BRK, with x0 set to the
 * number in the page's name.
 */
extern const uint32_t page_1[], page_2[];

/* Byte offsets of the routines in both pages */
enum {
    JUMPS_TO_NEXT_PAGE = 0x00,  /* to its LINK_TARGET */
    LINK_TARGET = 0x10,
    CALLS_X0 = 0x20,
    AFTER_CALL = 0x24,
    JUMPS_TO_NEXT_BR = 0x30,    /* to the next page's BR_TO_BTI_C */
    BR_TO_BTI_C = 0x40,         /* which faults only in a guarded page */
    NO_LANDING_PAD = 0x60,
};

/* Calls the function x1, and returns from a block that does nothing else */
extern const uint32_t call_x1[];

/* Jumps to x0 with a BR */
extern const uint32_t jump_to_x0[];

/* Stores x1 + 1, x1 + 2, x1 + 3 and x1 + 4 at x0, counting in x1; then a BRK */
extern const uint32_t four_stores[];

/* Loads four words at x0 into x1 to x4; then a BRK */
extern const uint32_t four_loads[];

/* In flag-routines.S: each compares x0 with x1, and then does as named. */
extern const uint32_t then_brk[], then_rndr[], then_set[], within_set[];
extern const uint32_t then_eret[], aarch32_keeps_flags[], aarch32_compares[];
extern const uint32_t then_park[];

/* In signing-routines.S, for EL0: for keys A and B, sign and authenticate. */
extern const uint32_t signing_routines[2][2][4];

#endif
