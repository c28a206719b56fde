/*
 * The memory model's entry points for fetches, data accesses and mispredictions
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MEMORY_ACCESS_H
#define TARGET_ARM_BRBE_MEMORY_ACCESS_H

#include "state.h"
#include "../core/update.h"
#include "../model/events.h"

/*
 * Model the fetch of the line at the virtual address @pc, and count its events
 * and stalls. Here and below, @mmu_idx is QEMU's core MMU index, not an
 * ARMMMUIdx. The counts may bring the clock's limit into the running TB, so a
 * helper must then call clock_leave_*() or end its TB.
 */
void memory_fetch(CPUARMState *env, uint64_t pc, int mmu_idx);

/*
 * Model an access that has succeeded, as one access to each line that it
 * touches, and add the result to env->profile.access. @traits has INSN_LOAD,
 * INSN_STORE or both. Stops and returns false at a line that is no longer
 * mapped.
 */
bool memory_access(CPUARMState *env, uint64_t address, uint64_t size,
                   uint32_t traits, int mmu_idx);

/* Count the stalls of a mispredicted branch. */
void memory_mispredict(CPUARMState *env);

/*
 * Whether the access hits in a TLB memo and in L1, and changes no line. A hit
 * in the memo marks the TLB entry as used.
 */
static inline bool memory_is_ready(CPUARMState *env, CacheUse use,
                                   uint64_t address, int mmu_idx)
{
    MemoryState *memory = memory_state(env);
    bool fetches = use == USE_FETCH;
    uint64_t physical;

    return tlbs_recall(&memory->tlbs, fetches ? TLB_CODE : TLB_DATA, address,
                       mmu_idx, &physical) &&
           cache_is_ready(&memory->caches.level[fetches ? CACHE_L1I :
                                                          CACHE_L1D],
                          physical, use == USE_WRITE);
}

/*
 * The fast path of memory_access(), for an access within one line that
 * memory_is_ready(). Returns false, having counted nothing, for any other
 * access. It does not update env->profile.access.
 */
static inline bool memory_access_quickly(CPUARMState *env, uint64_t address,
                                         unsigned size, uint32_t traits,
                                         int mmu_idx)
{
    if (address % LINE_SIZE + size > LINE_SIZE ||
        !memory_is_ready(env, traits & INSN_STORE ? USE_WRITE : USE_READ,
                         address, mmu_idx)) {
        return false;
    }
    profile_add(env, MODEL_EVENT(MODEL_DTLB), 1);
    profile_add(env, MODEL_EVENT(MODEL_L1D), 1);
    profile_add(env, MODEL_EVENT(MODEL_L1D_READ), !!(traits & INSN_LOAD));
    return true;
}

#endif
