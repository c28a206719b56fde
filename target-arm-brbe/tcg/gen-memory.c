/*
 * Generated code that feeds the memory model
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "tcg/tcg-internal.h"
#include "exec/target_page.h"
#include "gen-memo.h"
#include "helper.h"
#include "memory.h"
#include "../memory/maintenance.h"
#include "../memory/spans.h"

/* Only a long block can take detours. */
static bool uses_memos_inline(DisasContext *s)
{
    return s->base.tb->stores_late;
}

void gen_memory_fetches(DisasContext *s)
{
    uint64_t lines = 0, follows_stall = s->profile.follows_stall;
    PageMemos page = {};
    TCGOp *op;

    QTAILQ_FOREACH(op, &tcg_ctx->ops, link) {
        uint32_t offset, memory_op;

        if (op->opc != INDEX_op_insn_start) {
            continue;
        }
        offset = tcg_get_insn_start_param(op, 0) & ~TARGET_PAGE_MASK;
        memory_op = FIELD_DP32(s->base.code_mmuidx, MEMORY_OP, PAGE_OFFSET,
                               offset);
        tcg_ctx->emit_before_op = QTAILQ_NEXT(op, link);
        if (follows_stall & 1) {
            gen_leave_if_overdrawn();
        }
        follows_stall >>= 1;
        /* To fetch one of the TB's lines again would change nothing. */
        if (lines & BIT_ULL(offset / LINE_SIZE)) {
            continue;
        }
        if (!uses_memos_inline(s)) {
            gen_helper_memory_fetch(tcg_env, tcg_constant_i32(memory_op));
        } else {
            page = lines ? page : gen_memo_tb_start(s);
            gen_memo_fetch(&page, memory_op);
        }
        lines |= BIT_ULL(offset / LINE_SIZE);
    }
    tcg_ctx->emit_before_op = NULL;
}

/* What one of an instruction's ops does to memory */
typedef struct EmittedAccess {
    TCGTemp *address;           /* NULL if the op makes no access */
    MemOpIdx oi;
    bool only_reads;
} EmittedAccess;

/*
 * Whether the call @op is to a helper that TCG uses in place of a memory op.
 * The arguments of such a helper are (env, address, ..., oi).
 */
static bool is_access_helper(TCGOp *op)
{
    const char *name = tcg_call_info(op)->name;

    return g_str_has_prefix(name, "atomic_") || g_str_equal(name, "ld_i128") ||
           g_str_equal(name, "st_i128");
}

static EmittedAccess emitted_access(TCGOp *op)
{
    bool loads = op->opc == INDEX_op_qemu_ld || op->opc == INDEX_op_qemu_ld2;
    const TCGArg *in;

    if (op->opc == INDEX_op_qemu_ld || op->opc == INDEX_op_qemu_st) {
        return (EmittedAccess) { arg_temp(op->args[1]), op->args[2], loads };
    }
    if (op->opc == INDEX_op_qemu_ld2 || op->opc == INDEX_op_qemu_st2) {
        return (EmittedAccess) { arg_temp(op->args[2]), op->args[3], loads };
    }
    if (op->opc != INDEX_op_call || !is_access_helper(op)) {
        return (EmittedAccess) {};
    }
    in = &op->args[TCGOP_CALLO(op)];
    return (EmittedAccess) {
        arg_temp(in[1]), arg_temp(in[TCGOP_CALLI(op) - 1])->val, false,
    };
}

/* Keep in @lowest the lowest address that the instruction has accessed. */
static void gen_note_address(TCGv_i64 lowest, TCGTemp *address, bool is_first)
{
    if (address->base_type == TCG_TYPE_I32) {
        tcg_gen_extu_i32_i64(lowest, temp_tcgv_i32(address));
    } else if (is_first) {
        tcg_gen_mov_i64(lowest, temp_tcgv_i64(address));
    } else {
        tcg_gen_umin_i64(lowest, lowest, temp_tcgv_i64(address));
    }
}

/*
 * Find the instruction's access in the ops that QEMU has emitted, and pass it
 * to the memory model. However QEMU splits the access, it is one run of bytes.
 * The first op has the lowest address, except with a push to the guarded
 * control stack.
 */
