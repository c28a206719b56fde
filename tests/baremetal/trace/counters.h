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
#define CID_WRITE_RETIRED   0x0b
#define PC_WRITE_RETIRED    0x0c
#define BR_IMMED_RETIRED    0x0d
#define BR_RETURN_RETIRED   0x0e
#define BR_MIS_PRED         0x10
#define CPU_CYCLES          0x11
#define BR_PRED             0x12
#define MEM_ACCESS          0x13
#define INST_SPEC           0x1b
#define TTBR_WRITE_RETIRED  0x1c
#define CHAIN               0x1e
#define BR_RETIRED          0x21
#define BR_MIS_PRED_RETIRED 0x22
#define MEM_ACCESS_RD       0x66
#define MEM_ACCESS_WR       0x67
#define LDREX_SPEC          0x6c
#define STREX_PASS_SPEC     0x6d
#define STREX_FAIL_SPEC     0x6e
#define STREX_SPEC          0x6f
#define LD_SPEC             0x70
#define ST_SPEC             0x71
#define LDST_SPEC           0x72
#define PC_WRITE_SPEC       0x76
#define BR_IMMED_SPEC       0x78
#define BR_RETURN_SPEC      0x79
#define BR_INDIRECT_SPEC    0x7a
#define ISB_SPEC            0x7c
#define DSB_SPEC            0x7d
#define DMB_SPEC            0x7e
#define CSDB_SPEC           0x7f
#define EXC_UNDEF           0x81
#define EXC_SVC             0x82
#define EXC_PABORT          0x83
#define EXC_DABORT          0x84
#define EXC_IRQ             0x86
#define EXC_FIQ             0x87
#define EXC_SMC             0x88
#define EXC_HVC             0x8a
#define EXC_TRAP_PABORT     0x8b
#define EXC_TRAP_DABORT     0x8c
#define EXC_TRAP_OTHER      0x8d
#define EXC_TRAP_IRQ        0x8e
#define EXC_TRAP_FIQ        0x8f
#define RC_LD_SPEC          0x90
#define RC_ST_SPEC          0x91
#define BR_RETURN_ANY_RETIRED 0x810e
#define BR_IND_RETIRED      0x811d
#define BRB_FILTRATE        0x811f
#define CAS_SPEC            0x8174
#define LSE_LD_SPEC         0x8175
#define LSE_ST_SPEC         0x8176
#define LSE_LDST_SPEC       0x8177
#define LD_ANY_RETIRED      0x82a8
#define ST_ANY_RETIRED      0x82a9
#define LDST_ANY_RETIRED    0x82aa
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
#define TRACE_EVENTS 45
extern const Event trace_events[TRACE_EVENTS];

/* Stops and zeroes all counters, and clears their interrupts and overflows. */
void pmu_reset(void);
/* Programs and enables a counter, which may be CYCLE_COUNTER. */
void counter_start(int counter, uint64_t type, uint64_t value);
uint64_t counter_read(int counter);
/* The value from which a counter overflows 32 bits after @events events. */
uint64_t overflow_after(uint64_t events);
/* Routes the PMU's interrupt, as an IRQ, to the highest level. */
void pmu_route_interrupt(void);

/* Whether the filter bits of PMEVTYPER let this level count. */
bool filter_counts(uint64_t type, int el, SecurityState state);
/* How often @step counts @event: one of trace_events[], or BRB_FILTRATE. */
unsigned step_events(const Step *step, unsigned event);
/* What @path adds to a counter whose PMEVTYPER is @type. */
uint64_t expect_count(const Path *path, uint64_t type);
/*
 * Whether @counter, started from 0, equals expect_count(). Prints a diagnostic
 * if not.
 */
bool count_matches(const Path *path, int counter, uint64_t type);

#endif
