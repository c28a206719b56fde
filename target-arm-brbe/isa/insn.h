/*
 * What an instruction is
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_ISA_INSN_H
#define TARGET_ARM_BRBE_ISA_INSN_H

/* In the order of BRBFCR's filter bits */
typedef enum BranchKind {
    BRANCH_DIRECT,
    BRANCH_INDIRECT,
    BRANCH_RETURN,
    BRANCH_INDIRECT_CALL,
    BRANCH_DIRECT_CALL,
    BRANCH_CONDITIONAL,
    BRANCH_KIND_COUNT,
} BranchKind;

static inline bool branch_is_direct(BranchKind kind)
{
    return kind == BRANCH_DIRECT || kind == BRANCH_DIRECT_CALL ||
           kind == BRANCH_CONDITIONAL;
}

/* An instruction's traits */
enum {
    /* "Memory-reading" and "Memory-writing", in the sense of Arm's D14.1.1 */
    INSN_LOAD = 1 << 0,
    INSN_STORE = 1 << 1,
    INSN_MEMORY = INSN_LOAD | INSN_STORE,

    INSN_ATOMIC = 1 << 2,
    INSN_EXCLUSIVE = 1 << 3,
    INSN_ORDERED = 1 << 4,      /* acquire or release */
    INSN_SIMD = 1 << 5,         /* of SIMD&FP registers */
    INSN_SCALABLE = 1 << 6,     /* of SVE or SME registers */
    INSN_TAG = 1 << 7,
    INSN_BULK = 1 << 8,         /* copy, set and zeroing of blocks */
    INSN_GCS = 1 << 9,
    INSN_SYSREG = 1 << 10,      /* an MRS or MSR that NV2 sends to memory */

    INSN_BRANCH = 1 << 11,      /* ERET too */
    INSN_INDIRECT = 1 << 12,
    INSN_CONDITIONAL = 1 << 13,
    INSN_ERET = 1 << 14,
    INSN_SYSTEM_CALL = 1 << 15,
};

#endif
