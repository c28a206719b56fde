/*
 * The finer kinds of instruction, which only the PMU tells apart
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_ISA_DETAILS_H
#define TARGET_ARM_BRBE_ISA_DETAILS_H

/* An instruction may have several details, so a mask has a bit for each. */
typedef enum InsnDetail {
    /*
     * The first five details follow from a branch's kind or an access's traits.
     * They hold even if the instruction fails its condition, or is a
     * store-exclusive that fails (D14.1.1, "Memory-writing instructions").
     */
    DETAIL_INDIRECT_BRANCH,
    DETAIL_RETURN,
    DETAIL_LOAD,
    DETAIL_STORE,
    DETAIL_LOAD_OR_STORE,

    DETAIL_LOAD_EXCLUSIVE,
    DETAIL_STORE_EXCLUSIVE,
    DETAIL_EXCLUSIVE_PASSED,    /* the outcome is known only at run time */
    DETAIL_EXCLUSIVE_FAILED,
    DETAIL_ACQUIRE,
    DETAIL_RELEASE,
    DETAIL_ATOMIC,
    DETAIL_ATOMIC_LOAD,         /* an atomic that returns a value */
    DETAIL_ATOMIC_STORE,        /* an atomic that returns no value */
    DETAIL_CAS,
    DETAIL_ISB,
    DETAIL_DSB,
    DETAIL_DMB,
    DETAIL_CSDB,
    DETAIL_TTBR_WRITE,          /* by the name TTBR0_EL1 or TTBR1_EL1 */
    DETAIL_CONTEXTIDR_WRITE,    /* by the name CONTEXTIDR_EL1 */
    DETAIL_COUNT,
} InsnDetail;

/*
 * Returns the mask of details that follow from an AArch32 encoding, as
 * a64_classify() does for A64. A 32-bit T32 instruction has its first halfword
 * in bits [31:16]. Neither function reports the ISB instruction, which has a
 * hook of its own in each translator.
 */
uint32_t aarch32_details(uint32_t insn, bool is_t32);

#endif
