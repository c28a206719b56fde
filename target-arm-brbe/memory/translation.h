/*
 * The memory model's view of the MMU: contexts and table walks
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MEMORY_TRANSLATION_H
#define TARGET_ARM_BRBE_MEMORY_TRANSLATION_H

#include "state.h"

/* The parts of TlbContext.regime */
FIELD(REGIME, EL, 0, 2)
FIELD(REGIME, SPACE, 2, 2)
FIELD(REGIME, STAGE1, 4, 1)
FIELD(REGIME, STAGE2, 5, 1)
FIELD(REGIME, VMID, 16, 16)

/*
 * The current context of @mmu_idx. @address matters only if each half of the
 * address space has its own ASID.
 */
TlbContext memory_context(CPUARMState *env, ARMMMUIdx mmu_idx,
                          uint64_t address);

/* Whether either stage of translation is on */
static inline bool memory_is_translated(TlbContext context)
{
    return context.regime & (R_REGIME_STAGE1_MASK | R_REGIME_STAGE2_MASK);
}

/*
 * Walk the guest's tables for @address and fill in *@entry, or return false on
 * a fault. The walk checks no permission, and sets no flag in the tables.
 */
bool memory_walk(CPUARMState *env, ARMMMUIdx mmu_idx, uint64_t address,
                 TlbEntry *entry);

#endif
