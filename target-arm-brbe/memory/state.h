/*
 * The state of a CPU's part of the memory model
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MEMORY_STATE_H
#define TARGET_ARM_BRBE_MEMORY_STATE_H

#include "../core/profile.h"
#include "../isa/classify.h"
#include "../model/caches.h"
#include "../model/tlbs.h"

/* A gather of words from the longest vector */
#define MAX_SPANS (ARM_MAX_VQ * 4)

/* What an instruction that QEMU runs in a helper is about to access */
typedef struct MemorySpans {
    uint32_t word;
    A64Insn insn;
    uint64_t start[MAX_SPANS];
    ARMPredicateReg ffr;

    /* A copy or set has begun, with these in its registers. */
    bool is_bulk_running;
    uint64_t from, to, left;
} MemorySpans;

/* Other CPUs reach into the first two at any time. */
typedef struct MemoryState {
    CpuCaches caches;
    CpuTlbs tlbs;
    MemorySpans spans;
} MemoryState;

static inline MemoryState *memory_state(CPUARMState *env)
{
    return profile_core(env)->unit_state[PROP_MEMORY];
}

#endif
