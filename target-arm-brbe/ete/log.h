/*
 * The log of branches that generated code keeps for the trace unit
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_ETE_LOG_H
#define TARGET_ARM_BRBE_ETE_LOG_H

/* The most instructions that run before the log is turned into packets */
#define ETE_LOG_INSNS 131072

/* One arm of a branch, or an ISB: a P0 instruction, in Arm's words (D4.4) */
typedef struct ETEBranch {
    uint64_t target;            /* the next instruction; bit 0 is set for T32 */
    uint32_t tag;
    uint32_t cycles;            /* the low bits of profile_cycles() */
} ETEBranch;

#define ETE_TAG_TAKEN 1
#define ETE_TAG_INDIRECT 2
/*
 * From here up, a direct branch has its distance to the target, which is a
 * constant. An indirect branch has the low bits of its own address.
 */
#define ETE_TAG_SOURCE_SHIFT 2

static inline uint32_t ete_direct_tag(bool taken, int64_t distance)
{
    return (uint32_t)distance << ETE_TAG_SOURCE_SHIFT | taken;
}

/* The address of @branch, which was reached in a straight line from @start */
static inline uint64_t ete_branch_source(const ETEBranch *branch,
                                         uint64_t start)
{
    int32_t field = (int32_t)branch->tag >> ETE_TAG_SOURCE_SHIFT;
    uint64_t low = branch->tag & ETE_TAG_INDIRECT ? field :
                   (branch->target & ~1ULL) - field;

    return start + extract64(low - start, 0, 32 - ETE_TAG_SOURCE_SHIFT);
}

#endif
