/*
 * The memory model's entry points for fetches, data accesses and mispredictions
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MEMORY_ACCESS_H
#define TARGET_ARM_BRBE_MEMORY_ACCESS_H

#include "state.h"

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

#endif
