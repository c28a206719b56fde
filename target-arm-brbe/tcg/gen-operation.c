/*
 * Generated code that counts and samples instructions other than branches
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "../operation.h"
#include "profile-helper.h"

static bool emitted(DisasContext *s, TCGOpcode opcode)
{
    for (TCGOp *op = s->base.insn_start; op; op = QTAILQ_NEXT(op, link)) {
        if (op->opc == opcode) {
            return true;
        }
    }
    return false;
}

unsigned profile_emitted_accesses(DisasContext *s)
{
    bool loads = emitted(s, INDEX_op_qemu_ld) || emitted(s, INDEX_op_qemu_ld2);
    bool stores = emitted(s, INDEX_op_qemu_st) || emitted(s, INDEX_op_qemu_st2);

    return (loads ? OP_LOAD : 0) | (stores ? OP_STORE : 0);
}

bool profile_emitted_call(DisasContext *s)
{
    return emitted(s, INDEX_op_call);
}

void gen_profile_data_address(DisasContext *s, TCGv_i64 address)
{
    if ((s->profile.flags & PROFILE_TB_SAMPLE) && !s->profile.has_data_va) {
        s->profile.has_data_va = true;
        tcg_gen_st_i64(address, tcg_env, PROFILE_OFFSET(spe.sample.data_va));
        tcg_gen_st_i32(tcg_constant_i32(true), tcg_env,
                       PROFILE_OFFSET(spe.sample.has_data_va));
    }
}

void gen_profile_operation(DisasContext *s, unsigned operation)
{
    if ((s->profile.flags & PROFILE_TB_SAMPLE) && operation) {
        /* Up front, so that an access that faults still has its type. */
        tcg_ctx->emit_before_op = QTAILQ_NEXT(s->base.insn_start, link);
        tcg_gen_st_i32(tcg_constant_i32(operation), tcg_env,
                       PROFILE_OFFSET(spe.sample.operation));
        tcg_ctx->emit_before_op = NULL;
    }
    if ((s->profile.flags & PROFILE_TB_MEMORY_EVENTS) &&
        (operation & OP_MEMORY)) {
        gen_helper_profile_count_access(tcg_env, tcg_constant_i32(operation));
        /* The next TB's entry is what raises an overflow. */
        if (s->base.is_jmp == DISAS_NEXT) {
            s->base.is_jmp = DISAS_TOO_MANY;
        }
    }
}
