/*
 * An inline look-up in the jump cache, which wins back what recording costs
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/log.h"
#include "target/arm/tcg/translate.h"
#include "tcg/tcg-internal.h"
#include "accel/tcg/tb-hash.h"
#include "exec/plugin-gen.h"
#include "helper.h"
#include "../trace.h"

/*
 * This is the hit path of helper_lookup_tb_ptr(), on the same cache and with
 * the same comparisons, so whatever invalidates TBs or flushes the TLB covers
 * it too. It is cheaper because a branch leaves all flags but BTYPE as they
 * were when its TB was translated.
 */

static bool next_tb_is_alike(DisasContext *s)
{
    const uint32_t ordinary = CF_USE_ICOUNT | CF_PARALLEL | CF_PCREL |
                              CF_CLUSTER_MASK;

    return !(tb_cflags(s->base.tb) & ~ordinary) && !s->ss_active &&
           !(s->profile.flags & SPE_TB_SAMPLE) &&
           !qemu_loglevel_mask(CPU_LOG_TB_CPU | CPU_LOG_EXEC);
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

void gen_profile_cached_jump(DisasContext *s, TCGv_i64 pc)
{
    TCGLabel *miss;
    TCGv_ptr entry, pointer;
    TCGv_i64 wide;
    TCGv_i32 narrow;

    if (!next_tb_is_alike(s)) {
        return;
    }
    miss = gen_new_label();
    pointer = tcg_temp_new_ptr();
    wide = tcg_temp_new_i64();
    narrow = tcg_temp_new_i32();
    entry = gen_cache_entry(pc);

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
        gen_helper_profile_trace_jump(tcg_constant_i32(s->profile.branch.kind));
    }
    plugin_gen_disable_mem_helpers();
    tcg_gen_ld_ptr(pointer, pointer, offsetof(TranslationBlock, tc.ptr));
    tcg_gen_op1(INDEX_op_goto_ptr, TCG_TYPE_PTR, tcgv_ptr_arg(pointer));
    gen_set_label(miss);
}
