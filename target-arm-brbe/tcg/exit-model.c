/*
 * At an exit: the branch predictor, and the stall for a miss
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "consumers.h"
#include "helper.h"
#include "../model/predictor.h"

void gen_exit_predict(DisasContext *s, TBExit *exit)
{
    if (!(s->profile.flags & PREDICTOR_TB_DYNAMIC) ||
        exit->kind == BRANCH_DIRECT) {
        exit->is_missed = exit->kind == BRANCH_CONDITIONAL &&
                          static_mispredicts(exit->offset, exit->taken);
        return;
    }
    exit->missed = tcg_temp_new_i32();
    if (exit->kind == BRANCH_CONDITIONAL) {
        gen_helper_profile_predict_conditional(exit->missed, tcg_env,
                                               exit_source(exit),
                                               tcg_constant_i32(exit->taken));
    } else {
        gen_helper_profile_predict(exit->missed, tcg_env, exit_source(exit),
                                   exit->next_pc, tcg_constant_i32(exit->kind));
    }
}

void gen_exit_stall(DisasContext *s, TBExit *exit)
{
    if (!s->profile.models_memory || !(exit->missed || exit->is_missed)) {
        return;
    }
    gen_helper_memory_branch(tcg_env, exit_with_miss(exit, 0, 0));
    if (exit->place == EXIT_PASSED && exit->retired < 64) {
        s->profile.follows_stall |= BIT_ULL(exit->retired);
    } else {
        exit_ends_tb(s, exit);
    }
}
