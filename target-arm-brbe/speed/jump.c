/*
 * An inline look-up in the jump cache
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "tcg/tcg-internal.h"
#include "accel/tcg/tb-hash.h"
#include "exec/plugin-gen.h"
#include "../trace.h"

#include "exec/helper-proto-common.h"
#include "exec/helper-gen-common.h"
#define HELPER_H "target/arm/brbe/speed/helper-defs.h"
#include "exec/helper-proto.h.inc"
#include "exec/helper-gen.h.inc"
#include "exec/helper-info.c.inc"

/*
 * This is the hit path of helper_lookup_tb_ptr(), on the same cache and with
 * the same comparisons, so whatever invalidates TBs or flushes the TLB covers
 * the inline path too. The inline path is cheaper because its TB flags are
 * constants: a branch changes none of them but BTYPE.
 */

/* Trace only at powers of two, since a hit may come every few nanoseconds. */
void HELPER(speed_trace_jump)(uint32_t kind)
{
    static uint64_t hits[BRANCH_KIND_COUNT];
    uint64_t count = qatomic_fetch_inc(&hits[kind]) + 1;

    if (is_power_of_2(count)) {
        trace_profile_inline_jumps(kind, count);
    }
}

/* &cpu->tb_jmp_cache->array[tb_jmp_cache_hash_func(pc)], less the header */
static TCGv_ptr gen_cache_entry(TCGv_i64 pc)
{
    const int shift = TARGET_PAGE_BITS - TB_JMP_PAGE_BITS;
    TCGv_i64 mixed = tcg_temp_new_i64();
    TCGv_i64 index = tcg_temp_new_i64();
    TCGv_ptr cache = tcg_temp_new_ptr();
    TCGv_ptr entry = tcg_temp_new_ptr();

    tcg_gen_shri_i64(mixed, pc, shift);
    tcg_gen_xor_i64(mixed, mixed, pc);
    tcg_gen_shri_i64(index, mixed, shift);
    tcg_gen_andi_i64(index, index, TB_JMP_PAGE_MASK);
    tcg_gen_andi_i64(mixed, mixed, TB_JMP_ADDR_MASK);
    tcg_gen_or_i64(index, index, mixed);
    tcg_gen_muli_i64(index, index, sizeof_field(CPUJumpCache, array[0]));
    tcg_gen_trunc_i64_ptr(entry, index);
    tcg_gen_ld_ptr(cache, tcg_env, CPU_OFFSET(tb_jmp_cache));
    tcg_gen_add_ptr(entry, entry, cache);
    return entry;
}

/* The cs_base that the next TB must have: this TB's, with the new BTYPE */
static TCGv_i64 gen_next_cs_base(DisasContext *s)
{
    uint64_t flags = s->base.tb->cs_base & ~R_TBFLAG_A64_BTYPE_MASK;
    TCGv_i64 with_btype;

    if (s->btype == 0) {
        return tcg_constant_i64(flags);
    }
    with_btype = tcg_temp_new_i64();
    tcg_gen_ld32u_i64(with_btype, tcg_env, offsetof(CPUARMState, btype));
    tcg_gen_shli_i64(with_btype, with_btype, R_TBFLAG_A64_BTYPE_SHIFT);
    tcg_gen_ori_i64(with_btype, with_btype, flags);
    return with_btype;
}

void gen_speed_cached_jump(DisasContext *s, TCGv_i64 pc, BranchKind kind)
{
    TCGLabel *miss = gen_new_label();
    TCGv_ptr pointer = tcg_temp_new_ptr();
    TCGv_i64 wide = tcg_temp_new_i64();
    TCGv_i32 narrow = tcg_temp_new_i32();
    TCGv_ptr entry = gen_cache_entry(pc);

    tcg_gen_ld_i64(wide, entry, offsetof(CPUJumpCache, array[0].pc));
    tcg_gen_brcond_i64(TCG_COND_NE, wide, pc, miss);
    tcg_gen_ld_ptr(pointer, tcg_env, CPU_OFFSET(breakpoints.tqh_first));
    tcg_gen_brcondi_ptr(TCG_COND_NE, pointer, 0, miss);
    tcg_gen_ld_ptr(pointer, entry, offsetof(CPUJumpCache, array[0].tb));
    tcg_gen_brcondi_ptr(TCG_COND_EQ, pointer, 0, miss);

    tcg_gen_ld_i64(wide, pointer, offsetof(TranslationBlock, cs_base));
    tcg_gen_brcond_i64(TCG_COND_NE, wide, gen_next_cs_base(s), miss);
    tcg_gen_ld_i32(narrow, pointer, offsetof(TranslationBlock, flags));
    tcg_gen_brcondi_i32(TCG_COND_NE, narrow, s->base.tb->flags, miss);
    /* An invalidated TB has CF_INVALID here. */
    tcg_gen_ld_i32(narrow, pointer, offsetof(TranslationBlock, cflags));
    tcg_gen_brcondi_i32(TCG_COND_NE, narrow, tb_cflags(s->base.tb), miss);

    if (trace_event_get_state_backends(TRACE_PROFILE_INLINE_JUMPS)) {
        gen_helper_speed_trace_jump(tcg_constant_i32(kind));
    }
    plugin_gen_disable_mem_helpers();
    tcg_gen_ld_ptr(pointer, pointer, offsetof(TranslationBlock, tc.ptr));
    tcg_gen_op1(INDEX_op_goto_ptr, TCG_TYPE_PTR, tcgv_ptr_arg(pointer));
    gen_set_label(miss);
}
