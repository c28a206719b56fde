/*
 * The kinds of branch, and the traits that an instruction can have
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
    INSN_V_REGISTERS = 1 << 5,  /* SIMD&FP */
    INSN_TAG = 1 << 6,
    INSN_ZEROES = 1 << 7,       /* zeroes a block or a granule */
    INSN_COPY = 1 << 8,
    INSN_SET = 1 << 9,
    INSN_GCS = 1 << 10,
    INSN_SYSREG = 1 << 11,      /* an MRS or MSR that NV2 sends to memory */
    INSN_GATHER = 1 << 12,      /* or scatter */

    INSN_BRANCH = 1 << 13,      /* ERET too */
    INSN_INDIRECT = 1 << 14,
    INSN_CONDITIONAL = 1 << 15,
    INSN_CALL = 1 << 16,
    INSN_RETURN = 1 << 17,
    INSN_ERET = 1 << 18,
    INSN_SYSTEM_CALL = 1 << 19,

    /* SPE's types (D17.5.1), for loads and stores too */
    INSN_FP = 1 << 20,
    INSN_SIMD = 1 << 21,
    /* At most one of INSN_SVE and INSN_SME, and always with INSN_SIMD */
    INSN_SVE = 1 << 22,
    INSN_SME = 1 << 23,         /* uses ZA or ZT0 */
    INSN_PREDICATED = 1 << 24,  /* as D17.6.6 defines it (D_WRNLK) */
};

/* Whether the flags in the low four bits of @nzcv satisfy @condition */
static inline bool a64_condition_holds(unsigned nzcv, unsigned condition)
{
    bool n = nzcv & 8, z = nzcv & 4, c = nzcv & 2, v = nzcv & 1;
    const bool holds[] = { z, c, n, v, c && !z, n == v, n == v && !z };

    return condition >= 14 || holds[condition / 2] != condition % 2;
}

#endif
