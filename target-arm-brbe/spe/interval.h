/*
 * SPE: choosing the instruction to sample
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_INTERVAL_H
#define TARGET_ARM_BRBE_SPE_INTERVAL_H

#include "state.h"

/* Bring PMSICR_EL1 up to the totals. */
void spe_count_down(CPUARMState *env);

void spe_plan_interval(CPUARMState *env, ProfilePlan *plan);

#endif
