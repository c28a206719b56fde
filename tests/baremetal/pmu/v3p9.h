/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The tests of PMUv3p7 to PMUv3p9. */
#ifndef V3P9_H
#define V3P9_H

#include "trace/counters.h"

#define ROUND_LENGTH 5

/* v3p9-workloads.S. Each ends with a BRK, which does not retire. */
extern const uint32_t accessing_loop[], calling_loop[], vector_mix[];

/* Resets the CPU's controls, and stops and clears all counters. */
void fresh_pmu(void);
/* Programs and enables the instruction counter. */
void insn_counter_start(uint64_t filter, uint64_t value);
/* Runs rounds of a load, an atomic and three others at EL0, under @pmcr. */
void run_rounds(uint64_t pmcr, uint64_t rounds);

void test_user_access(void);
void test_thresholds(void);

#endif
