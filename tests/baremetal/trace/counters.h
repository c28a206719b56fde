/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The PMU's counters, and what a trace should add to them. */
#ifndef COUNTERS_H
#define COUNTERS_H

#include "trace.h"

#define SW_INCR             0x00
#define LD_RETIRED          0x06
#define ST_RETIRED          0x07
#define INST_RETIRED        0x08
#define EXC_TAKEN           0x09
#define EXC_RETURN          0x0a
#define PC_WRITE_RETIRED    0x0c
#define BR_IMMED_RETIRED    0x0d
#define BR_RETURN_RETIRED   0x0e
#define BR_MIS_PRED         0x10
#define CPU_CYCLES          0x11
#define BR_PRED             0x12
#define MEM_ACCESS          0x13
#define CHAIN               0x1e
#define BR_RETIRED          0x21
#define BR_MIS_PRED_RETIRED 0x22
#define BRB_FILTRATE        0x811f
#define EVENT_MASK          0xffff

#define EVENT_COUNTERS      6
#define CYCLE_COUNTER       31
#define ALL_COUNTERS        (PMU_CYCLE_BIT | (BIT(EVENT_COUNTERS) - 1))

/* Filters. */
#define EVERY_LEVEL         PMEVTYPER_NSH
#define ONLY_EL0            PMEVTYPER_P

typedef struct Event {
    const char *name;
    unsigned number;
} Event;

/* The events that follow from a trace's steps alone. */
#define TRACE_EVENTS 14
extern const Event trace_events[TRACE_EVENTS];

/* Stops and clears everything. */
void pmu_reset(void);
/* Programs and enables a counter, which may be CYCLE_COUNTER. */
void counter_start(int counter, uint64_t type, uint64_t value);
uint64_t counter_read(int counter);
/* The value from which so many events overflow 32 bits. */
uint64_t overflow_after(uint64_t events);
/* Lets the PMU interrupt the levels below the highest, or EL1 if it is that. */
void pmu_route_interrupt(void);

/* Whether the filter bits of PMEVTYPER let this level count. */
bool filter_counts(uint64_t type, int el, SecurityState state);
unsigned step_events(const Step *step, unsigned event);
/* What the path adds to a counter with this PMEVTYPER. */
uint64_t expect_count(const Path *path, uint64_t type);
/* Compares a counter that started from 0, with a diagnostic. */
bool count_matches(const Path *path, int counter, uint64_t type);

#endif
