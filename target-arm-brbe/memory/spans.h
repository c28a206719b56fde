/*
 * The accesses of SVE, SME, DC ZVA, and memory copies and sets
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MEMORY_SPANS_H
#define TARGET_ARM_BRBE_MEMORY_SPANS_H

#include "state.h"

/* QEMU makes these in helpers, where generated code does not see them. */
static inline bool memory_has_spans(const A64Insn *insn)
{
    return insn->address.mode == ADDRESS_ZERO_BLOCK ||
           (insn->traits & (INSN_SVE | INSN_SME | INSN_COPY | INSN_SET));
}

/* Before such an instruction, and once it can no longer fault */
void memory_begin_spans(CPUARMState *env, uint32_t word);
void memory_end_spans(CPUARMState *env);

/* What a copy or set has done before an exception stays done. */
void memory_interrupt_spans(CPUARMState *env, const ProfileTransfer *transfer);

#endif
