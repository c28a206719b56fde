/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the plugin writes for oracle-test.c, besides the expected log. */
#ifndef ORACLE_TALLY_H
#define ORACLE_TALLY_H

#include <stdint.h>

/* How much the model has checked */
typedef struct Tally {
    uint64_t records;           /* each one once, however often it is read */
    uint64_t overflows;
    uint64_t overflowed_events; /* a mask of event_bit() */
    uint64_t prompt_interrupts; /* taken at the overflow, not at an unmasking */
    uint64_t aborts_put_off;    /* prompt ones, just before a failing fetch */
} Tally;

/* Every taken branch, exception and return, whatever BRBE does with it */
typedef struct Transfer {
    uint64_t source, target, insns, esr;
    uint32_t type;
    uint16_t source_el, target_el;
} Transfer;

#endif
