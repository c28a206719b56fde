/*
 * Fetches and accesses that a line's memo serves, and their counts
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MEMORY_QUICK_H
#define TARGET_ARM_BRBE_MEMORY_QUICK_H

#include "state.h"

/* At a reset or a load: restart the TLBs' times, with nothing to collect. */
void memory_set_time(CPUARMState *env, uint64_t time);

/* Add the quick accesses since the last call to the events' totals. */
void memory_collect(CPUARMState *env);

/* Once the data TLB's time has moved on for any other reason */
void memory_resume_quick(CPUARMState *env);

/* Decide whether, and until when, data accesses may be quick. */
void memory_review_quick(CPUARMState *env);

/* As memory_fetch(), or else return false and change nothing. */
static inline bool memory_fetch_quickly(CPUARMState *env, uint64_t pc,
                                        int mmu_idx)
{
    CpuTlbs *tlbs = &memory_state(env)->tlbs;

    return line_memo_use(tlb_line_memo(tlbs, TLB_CODE, pc), false,
                         line_memo_key(pc, mmu_idx), &tlbs->time[TLB_CODE]);
}

/*
 * As memory_access(), or else return false and change nothing. This does not
 * update env->profile.access, and never lowers the clock's limit.
 */
static inline bool memory_access_quickly(CPUARMState *env, uint64_t address,
                                         unsigned size, uint32_t traits,
                                         int mmu_idx)
{
    MemoryState *memory = memory_state(env);
    uint64_t *time = &memory->tlbs.time[TLB_DATA];

    /* An access of two lines looks for the second's key in the first's memo. */
    if (*time >= memory->quick.review_at ||
        !line_memo_use(tlb_line_memo(&memory->tlbs, TLB_DATA, address),
                       traits & INSN_STORE,
                       line_memo_key(address + size - 1, mmu_idx), time)) {
        return false;
    }
    memory->quick.writes += !(traits & INSN_LOAD);
    return true;
}

#endif
