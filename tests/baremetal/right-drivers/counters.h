/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the PMU is to count in a profile, and the counts to expect */
#ifndef RIGHT_DRIVERS_COUNTERS_H
#define RIGHT_DRIVERS_COUNTERS_H

#include "driver.h"
#include "trace/counters.h"

#define INSN_COUNTER    32
#define PMUVER_V3P7     7
#define PMUVER_V3P9     9

typedef struct Counter {
    unsigned number, event;
    uint64_t initial;
    Expected final;
} Counter;

typedef struct Counting {
    Counter counter[5];         /* the first, the leader, is waited for */
    unsigned count;
    uint64_t used, overflowing, interrupting;
    uint64_t pmcr, mdcr_el2;    /* their options, without the enables */
    bool leader_freezes_counters;
    bool el0_uses_pmuacr;
} Counting;

/* The driver's counters: those that PMCR.E enables, and those from HPMN up */
extern uint64_t first_range, second_range;

/* Draws counters for @p into @c, and notes their overflow and freezes in @p. */
void counting_draw(Counting *c, Profile *p);

#endif
