/*
 * An inline look-up in the jump cache
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * This is the hit path of helper_lookup_tb_ptr(), on the same cache, so
 * whatever invalidates TBs or flushes the TLB covers the inline path too. The
 * inline path is cheaper because the next TB's flags are known: a branch
 * changes none of them but BTYPE. One short key stands for them all.
 */

#include "qemu/osdep.h"
#include "qemu/lockable.h"
#include "qemu/xxhash.h"
#include "target/arm/tcg/translate.h"
#include "tcg/tcg-internal.h"
#include "exec/plugin-gen.h"
#include "helper.h"
#include "jump.h"
#include "../trace.h"

/* What a key stands for, but for BTYPE, which is in the key's low bits */
typedef struct KeyMeaning {
    uint64_t cs_base;
    uint32_t flags, cflags;
} KeyMeaning;

#define BTYPE_MASK MAKE_64BIT_MASK(0, R_TBFLAG_A64_BTYPE_LENGTH)

/* A hash table that only grows. Slot 0 is not used, so no key is 0. */
static KeyMeaning meanings[(UINT16_MAX + 1) >> R_TBFLAG_A64_BTYPE_LENGTH];
static QemuSpin meanings_lock;

#define MOST_PROBES 16

uint16_t jump_key(const TranslationBlock *tb)
{
    const KeyMeaning wanted = {
        tb->cs_base & ~R_TBFLAG_A64_BTYPE_MASK, tb->flags, tb_cflags(tb),
    };
    uint32_t hash = qemu_xxhash5(wanted.cs_base, wanted.flags, wanted.cflags);

    QEMU_LOCK_GUARD(&meanings_lock);
    for (int probe = 0; probe < MOST_PROBES; probe++) {
        size_t slot = 1 + (hash + probe) % (ARRAY_SIZE(meanings) - 1);

        /* An A64 TB's flags are never 0. */
        if (!meanings[slot].flags) {
            meanings[slot] = wanted;
        }
        if (!memcmp(&meanings[slot], &wanted, sizeof(wanted))) {
            return slot << R_TBFLAG_A64_BTYPE_LENGTH |
                   FIELD_EX64(tb->cs_base, TBFLAG_A64, BTYPE);
        }
    }
    return 0;
}

/* PSTATE.BTYPE after this branch, by the rules of set_btype_for_br() */
static unsigned next_btype(DisasContext *s, BranchKind kind)
{
    unsigned rn = extract32(s->insn, 5, 5);

    if (s->btype == 0) {
        return 0;
    }
    if (kind == BRANCH_INDIRECT_CALL) {
        return 2;
    }
    return rn == 16 || rn == 17 || !s->base.tb->is_guarded ? 1 : 3;
}

/*
 * Return a pointer that, with the constant @offset, reaches the jump cache's
 * entry for @pc. This is tb_jmp_cache_hash_func(), less what is known already.
 */
static TCGv_ptr gen_cache_entry(DisasContext *s, TCGv_i64 pc, size_t *offset)
{
    const int shift = TARGET_PAGE_BITS - TB_JMP_PAGE_BITS;
    const int scale = ctz32(sizeof_field(CPUJumpCache, array[0]));
    bool is_direct = s->pc_save != -1;
    uint32_t known = is_direct ? tb_jmp_cache_hash_func(s->pc_save) : 0;
    TCGv_ptr cache = gen_load_jump_cache();
    TCGv_i64 mixed, index;
    TCGv_ptr entry;

    if (is_direct && is_at_fixed_address(s)) {
        *offset = known << scale;
        return cache;
    }
    *offset = (known & TB_JMP_ADDR_MASK) << scale;
    mixed = tcg_temp_new_i64();
    index = tcg_temp_new_i64();
    entry = tcg_temp_new_ptr();
    tcg_gen_shri_i64(mixed, pc, shift);
    tcg_gen_xor_i64(mixed, mixed, pc);
    tcg_gen_shri_i64(index, mixed, shift - scale);
    tcg_gen_andi_i64(index, index, TB_JMP_PAGE_MASK << scale);
    if (!is_direct) {
        tcg_gen_andi_i64(mixed, mixed, TB_JMP_ADDR_MASK);
        tcg_gen_shli_i64(mixed, mixed, scale);
        tcg_gen_or_i64(index, index, mixed);
    }
    tcg_gen_trunc_i64_ptr(entry, index);
    tcg_gen_add_ptr(entry, entry, cache);
    return entry;
}

TCGv_ptr gen_load_jump_cache(void)
{
    TCGv_ptr cache = tcg_temp_new_ptr();

    tcg_gen_ld_ptr(cache, tcg_env, CPU_OFFSET(tb_jmp_cache));
    return cache;
}

uint16_t key_with_btype(DisasContext *s, unsigned btype)
{
    return (s->base.tb->lookup_key & ~BTYPE_MASK) | btype;
}

void gen_check_key(TCGv_i64 found, uint64_t wanted, TCGLabel *miss)
{
    TCGv_i64 breakpoints = tcg_temp_new_i64();

    tcg_gen_ld_i64(breakpoints, tcg_env, CPU_OFFSET(breakpoints.tqh_first));
    tcg_gen_xori_i64(found, found, wanted);
    tcg_gen_or_i64(found, found, breakpoints);
    tcg_gen_brcondi_i64(TCG_COND_NE, found, 0, miss);
}

void gen_trace_hit(BranchKind kind)
{
    if (trace_event_get_state_backends(TRACE_PROFILE_INLINE_JUMPS)) {
        gen_helper_speed_trace_jump(tcg_constant_i32(kind));
    }
}

TCGOp *gen_goto_code(TCGv_ptr code)
{
    plugin_gen_disable_mem_helpers();
    return tcg_gen_op1(INDEX_op_goto_ptr, TCG_TYPE_PTR, tcgv_ptr_arg(code));
}

void gen_speed_cached_jump(DisasContext *s, TCGv_i64 pc, BranchKind kind)
{
    TCGLabel *miss = gen_new_label();
    TCGv_ptr pointer = tcg_temp_new_ptr();
    TCGv_i64 word = tcg_temp_new_i64();
    size_t offset;
    TCGv_ptr entry = gen_cache_entry(s, pc, &offset);

    tcg_gen_ld_i64(word, entry, offset + offsetof(CPUJumpCache, array[0].pc));
    tcg_gen_brcond_i64(TCG_COND_NE, word, pc, miss);
    tcg_gen_ld_ptr(pointer, entry,
                   offset + offsetof(CPUJumpCache, array[0].tb));
    tcg_gen_brcondi_ptr(TCG_COND_EQ, pointer, 0, miss);
    tcg_gen_ld16u_i64(word, pointer, offsetof(TranslationBlock, lookup_key));
    gen_check_key(word, key_with_btype(s, next_btype(s, kind)), miss);

    gen_trace_hit(kind);
    tcg_gen_ld_ptr(pointer, pointer, offsetof(TranslationBlock, tc.ptr));
    gen_goto_code(pointer);
    gen_set_label(miss);
}
