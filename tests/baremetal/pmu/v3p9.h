/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The tests of PMUv3p7 to PMUv3p9. */
#ifndef V3P9_H
#define V3P9_H

#include "trace/counters.h"

#define ROUND_LENGTH 5

/* v3p9-workloads.S. Each ends with a BRK, which does not retire. */
extern const uint32_t accessing_loop[], calling_loop[], vector_mix[];

/* Every control as at the start, and all counters stopped and clear */
void fresh_pmu(void);
void insn_counter_start(uint64_t filter, uint64_t value);
/* Rounds of a load, an atomic and three others at EL0, under this PMCR */
void run_rounds(uint64_t pmcr, uint64_t rounds);

void test_user_access(void);
void test_thresholds(void);

#endif
