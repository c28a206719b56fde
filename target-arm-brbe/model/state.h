/*
 * Where a CPU's models are
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MODEL_STATE_H
#define TARGET_ARM_BRBE_MODEL_STATE_H

#include "../core/profile.h"
#include "predictor.h"

static inline bool profile_models_memory(const ARMCPU *cpu)
{
    return cpu->profile->config.value[PROP_MEMORY];
}

static inline BranchPredictor *predictor_state(CPUARMState *env)
{
    return profile_core(env)->unit_state[PROP_PREDICTOR];
}

#endif
