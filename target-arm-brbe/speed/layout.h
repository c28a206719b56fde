/*
 * The speed-ups' part of CPUARMState
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPEED_LAYOUT_H
#define TARGET_ARM_BRBE_SPEED_LAYOUT_H

/* Where NZCV is to be found. AArch32 code only ever meets FLAGS_STORED. */
enum {
    FLAGS_STORED = 0,           /* in QEMU's NF, ZF, CF and VF */
    FLAGS_OF_SUB = 2,           /* as left - right sets them */
    FLAGS_OF_ADD = 4,           /* as left + right sets them */
    FLAGS_OF_LOGIC = 6,         /* as ANDS sets them, with the result left */
    FLAGS_32_BIT = 1,           /* with one of those three */
    FLAGS_LITERAL = 16,         /* with NZCV itself in the low four bits */
};

/* NZCV, as the operands that last set it; flags.c.inc explains why */
typedef struct LazyFlags {
    uint64_t form;
    uint64_t left, right;
} LazyFlags;

typedef struct SpeedState {
    /*
     * Most TBs store the flags, and the clock and the ring's head that follow
     * in ProfileState. On AMD's Zen 4, a load of a guest register stalls if its
     * offset from env has the same low ten bits as such a store's. The same-ops
     * test checks that this padding keeps the offsets apart.
     */
    uint8_t clear_of_registers[0x110];
    LazyFlags flags;
} SpeedState;

/* NZCV in bits 3 to 0. The form must not be FLAGS_STORED. */
static inline uint64_t lazy_flags_nzcv(const LazyFlags *flags)
{
    /* A 32-bit operation sets the same flags in the upper half of 64 bits. */
    int shift = flags->form & FLAGS_32_BIT ? 32 : 0;
    uint64_t left = flags->left << shift, right = flags->right << shift;
    uint64_t result = left;
    bool carry = false, overflow = false;

    switch (flags->form & ~FLAGS_32_BIT) {
    case FLAGS_OF_SUB:
        result = left - right;
        carry = left >= right;
        overflow = ((left ^ right) & (left ^ result)) >> 63;
        break;
    case FLAGS_OF_ADD:
        result = left + right;
        carry = result < left;
        overflow = (~(left ^ right) & (left ^ result)) >> 63;
        break;
    case FLAGS_OF_LOGIC:
        break;
    default:
        return flags->form - FLAGS_LITERAL;
    }
    return result >> 63 << 3 | !result << 2 | carry << 1 | overflow;
}

#endif
