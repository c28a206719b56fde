/*
 * Chaining to another page, and back to a caller
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * QEMU chains TBs only within a page, since another page's mapping may change.
 *
 * A long block chains to another page behind a guard. The guard looks the
 * target's page up in the CPU's SpeedLinks, and passes only if that page is
 * still mapped as the link expects. A helper notes the page when a guard fails.
 *
 * A call in a long block pushes its return address, with the address of a stub
 * that chains to the code there. A return that finds its target on top of that
 * stack jumps to the stub. Any flush of code's mappings empties the stack.
 *
 * Both tests also fail if the CPU has breakpoints, which only QEMU's look-up
 * checks.
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "tcg/tcg-internal.h"
#include "helper.h"
#include "jump.h"
#include "long-blocks.h"

#define LINKS_OFFSET(field) offsetof(CPUJumpCache, links.field)

static TCGv_ptr gen_add_to_cache(TCGv_ptr cache, TCGv_i64 offset)
{
    TCGv_ptr sum = tcg_temp_new_ptr();

    tcg_gen_trunc_i64_ptr(sum, offset);
    tcg_gen_add_ptr(sum, sum, cache);
    return sum;
}

/* Go to @miss unless the word at @offset from @base equals @wanted. */
static void gen_expect(TCGv_ptr base, size_t offset, TCGv_i64 wanted,
                       TCGLabel *miss)
{
    TCGv_i64 found = tcg_temp_new_i64();

    tcg_gen_ld_i64(found, base, offset);
    tcg_gen_brcond_i64(TCG_COND_NE, found, wanted, miss);
}

/* The same for a small constant, and also if the CPU has breakpoints */
static void gen_expect_key(TCGv_ptr base, size_t offset, uint64_t wanted,
                           TCGLabel *miss)
{
    TCGv_i64 found = tcg_temp_new_i64();

    tcg_gen_ld_i64(found, base, offset);
    gen_check_key(found, wanted, miss);
}

/* A chain slot that may only be linked to the page @page_id, or -1 */
static int take_slot_for(DisasContext *s, uint32_t page_id)
{
    int slot = page_id ? long_block_take_slot(s) : -1;

    if (slot >= 0) {
        s->base.tb->jmp[slot].page_id = page_id;
    }
    return slot;
}

bool gen_speed_far_link(DisasContext *s, TCGv_i64 pc, BranchKind kind)
{
    const int scale = ctz32(sizeof(CodePage));
    int mmu_idx = s->base.code_mmuidx;
    const TranslationBlock *next = cached_tb(tcg_ctx->cpu, s->pc_save, mmu_idx);
    uint32_t page_id = next ? links_page_id(next) : 0;
    int slot = take_slot_for(s, page_id);
    size_t offset = LINKS_OFFSET(pages);
    TCGLabel *miss;
    TCGv_i64 value;
    TCGv_ptr entry;

    if (slot < 0) {
        return false;
    }
    miss = gen_new_label();
    value = tcg_temp_new_i64();
    entry = gen_load_jump_cache();
    if (is_at_fixed_address(s)) {
        offset += links_page_index(s->pc_save) << scale;
    } else {
        tcg_gen_shri_i64(value, pc, TARGET_PAGE_BITS - scale);
        tcg_gen_andi_i64(value, value, (CODE_PAGES - 1) << scale);
        entry = gen_add_to_cache(entry, value);
    }
    tcg_gen_andi_i64(value, pc, TARGET_PAGE_MASK);
    gen_expect(entry, offset + offsetof(CodePage, address), value, miss);
    gen_expect_key(entry, offset + offsetof(CodePage, mapping),
                   links_mapping(page_id, mmu_idx), miss);
    gen_trace_hit(kind);
    tcg_gen_goto_tb(slot);
    tcg_gen_exit_tb(s->base.tb, slot);

    gen_set_label(miss);
    entry = tcg_temp_new_ptr();
    gen_helper_speed_note_page(entry, tcg_env, tcg_constant_i32(mmu_idx));
    gen_goto_code(entry);
    return true;
}

/* The base for the LINKS_OFFSET() of the stack's entry @top */
static TCGv_ptr gen_top_entry(TCGv_ptr cache, TCGv_i64 top)
{
    TCGv_i64 offset = tcg_temp_new_i64();

    tcg_gen_ext8u_i64(offset, top);
    return gen_add_to_cache(cache, offset);
}

void gen_speed_push_return(DisasContext *s, TCGv_i64 address,
                           uint64_t return_pc)
{
    int slot = translator_is_same_page(&s->base, return_pc) ?
               take_slot_for(s, links_page_id(s->base.tb)) : -1;
    TCGv_ptr cache, entry;
    TCGv_i64 top, stub;

    if (slot < 0) {
        return;
    }
    top = tcg_temp_new_i64();
    stub = tcg_temp_new_i64();
    cache = gen_load_jump_cache();
    tcg_gen_ld_i64(top, cache, LINKS_OFFSET(return_top));
    tcg_gen_addi_i64(top, top, STACK_STEP);
    tcg_gen_st_i64(top, cache, LINKS_OFFSET(return_top));
    entry = gen_top_entry(cache, top);
    tcg_gen_st_i64(address, entry, LINKS_OFFSET(return_address));
    tcg_gen_st_i64(tcg_constant_i64(key_with_btype(s, 0)), entry,
                   LINKS_OFFSET(return_key));
    tcg_gen_op2(INDEX_op_return_stub, TCG_TYPE_I64, tcgv_i64_arg(stub), slot);
    tcg_gen_st_i64(stub, entry, LINKS_OFFSET(return_stub));
}

void gen_speed_return(DisasContext *s, TCGv_i64 pc)
{
    TCGv_ptr code = tcg_temp_new_ptr();
    TCGv_ptr cache, entry;
    TCGLabel *miss;
    TCGv_i64 top;

    if (!s->speed.is_long) {
        gen_helper_speed_return(code, tcg_env);
        gen_goto_code(code);
        s->base.is_jmp = DISAS_NORETURN;
        return;
    }
    miss = gen_new_label();
    top = tcg_temp_new_i64();
    cache = gen_load_jump_cache();
    tcg_gen_ld_i64(top, cache, LINKS_OFFSET(return_top));
    entry = gen_top_entry(cache, top);
    gen_expect(entry, LINKS_OFFSET(return_address), pc, miss);
    tcg_gen_subi_i64(top, top, STACK_STEP);
    tcg_gen_st_i64(top, cache, LINKS_OFFSET(return_top));
    gen_expect_key(entry, LINKS_OFFSET(return_key), key_with_btype(s, 0), miss);
    gen_trace_hit(BRANCH_RETURN);
    tcg_gen_ld_ptr(code, entry, LINKS_OFFSET(return_stub));
    /* The flag makes the jump a return on the host; see return-stub.c.inc. */
    TCGOP_FLAGS(gen_goto_code(code)) = 1;
    gen_set_label(miss);
    gen_speed_cached_jump(s, pc, BRANCH_RETURN);
}
