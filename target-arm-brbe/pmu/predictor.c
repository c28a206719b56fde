/*
 * The dynamic branch predictor, as generated code calls it
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu.h"
#include "predictor.h"
#include "../core.h"
#include "../tcg/profile-helper.h"

uint32_t HELPER(profile_predict_conditional)(CPUARMState *env, uint64_t pc,
                                             uint32_t taken)
{
    return predict_conditional(&env->profile.predictor, pc, taken);
}

uint32_t HELPER(profile_predict)(CPUARMState *env, uint64_t pc, uint64_t target,
                                 uint32_t kind)
{
    BranchPredictor *predictor = &env->profile.predictor;

    if (kind == BRANCH_RETURN) {
        return predict_return(predictor, target);
    }
    if (kind != BRANCH_INDIRECT) {
        predictor_note_call(predictor, pc);
    }
    return kind != BRANCH_DIRECT_CALL &&
           predict_indirect(predictor, pc, target);
}
