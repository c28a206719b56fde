/*
 * The exact PMU's counters: which ones count, by how much, and until when
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_PMU_COUNTERS_H
#define TARGET_ARM_BRBE_PMU_COUNTERS_H

#include "state.h"

/*
 * ProfileUnit.account: bring the counts and the overflow flags up to the core's
 * totals, under the last plan. Harmless to repeat.
 */
void pmu_account(CPUARMState *env);

/*
 * A mask of the counters that are enabled, not prohibited, not frozen and not
 * filtered out at the current EL. SPE must already have filled in its part of
 * @plan. Changes no state.
 */
uint64_t pmu_counting_here(CPUARMState *env, const ProfilePlan *plan);

/*
 * Work out which counters run from now on, and add their overflows and TB flags
 * to @plan. The caller has accounted for the last plan.
 */
void pmu_plan_counters(CPUARMState *env, ProfilePlan *plan);

/*
 * A write to PMSWINC: increment each of @counters that is counting SW_INCR.
 * Call between profile_before_write() and profile_after_write().
 */
void pmu_increment(CPUARMState *env, uint64_t counters);

/*
 * @word is about to change. If it is an event counter's type, drop the cycles
 * that the counter still owes under its threshold.
 */
void pmu_forget_cycles_taken(CPUARMState *env, const uint64_t *word);

#endif
