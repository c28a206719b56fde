/*
 * Reports of doubtful use of the PMU
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_PMU_CHECK_H
#define TARGET_ARM_BRBE_PMU_CHECK_H

#include "state.h"
#include "../core/access.h"

/* Call these only if profile_checking(). */
void pmu_check_reset(CPUARMState *env);
void pmu_check_access(CPUARMState *env, const ARMCPRegInfo *ri,
                      const char *verb);
void pmu_check_write(CPUARMState *env, const ProfileWrite *write);
void pmu_check_increment(CPUARMState *env, uint64_t counters);

#endif
