/*
 * The freeze: a PMU counter's overflow pauses BRBE
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_BRBE_FREEZE_H
#define TARGET_ARM_BRBE_BRBE_FREEZE_H

#include "state.h"

/*
 * Freeze if @plan has an overflow flag that FZP watches. With pmu-skid, the
 * freeze may instead get a later limit in @plan. The caller has set
 * BRBEState.recording for this plan; a freeze clears it.
 */
void brbe_plan_freeze(CPUARMState *env, ProfilePlan *plan);

/*
 * If a freeze is skidding, end the skid now: set PAUSED and capture BRBTS_EL1
 * (D19.3, R_BHYTD).
 */
void brbe_finish_freeze(CPUARMState *env);

#endif
