/*
 * Fetches, accesses and mispredictions, as events and stalls
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MEMORY_ACCESS_H
#define TARGET_ARM_BRBE_MEMORY_ACCESS_H

#include "state.h"
#include "../core/update.h"
#include "../model/events.h"

/* @mmu_idx is the core's number, not an ARMMMUIdx. */
void memory_fetch(CPUARMState *env, uint64_t pc, int mmu_idx);

/* One access for each line. Returns false if one is not mapped any more. */
bool memory_access(CPUARMState *env, uint64_t address, uint64_t size,
                   uint32_t traits, int mmu_idx);

void memory_mispredict(CPUARMState *env);

/* Whether both look-ups hit, and no line has to move */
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

/* Does all that memory_access() would for the usual access, or else nothing. */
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
