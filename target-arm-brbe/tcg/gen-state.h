/*
 * Generated code that reaches the state outside CPUARMState
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_TCG_GEN_STATE_H
#define TARGET_ARM_BRBE_TCG_GEN_STATE_H

#include "../core/profile.h"

static inline void gen_load_core(TCGv_ptr core)
{
    tcg_gen_ld_ptr(core, tcg_env,
                   offsetof(ARMCPU, profile) - offsetof(ARMCPU, env));
}

static inline void gen_load_unit_state(TCGv_ptr state, ProfileProperty unit)
{
    gen_load_core(state);
    tcg_gen_ld_ptr(state, state, offsetof(ProfileCore, unit_state[unit]));
}

#endif
