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

/* Returns a mask of the counters that count in the CPU's EL and state. */
uint64_t counters_active(const Counters *c, const Cpu *cpu);

/* Adds 1 to each counter in the mask @active that has @event selected. */
void counters_count(Counters *c, const Cpu *cpu, uint64_t active, Event event);

/* Returns the level of the PMU's interrupt line. */
bool counters_interrupt(const Counters *c, const Cpu *cpu);

/* Applies an MSR. A register that is not the PMU's is ignored. */
void counters_write(Counters *c, const Cpu *cpu, uint32_t reg, uint64_t value);
/* Returns the value of a counter or of PMOVSSET_EL0; NULL for another @reg. */
const uint64_t *counters_register(const Counters *c, uint32_t reg);

#endif
