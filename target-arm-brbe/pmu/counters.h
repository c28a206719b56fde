/*
 * The exact PMU's counters
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_PMU_COUNTERS_H
#define TARGET_ARM_BRBE_PMU_COUNTERS_H

#include "state.h"

void pmu_account(CPUARMState *env);

uint64_t pmu_counting_here(CPUARMState *env, const ProfilePlan *plan);

/* Work out which counters run from now on, and when each overflows. */
void pmu_plan_counters(CPUARMState *env, ProfilePlan *plan);

/* A write to PMSWINC */
void pmu_increment(CPUARMState *env, uint64_t counters);

/* If @word is a counter's type, its threshold begins anew. */
void pmu_forget_cycles_taken(CPUARMState *env, const uint64_t *word);

#endif
