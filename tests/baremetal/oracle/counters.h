/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The PMU, after CountPMUEvents() and its neighbours in Arm's pseudocode. */
#ifndef ORACLE_COUNTERS_H
#define ORACLE_COUNTERS_H

#include "cpu.h"
#include "tally.h"

typedef struct Counters {
    uint64_t pmcr, enabled, interrupts, overflows;
    uint64_t type[32], value[32];
    Tally *tally;
} Counters;

/* The counters that count at the CPU's EL and in its Security state */
uint64_t counters_active(const Counters *c, const Cpu *cpu);

/* One @event, for those of @active that are set to it */
void counters_count(Counters *c, const Cpu *cpu, uint64_t active, Event event);

bool counters_interrupt(const Counters *c, const Cpu *cpu);

/* These two ignore the registers that are not the PMU's. */
void counters_write(Counters *c, const Cpu *cpu, uint32_t reg, uint64_t value);
const uint64_t *counters_register(const Counters *c, uint32_t reg);

#endif
