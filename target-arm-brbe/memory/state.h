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

/*
 * A span is a run of bytes that an instruction accesses. The most spans come
 * from a gather of 32-bit words into the longest vector.
 */
#define MAX_SPANS (ARM_MAX_VQ * 4)

typedef struct KnownInsn {
    uint32_t word;
    A64Insn insn;
} KnownInsn;

/* What memory_begin_spans() notes of an instruction, for memory_end_spans() */
typedef struct MemorySpans {
    uint32_t word;              /* the instruction's encoding */
    A64Insn insn;
    uint64_t start[MAX_SPANS];  /* the address, or a gather's addresses */
    ARMPredicateReg ffr;        /* FFR before the instruction */

    /* A copy or set has begun, with from, to and left in its registers. */
    bool is_bulk_running;
    uint64_t from, to, left;

    KnownInsn known[61];        /* a prime, so that every field picks a place */
} MemorySpans;

/* What quick.c keeps of the data accesses that memos of lines serve */
typedef struct QuickAccesses {
    uint64_t counted_until;     /* the totals are up to this data TLB time */
    uint64_t writes;            /* since then, that read nothing */
    uint64_t review_at;         /* no TB may start them at that time or later */
    bool are_allowed;
    /* For generated code: a detour's address, and a mark that nothing reads */
    uint64_t address, unread_mark;
} QuickAccesses;

/* Other CPUs may change @caches and @tlbs at any time, under their locks. */
typedef struct MemoryState {
    QuickAccesses quick;
    CpuTlbs tlbs;
    CpuCaches caches;
    MemorySpans spans;
} MemoryState;

static inline MemoryState *memory_state(CPUARMState *env)
{
    return profile_core(env)->unit_state[PROP_MEMORY];
}

#endif
