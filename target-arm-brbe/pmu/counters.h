/*
 * The exact PMU's counters
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_PMU_COUNTERS_H
#define TARGET_ARM_BRBE_PMU_COUNTERS_H

#include "../profile.h"

void pmu_exact_advertise(ARMCPU *cpu);

/* Bring the counters up to clock value @now, under the plan made last. */
void pmu_exact_account(CPUARMState *env, uint64_t now);

/* Work out which counters run from @now on, and when each overflows. */
void pmu_exact_plan(CPUARMState *env, uint64_t now);

/*
 * Count one event from each PMUSource in @sources. Only a TB's last
 * instruction may do so, since the next TB's entry raises the overflow.
 */
static inline void pmu_count(CPUARMState *env, uint32_t sources)
{
    PMUExactState *pmu = &env->profile.pmu;

    for (; sources; sources &= sources - 1) {
        int source = ctz32(sources);

        if (++pmu->total[source] == pmu->overflow_at[source]) {
            env->profile.clock.limit = 0;
        }
    }
}

#endif
