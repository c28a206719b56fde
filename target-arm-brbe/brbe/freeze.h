/*
 * The freeze on an overflow
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_BRBE_FREEZE_H
#define TARGET_ARM_BRBE_BRBE_FREEZE_H

#include "state.h"

/* Once BRBEState.recording has been planned; may clear it. */
void brbe_plan_freeze(CPUARMState *env, ProfilePlan *plan);

/* A freeze that is skidding comes now. */
void brbe_finish_freeze(CPUARMState *env);

#endif
