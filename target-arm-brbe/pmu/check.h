/*
 * profile-check's findings on the PMU: UNKNOWN state and missing ISBs
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_PMU_CHECK_H
#define TARGET_ARM_BRBE_PMU_CHECK_H

#include "state.h"
#include "../core/access.h"

/*
 * ProfileUnit.check: report counters that start from UNKNOWN state, and fill in
 * @plan's unknown_overflows.
 */
void pmu_check_plan(CPUARMState *env, ProfilePlan *plan);

/*
 * Report an access to @ri that depends on an UNKNOWN control, or on a write to
 * PMSELR_EL0 with no ISB since. Call only if profile_checking().
 */
void pmu_check_access(CPUARMState *env, const ARMCPRegInfo *ri, bool isread);

/*
 * Report a write of @counters to PMSWINC_EL0 that depends on a write to their
 * enables or types with no ISB since. Call only if profile_checking().
 */
void pmu_check_increment(CPUARMState *env, uint64_t counters);

#endif
