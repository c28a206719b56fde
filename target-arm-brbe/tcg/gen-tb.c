/*
 * Generated code at a TB's two ends
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "gen-counts.h"
#include "helper.h"
#include "../core/update.h"
#include "../model/state.h"

/*
 * Whether the TB holds no instruction, and only raises a software step
 * exception or a PC alignment fault
 */
static bool stands_in_for_insn(DisasContext *s)
{
    return (s->ss_active && !s->pstate_ss) ||
           (!s->thumb && (s->base.pc_first & 3));
}

void profile_begin_tb(DisasContext *s)
{
    CPUARMTBFlags flags = arm_tbflags_from_tb(s->base.tb);

    if (stands_in_for_insn(s)) {
        return;
    }
    s->profile.flags = EX_TBFLAG_ANY(flags, PROFILE);
    if (s->aarch64) {
        s->profile.flags |= EX_TBFLAG_A64(flags, PROFILE) <<
                            R_TBFLAG_ANY_PROFILE_LENGTH;
    } else {
        s->profile.flags &= PROFILE_TB_AARCH32;
    }
    if (s->profile.flags & PROFILE_TB_COUNT) {
        /* The memory model needs no TB flag: it is fixed, and on every CPU. */
        s->profile.models_memory = profile_models_memory(ARM_CPU(tcg_ctx->cpu));
    }
    if (s->profile.flags & SPE_TB_SAMPLE) {
        s->base.max_insns = 1;
    }
}

TCGLabel *profile_refusal_label(DisasContext *s)
{
    if (!s->profile.refusal) {
        s->profile.refusal = gen_new_label();
    }
    return s->profile.refusal;
}

void gen_profile_tb_start(DisasContext *s)
{
    if (s->profile.flags & PROFILE_TB_COUNT) {
        clock_gen_tb_start(&s->profile.clock, profile_refusal_label(s));
        gen_counts_tb_start(s);
    }
    /* An indirect branch overwrites the PC before any hook sees the branch. */
    if (!s->aarch64 && (s->profile.flags & ETE_TB_ENABLED)) {
        assert(tb_cflags(s->base.tb) & CF_PCREL);
        s->profile.first_pc = tcg_temp_new_i32();
        tcg_gen_ld_i32(s->profile.first_pc, tcg_env,
                       offsetof(CPUARMState, regs[15]));
    }
}

bool profile_limit_refuses(CPUARMState *env, const TranslationBlock *tb)
{
    if (!(EX_TBFLAG_ANY(arm_tbflags_from_tb(tb), PROFILE) & PROFILE_TB_COUNT) ||
        clock_has_room_for(env, tb->icount)) {
        return false;
    }
    /*
     * Do nothing once the turn is over. Only a chained TB gets here then, and
     * the guest must not be able to tell which TBs are chained.
     */
    if (!clock_left_of_turn(env)) {
        return true;
    }
    /*
     * A limit that only guards the tally marks no overflow, so planning a
     * little early is harmless, and saves stepping to the limit.
     */
    if (profile_core(env)->limit_is_for_tally &&
        clock_is_due_within(env, tb->icount)) {
        clock_make_due(env);
    }
    if (clock_is_due(env)) {
        profile_update(env);
    } else {
        clock_step_to_limit(env);
    }
    return true;
}

void gen_profile_tb_end(DisasContext *s)
{
    if (s->profile.flags & SPE_TB_SAMPLE) {
        /* Insert this before the instruction, whose word is known only now. */
        tcg_ctx->emit_before_op = QTAILQ_NEXT(s->base.insn_start, link);
        gen_helper_spe_begin_sample(tcg_env, tcg_constant_i32(s->insn));
        tcg_ctx->emit_before_op = NULL;
    }
    if (s->profile.flags & PROFILE_TB_COUNT) {
        clock_gen_tb_end(&s->profile.clock, s->base.num_insns,
                         s->delay_excp_list);
    }
    if (s->profile.refusal && !QSIMPLEQ_EMPTY(&s->profile.refusal->branches)) {
        gen_set_label(s->profile.refusal);
        tcg_gen_exit_tb(s->base.tb, TB_EXIT_REFUSED);
    }
    if (s->profile.models_memory) {
        gen_memory_fetches(s);
    }
    if (s->profile.counts) {
        gen_counts_tb_end(s);
    }
}
