/*
 * The helpers that generated code calls for the memory model
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu.h"
#include "accel/tcg/getpc.h"
#include "exec/target_page.h"
#include "tcg/tcg-op-common.h"
#include "helper.h"
#include "memory.h"
#include "../core/clock.h"
#include "../memory/access.h"
#include "../memory/maintenance.h"
#include "../memory/quick.h"
#include "../memory/spans.h"

/* The slow paths are out of line, so that the fast paths save no registers. */
static void __attribute__((noinline))
fetch_slowly(CPUARMState *env, uint64_t pc, int mmu_idx, uintptr_t ra)
{
    memory_fetch(env, pc, mmu_idx);
    clock_leave_before(env, ra);
}

static void __attribute__((noinline))
access_slowly(CPUARMState *env, uint64_t address, uint32_t op, uintptr_t ra)
{
    if (address != NO_ACCESS) {
        memory_access(env, address, FIELD_EX32(op, MEMORY_OP, SIZE),
                      FIELD_EX32(op, MEMORY_OP, TRAITS),
                      FIELD_EX32(op, MEMORY_OP, MMU_IDX));
    }
    clock_leave_after(env, ra);
}

/* Within a TB, only the page of the PC is up to date. */
static uint64_t fetched_address(CPUARMState *env, uint32_t op)
{
    return (profile_pc(env) & TARGET_PAGE_MASK) |
           FIELD_EX32(op, MEMORY_OP, PAGE_OFFSET);
}

void HELPER(memory_fetch)(CPUARMState *env, uint32_t op)
{
    uint64_t pc = fetched_address(env, op);
    int mmu_idx = FIELD_EX32(op, MEMORY_OP, MMU_IDX);

    if (!memory_fetch_quickly(env, pc, mmu_idx)) {
        fetch_slowly(env, pc, mmu_idx, GETPC());
    }
}

void HELPER(memory_access)(CPUARMState *env, uint64_t address, uint32_t op)
{
    if (address == NO_ACCESS ||
        !memory_access_quickly(env, address, FIELD_EX32(op, MEMORY_OP, SIZE),
                               FIELD_EX32(op, MEMORY_OP, TRAITS),
                               FIELD_EX32(op, MEMORY_OP, MMU_IDX))) {
        access_slowly(env, address, op, GETPC());
    }
}

/* Unless @memo has @key, let the code after a detour mark nothing as used. */
static void defuse_memo(MemoryState *memory, LineMemo *memo, uint64_t key)
{
    if (qatomic_read(&memo->key[false]) != key) {
        line_memo_forget(memo);
        memo->line_used_at = memo->page_used_at = &memory->quick.unread_mark;
    }
}

void memory_fetch_detour(CPUARMState *env, uint32_t op, uintptr_t ra)
{
    MemoryState *memory = memory_state(env);
    uint64_t pc = fetched_address(env, op);
    int mmu_idx = FIELD_EX32(op, MEMORY_OP, MMU_IDX);

    fetch_slowly(env, pc, mmu_idx, ra);
    defuse_memo(memory, tlb_line_memo(&memory->tlbs, TLB_CODE, pc),
                line_memo_key(pc, mmu_idx));
}

void memory_access_detour(CPUARMState *env, uint32_t op, uintptr_t ra)
{
    MemoryState *memory = memory_state(env);
    uint64_t address = memory->quick.address;

    access_slowly(env, address, op, ra);
    defuse_memo(memory, tlb_line_memo(&memory->tlbs, TLB_DATA, address),
                line_memo_key(address + FIELD_EX32(op, MEMORY_OP, SIZE) - 1,
                              FIELD_EX32(op, MEMORY_OP, MMU_IDX)));
    /* The code after the detour will count the access again, as a quick one. */
    memory->quick.counted_until++;
    memory->quick.writes -= !(FIELD_EX32(op, MEMORY_OP, TRAITS) & INSN_LOAD);
}

void memory_review_detour(CPUARMState *env, uint32_t unused, uintptr_t ra)
{
    memory_review_quick(env);
}

void memory_overdrawn_detour(CPUARMState *env, uint32_t unused, uintptr_t ra)
{
    clock_leave_before(env, ra);
}

/* Always take the slow path: the fast path leaves SPE nothing to read. */
void HELPER(memory_sampled_access)(CPUARMState *env, uint64_t address,
                                   uint32_t op)
{
    access_slowly(env, address, op, GETPC());
}

void HELPER(memory_begin_spans)(CPUARMState *env, uint32_t word)
{
    memory_begin_spans(env, word);
}

void HELPER(memory_end_spans)(CPUARMState *env)
{
    memory_end_spans(env);
    clock_leave_after(env, GETPC());
}

void HELPER(memory_branch)(CPUARMState *env, uint32_t missed)
{
    if (missed) {
        memory_mispredict(env);
    }
}

void HELPER(memory_maintain)(CPUARMState *env, uint32_t insn, uint64_t operand)
{
    memory_maintain(env, insn, operand);
}

void HELPER(memory_change_context)(CPUARMState *env)
{
    tlbs_forget_memos(&memory_state(env)->tlbs);
}
