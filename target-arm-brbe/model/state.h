/*
 * Whether a CPU models memory, and where its branch predictor is
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MODEL_STATE_H
#define TARGET_ARM_BRBE_MODEL_STATE_H

#include "../core/profile.h"
#include "predictor.h"

/* @cpu must have profiling state. */
static inline bool profile_models_memory(const ARMCPU *cpu)
{
    return cpu->profile->config.value[PROP_MEMORY];
}

/* The dynamic predictor's tables, or NULL with the static predictor */
static inline BranchPredictor *predictor_state(CPUARMState *env)
{
    return profile_core(env)->unit_state[PROP_PREDICTOR];
}

#endif
