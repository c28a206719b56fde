/*
 * A64 branch encodings, for checking records against memory
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MONITOR_DECODE_H
#define TARGET_ARM_BRBE_MONITOR_DECODE_H

#include "../core.h"
#include "../operation.h"

#define NOT_A_BRANCH (-1)

static inline int64_t branch_offset_field(uint32_t insn, int low, int count)
{
    return (int64_t)((int32_t)(insn << (32 - low - count)) >> (32 - count)) * 4;
}

static inline bool a64_is_compare_and_branch(uint32_t insn)
{
    return (insn & 0x7e000000) == 0x74000000;
}

static inline bool a64_is_register_branch(uint32_t insn)
{
    return (insn & 0xfe1f0000) == 0xd61f0000;
}

static inline bool a64_is_system_call(uint32_t insn)
{
    return (insn & 0xffe0001c) == 0xd4000000 && (insn & 3);
}

/* The BRBEType that @insn records. Sets @offset for a direct branch only. */
static inline int a64_branch_type(uint32_t insn, int64_t *offset)
{
    if ((insn & 0x7c000000) == 0x14000000) {
        *offset = branch_offset_field(insn, 0, 26);
        return insn >> 31 ? BRBE_DIRECT_CALL : BRBE_DIRECT;
    }
    if ((insn & 0xff000000) == 0x54000000 ||        /* B.cond, BC.cond */
        (insn & 0x7e000000) == 0x34000000) {        /* CBZ, CBNZ */
        *offset = branch_offset_field(insn, 5, 19);
        return BRBE_CONDITIONAL;
    }
    if ((insn & 0x7e000000) == 0x36000000) {        /* TBZ, TBNZ */
        *offset = branch_offset_field(insn, 5, 14);
        return BRBE_CONDITIONAL;
    }
    if (a64_is_compare_and_branch(insn)) {
        *offset = branch_offset_field(insn, 5, 9);
        return BRBE_CONDITIONAL;
    }
    if (!a64_is_register_branch(insn)) {
        return NOT_A_BRANCH;
    }
    switch (insn_bits(insn, 21, 3)) {
    case 0:
        return BRBE_INDIRECT;
    case 1:
        return BRBE_INDIRECT_CALL;
    case 2:
        return BRBE_RETURN;
    case 4:
        return BRBE_ERET;
    default:
        return NOT_A_BRANCH;
    }
}

#endif
