/*
 * In a long block: inline use of the memory model's memos of lines
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * This is the inline form of memory/quick.h. A miss takes a detour, which does
 * all the work. The code after the detour then stores through the memo's
 * pointers all the same, so the detour leaves those right or harmless.
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "exec/target_page.h"
#include "tcg/tcg-temp-internal.h"
#include "gen-memo.h"
#include "gen-state.h"
#include "memory.h"
#include "../memory/state.h"

#define STATE_OFFSET(field) offsetof(MemoryState, field)

/* Return the TB's pointer to MemoryState, which gen_memo_tb_start() loads. */
static TCGv_ptr memory_pointer(DisasContext *s)
{
    if (!s->profile.memory) {
        s->profile.memory = tcg_temp_new_ptr();
    }
    return s->profile.memory;
}

/* Add 1 to a word of MemoryState, and leave the new value in @value. */
static void gen_increment(DisasContext *s, TCGv_i64 value, size_t offset)
{
    tcg_gen_ld_i64(value, memory_pointer(s), offset);
    tcg_gen_addi_i64(value, value, 1);
    tcg_gen_st_i64(value, memory_pointer(s), offset);
}

/* Set @memo so that the offset of a kind's first memo reaches @address's. */
static void gen_find_memo(DisasContext *s, TCGv_ptr memo, TCGv_i64 address)
{
    TCGv_i64 index = tcg_temp_ebb_new_i64();

    tcg_gen_shri_i64(index, address, ctz32(LINE_SIZE / sizeof(LineMemo)));
    tcg_gen_andi_i64(index, index, (LINE_MEMOS - 1) * sizeof(LineMemo));
    tcg_gen_trunc_i64_ptr(memo, index);
    tcg_gen_add_ptr(memo, memo, memory_pointer(s));
    tcg_temp_free_i64(index);
}

/* Go to @miss unless the word at @offset from @memo is @key. */
static void gen_check_key(TCGv_ptr memo, size_t offset, TCGv_i64 key,
                          TCGLabel *miss)
{
    TCGv_i64 found = tcg_temp_ebb_new_i64();

    tcg_gen_ld_i64(found, memo, offset);
    tcg_gen_brcond_i64(TCG_COND_NE, found, key, miss);
    tcg_temp_free_i64(found);
}

/* Store @time through the pointer at @offset from @memo. */
static void gen_mark_used(TCGv_ptr memo, size_t offset, TCGv_i64 time)
{
    TCGv_ptr used_at = tcg_temp_ebb_new_ptr();

    tcg_gen_ld_ptr(used_at, memo, offset);
    tcg_gen_st_i64(time, used_at, 0);
    tcg_temp_free_ptr(used_at);
}

void gen_memo_access(DisasContext *s, TCGv_i64 address, uint32_t op)
{
    const size_t first = STATE_OFFSET(tlbs.lines[TLB_DATA]);
    uint32_t traits = FIELD_EX32(op, MEMORY_OP, TRAITS);
    bool writes = traits & INSN_STORE;
    TCGv_i64 time = tcg_temp_ebb_new_i64(), key = tcg_temp_ebb_new_i64();
    TCGv_ptr memo = tcg_temp_ebb_new_ptr();

    tcg_gen_st_i64(address, memory_pointer(s), STATE_OFFSET(quick.address));
    gen_find_memo(s, memo, address);
    tcg_gen_addi_i64(key, address, FIELD_EX32(op, MEMORY_OP, SIZE) - 1);
    tcg_gen_ori_i64(key, key, LINE_SIZE - 1);
    tcg_gen_subi_i64(key, key, FIELD_EX32(op, MEMORY_OP, MMU_IDX));
    gen_check_key(memo, first + offsetof(LineMemo, key[writes]), key,
                  gen_new_detour(memory_access_detour, op));
    if (!(traits & INSN_LOAD)) {
        gen_increment(s, time, STATE_OFFSET(quick.writes));
    }
    gen_increment(s, time, STATE_OFFSET(tlbs.time[TLB_DATA]));
    gen_mark_used(memo, first + offsetof(LineMemo, line_used_at), time);
    gen_mark_used(memo, first + offsetof(LineMemo, page_used_at), time);
    tcg_temp_free_i64(time);
    tcg_temp_free_i64(key);
    tcg_temp_free_ptr(memo);
}

/* Take a detour to @helper if the words at @left and @right are so related. */
static void gen_detour_if(TCGv_ptr base, size_t left, TCGCond relation,
                          size_t right, DetourHelper *helper)
{
    TCGv_i64 a = tcg_temp_ebb_new_i64(), b = tcg_temp_ebb_new_i64();

    tcg_gen_ld_i64(a, base, left);
    tcg_gen_ld_i64(b, base, right);
    tcg_gen_brcond_i64(relation, a, b, gen_new_detour(helper, 0));
    tcg_temp_free_i64(a);
    tcg_temp_free_i64(b);
}

void gen_leave_if_overdrawn(void)
{
    gen_detour_if(tcg_env, CLOCK_OFFSET(retired), TCG_COND_GTU,
                  CLOCK_OFFSET(limit), memory_overdrawn_detour);
}

PageMemos gen_memo_tb_start(DisasContext *s)
{
    bool has_accesses = s->profile.memory;
    TCGv_ptr memory = memory_pointer(s);
    PageMemos page = {
        tcg_temp_new_i64(), tcg_temp_new_ptr(), tcg_temp_new_i64(), true,
    };

    gen_load_unit_state(memory, PROP_MEMORY);
    if (has_accesses) {
        gen_detour_if(memory, STATE_OFFSET(tlbs.time[TLB_DATA]), TCG_COND_GEU,
                      STATE_OFFSET(quick.review_at), memory_review_detour);
    }
    tcg_gen_ld_i64(page.address, tcg_env, offsetof(CPUARMState, pc));
    tcg_gen_andi_i64(page.address, page.address, TARGET_PAGE_MASK);
    gen_find_memo(s, page.memos, page.address);
    /* A page's lines are all in different sets, so one time serves them all. */
    gen_increment(s, page.time, STATE_OFFSET(tlbs.time[TLB_CODE]));
    return page;
}

void gen_memo_fetch(PageMemos *page, uint32_t op)
{
    unsigned offset = FIELD_EX32(op, MEMORY_OP, PAGE_OFFSET);
    size_t memo = STATE_OFFSET(tlbs.lines[TLB_CODE][offset / LINE_SIZE]);
    TCGv_i64 key = tcg_temp_ebb_new_i64();

    tcg_gen_addi_i64(key, page->address,
                     line_memo_key(offset, FIELD_EX32(op, MEMORY_OP, MMU_IDX)));
    gen_check_key(page->memos, memo + offsetof(LineMemo, key[false]), key,
                  gen_new_detour(memory_fetch_detour, op));
    gen_mark_used(page->memos, memo + offsetof(LineMemo, line_used_at),
                  page->time);
    if (page->is_unmarked) {
        gen_mark_used(page->memos, memo + offsetof(LineMemo, page_used_at),
                      page->time);
        page->is_unmarked = false;
    }
    tcg_temp_free_i64(key);
}