static void gen_inline_access(DisasContext *s, uint32_t traits)
{
    TCGv_i64 lowest = tcg_temp_new_i64();
    unsigned bytes[2] = {};
    uint32_t memory_op = 0;
    bool has_paths = false;

    for (TCGOp *op = s->base.insn_start; op; op = QTAILQ_NEXT(op, link)) {
        EmittedAccess access = emitted_access(op);
        bool is_first = !bytes[false] && !bytes[true];

        has_paths |= op->opc == INDEX_op_set_label;
        if (!access.address) {
            continue;
        }
        if (is_first) {
            tcg_ctx->emit_before_op = QTAILQ_NEXT(s->base.insn_start, link);
            tcg_gen_movi_i64(lowest, NO_ACCESS);
        }
        if (is_first || (traits & INSN_GCS)) {
            tcg_ctx->emit_before_op = op;
            gen_note_address(lowest, access.address, is_first);
        }
        tcg_ctx->emit_before_op = NULL;
        bytes[access.only_reads] += memop_size(get_memop(access.oi));
        memory_op = FIELD_DP32(get_mmuidx(access.oi), MEMORY_OP, SIZE,
                               MAX(bytes[false], bytes[true]));
    }
    if (!memory_op) {
#ifdef CONFIG_DEBUG_TCG
        /* Unless only tags are accessed, emitted_access() has missed an op. */
        assert(traits & INSN_TAG);
#endif
        return;
    }
    memory_op = FIELD_DP32(memory_op, MEMORY_OP, TRAITS, traits & INSN_MEMORY);
    if (s->profile.flags & SPE_TB_SAMPLE) {
        gen_helper_memory_sampled_access(tcg_env, lowest,
                                         tcg_constant_i32(memory_op));
    } else if (uses_memos_inline(s) && !has_paths) {
        gen_memo_access(s, lowest, memory_op);
    } else {
        gen_helper_memory_access(tcg_env, lowest, tcg_constant_i32(memory_op));
    }
}

void gen_memory_access(DisasContext *s, uint32_t traits)
{
    A64Insn insn = s->aarch64 ? a64_classify(s->insn, false) : (A64Insn) {};

    if (memory_has_spans(&insn)) {
        tcg_ctx->emit_before_op = QTAILQ_NEXT(s->base.insn_start, link);
        gen_helper_memory_begin_spans(tcg_env, tcg_constant_i32(s->insn));
        tcg_ctx->emit_before_op = NULL;
        gen_helper_memory_end_spans(tcg_env);
    } else {
        gen_inline_access(s, traits);
    }
    /* clock_leave_after() cannot step over an AArch32 instruction. */
    if (!s->aarch64) {
        profile_stop_after_insn(s);
    }
}

/* End the TB after maintenance: the next fetch may now miss in the model. */
static void gen_maintain(DisasContext *s, uint32_t insn, TCGv_i64 operand)
{
    gen_helper_memory_maintain(tcg_env, tcg_constant_i32(insn), operand);
    profile_stop_after_insn(s);
}

void gen_memory_a64_system(DisasContext *s, TCGv_i64 operand)
{
    const uint32_t sys = 0xd5080000;
    unsigned crn = FIELD_EX32(s->insn, SYSTEM, CRN);
    bool is_dc_zva = crn == CRN_CACHES && FIELD_EX32(s->insn, SYSTEM, CRM) == 4;

    if (may_change_regime(s->insn)) {
        gen_helper_memory_change_context(tcg_env);
    } else if ((s->insn & 0xfff80000) == sys && crn >= CRN_CACHES &&
               crn <= CRN_TLBS_NXS && !is_dc_zva) {
        gen_maintain(s, s->insn, operand);
    }
}

/*
 * Cache maintenance has the same op1, CRn, CRm and op2 as in A64. Each TLB
 * invalidation is treated as an invalidation of the whole regime.
 */
void gen_memory_a32_system(DisasContext *s, TCGv_i32 operand)
{
    bool is_mcr = (s->insn & 0x0f100f10) == 0x0e000f10;
    bool is_mcrr = (s->insn & 0x0ff00f00) == 0x0c400f00;
    unsigned crn = extract32(s->insn, 16, 4), op2 = extract32(s->insn, 5, 3);
    uint32_t insn = extract32(s->insn, 21, 3) << R_SYSTEM_OP1_SHIFT |
                    crn << R_SYSTEM_CRN_SHIFT |
                    extract32(s->insn, 0, 4) << R_SYSTEM_CRM_SHIFT;
    TCGv_i64 wide;

    if (is_mcr && (crn == CRN_TLBS || (crn == CRN_CACHES && op2 <= 2))) {
        wide = tcg_temp_new_i64();
        tcg_gen_extu_i32_i64(wide, operand);
        gen_maintain(s, FIELD_DP32(insn, SYSTEM, OP2,
                                   crn == CRN_TLBS ? 0 : op2), wide);
    } else if (is_mcr || is_mcrr) {
        gen_helper_memory_change_context(tcg_env);
    }
}
