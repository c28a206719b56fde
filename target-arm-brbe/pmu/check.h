/*
 * Reports of doubtful use of the PMU
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_PMU_CHECK_H
#define TARGET_ARM_BRBE_PMU_CHECK_H

#include "state.h"
#include "../core/access.h"

/* This is ProfileUnit.check. */
void pmu_check_plan(CPUARMState *env, ProfilePlan *plan);

/* Call these only if profile_checking(). */
void pmu_check_access(CPUARMState *env, const ARMCPRegInfo *ri, bool isread);
void pmu_check_increment(CPUARMState *env, uint64_t counters);

#endif
