/*
 * At an exit: the branch predictor, and the stall for a miss
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "tcg/tcg-temp-internal.h"
#include "consumers.h"
#include "gen-state.h"
#include "helper.h"
#include "../model/state.h"

/* Two-bit counters, indexed by the address and the recent outcomes (gshare) */
static void gen_predict_conditional(const TBExit *exit)
{
    /* A counter's next value, in a field of two bits for each value before */
    const uint32_t learned = exit->taken ? 0b11111001 : 0b10010000;
    const size_t counters = offsetof(BranchPredictor, confidence);
    TCGv_ptr tables = tcg_temp_ebb_new_ptr(), entry = tcg_temp_ebb_new_ptr();
    TCGv_i32 history = tcg_temp_ebb_new_i32(), value = tcg_temp_ebb_new_i32();

    gen_load_unit_state(tables, PROP_PREDICTOR);
    tcg_gen_ld_i32(history, tables, offsetof(BranchPredictor, history));
    tcg_gen_extrl_i64_i32(value, exit_source(exit));
    tcg_gen_shri_i32(value, value, 2);
    tcg_gen_xor_i32(value, value, history);
    tcg_gen_andi_i32(value, value, PREDICTOR_HISTORY_ENTRIES - 1);
    tcg_gen_ext_i32_ptr(entry, value);
    tcg_gen_add_ptr(entry, entry, tables);
    tcg_gen_add_i32(history, history, history);
    tcg_gen_addi_i32(history, history, exit->taken);
    tcg_gen_st_i32(history, tables, offsetof(BranchPredictor, history));

    tcg_gen_ld8u_i32(exit->missed, entry, counters);
    tcg_gen_add_i32(value, exit->missed, exit->missed);
    tcg_gen_shr_i32(value, tcg_constant_i32(learned), value);
    tcg_gen_andi_i32(value, value, 3);
    tcg_gen_st8_i32(value, entry, counters);
    tcg_gen_shri_i32(exit->missed, exit->missed, 1);
    tcg_gen_xori_i32(exit->missed, exit->missed, exit->taken);
    tcg_temp_free_ptr(tables);
    tcg_temp_free_ptr(entry);
    tcg_temp_free_i32(history);
    tcg_temp_free_i32(value);
}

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
        gen_predict_conditional(exit);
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
