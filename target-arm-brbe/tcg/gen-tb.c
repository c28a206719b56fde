/*
 * Generated code at a TB's two ends
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "helper.h"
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

void gen_profile_tb_start(DisasContext *s)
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
        clock_gen_tb_start(&s->profile.clock);
    }
    if (s->profile.flags & SPE_TB_SAMPLE) {
        s->base.max_insns = 1;
    }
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
        gen_helper_profile_limit(tcg_env,
                                 tcg_constant_i32(tb_cflags(s->base.tb)),
                                 tcg_constant_i32(s->base.num_insns));
        tcg_gen_exit_tb(NULL, 0);
    }
    if (s->profile.models_memory) {
        gen_memory_fetches(s);
    }
}
