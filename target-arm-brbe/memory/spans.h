/*
 * The accesses of SVE, SME, DC ZVA, and memory copies and sets
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MEMORY_SPANS_H
#define TARGET_ARM_BRBE_MEMORY_SPANS_H

#include "state.h"

/*
 * Whether QEMU makes the accesses of @insn in a helper, where generated code
 * does not see their addresses
 */
static inline bool memory_has_spans(const A64Insn *insn)
{
    return insn->address.mode == ADDRESS_ZERO_BLOCK ||
           (insn->traits & (INSN_SVE | INSN_SME | INSN_COPY | INSN_SET));
}

/* Before such an instruction, whose encoding is @word: note its operands. */
void memory_begin_spans(CPUARMState *env, uint32_t word);

/* Once that instruction can no longer fault: model its accesses. */
void memory_end_spans(CPUARMState *env);

/*
 * The memory model's ProfileUnit.before_exception: model the part of a copy or
 * set that was done before the exception.
 */
void memory_before_exception(CPUARMState *env, const ProfileTransfer *transfer);

#endif
