/*
 * SPE: choosing the instruction to sample
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_INTERVAL_H
#define TARGET_ARM_BRBE_SPE_INTERVAL_H

#include "state.h"

/*
 * Bring PMSICR_EL1 up to date with the instructions begun. Harmless to repeat.
 */
void spe_count_down(CPUARMState *env);

/*
 * End @plan just before the next instruction to sample, or set SPE_TB_SAMPLE if
 * that instruction comes now. Call while sampling is on, after
 * spe_count_down().
 */
void spe_plan_interval(CPUARMState *env, ProfilePlan *plan);

#endif
