/*
 * Generated code that counts retired instructions
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "tcg/tcg-temp-internal.h"
#include "tcg/tcg-internal.h"
#include "../profile.h"
#include "profile-helper.h"

#define HELPER_H "target/arm/brbe/tcg/profile-helper-defs.h"
#include "exec/helper-info.c.inc"

void gen_profile_tb_start(DisasContext *s)
{
    TCGv_i64 retired, limit;

    if (!(s->profile.flags & PROFILE_TB_COUNT)) {
        return;
    }
    retired = tcg_temp_ebb_new_i64();
    limit = tcg_temp_ebb_new_i64();
    s->profile.over_limit = gen_new_label();

    tcg_gen_ld_i64(retired, tcg_env, PROFILE_OFFSET(clock.retired));
    tcg_gen_ld_i64(limit, tcg_env, PROFILE_OFFSET(clock.limit));
    /* gen_profile_tb_end() puts the length in. */
    tcg_gen_add_i64(retired, retired, tcg_constant_i64(0));
    s->profile.add_length = tcg_last_op();
    tcg_gen_brcond_i64(TCG_COND_GTU, retired, limit, s->profile.over_limit);
    tcg_gen_st_i64(retired, tcg_env, PROFILE_OFFSET(clock.retired));
    tcg_temp_free_i64(retired);
    tcg_temp_free_i64(limit);

    if (s->profile.flags & PROFILE_TB_SAMPLE) {
        s->base.max_insns = 1;
        gen_helper_spe_begin_sample(tcg_env);
    }
}

/*
 * Whether the instruction that starts at @op might raise an exception without
 * unwinding. A helper that does has to read the PC, which is a global.
 */
static bool is_hazard(DisasContext *s, TCGOp *op)
{
    if (s->delay_excp_list) {
        return true;
    }
    while (op != s->profile.branch_op) {
        op = QTAILQ_NEXT(op, link);
        if (!op || op->opc == INDEX_op_insn_start) {
            break;
        }
        if (op->opc == INDEX_op_call &&
            !(tcg_call_flags(op) & TCG_CALL_NO_READ_GLOBALS)) {
            return true;
        }
    }
    return false;
}

static void gen_note_hazard(TCGOp *insn_start, uint32_t unretired)
{
    uint32_t pc = tcg_get_insn_start_param(insn_start, 0);
    uint32_t site = (pc & HAZARD_PC_MASK) | unretired << HAZARD_UNRETIRED_SHIFT;
    TCGv_i64 retired = tcg_temp_ebb_new_i64();

    tcg_ctx->emit_before_op = QTAILQ_NEXT(insn_start, link);
    tcg_gen_ld_i64(retired, tcg_env, PROFILE_OFFSET(clock.retired));
    tcg_gen_st_i64(retired, tcg_env, PROFILE_OFFSET(clock.hazard_retired));
    tcg_gen_st_i32(tcg_constant_i32(site), tcg_env,
                   PROFILE_OFFSET(clock.hazard_site));
    tcg_ctx->emit_before_op = NULL;
    tcg_temp_free_i64(retired);
}

void gen_profile_tb_end(DisasContext *s)
{
    uint64_t unretired = s->base.num_insns;

    if (!(s->profile.flags & PROFILE_TB_COUNT)) {
        return;
    }
    tcg_set_insn_param(s->profile.add_length, 2,
                       tcgv_i64_arg(tcg_constant_i64(s->base.num_insns)));

    for (TCGOp *op = s->profile.add_length; op; op = QTAILQ_NEXT(op, link)) {
        if (op->opc == INDEX_op_insn_start) {
            tcg_set_insn_start_param(op, 1, tcg_get_insn_start_param(op, 1) |
                                     unretired << PROFILE_UNWIND_SHIFT);
            if (is_hazard(s, op)) {
                gen_note_hazard(op, unretired);
            }
            unretired--;
        }
    }

    gen_set_label(s->profile.over_limit);
    gen_helper_profile_limit(tcg_env, tcg_constant_i32(tb_cflags(s->base.tb)),
                             tcg_constant_i32(s->base.num_insns));
    tcg_gen_exit_tb(NULL, 0);
}
