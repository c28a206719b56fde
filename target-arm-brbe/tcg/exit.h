/*
 * The one description of a branch, which is how control leaves a TB
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_TCG_EXIT_H
#define TARGET_ARM_BRBE_TCG_EXIT_H

#include "../isa/insn.h"

typedef enum ExitPlace {
    EXIT_AT_END,                /* the branch is the TB's last instruction */
    EXIT_AT_SIDE,               /* the arm that a long block does not follow */
    EXIT_PASSED,                /* the arm that a long block goes on with */
} ExitPlace;

/*
 * One arm of one branch instruction. core/clock.c lists the other ways out of a
 * TB, which are not branches: units learn of exceptions as a ProfileTransfer.
 */
typedef struct TBExit {
    ExitPlace place;
    /* How many of the TB's instructions have retired, this branch included */
    unsigned retired;
    BranchKind kind;
    bool taken;
    /* Of a direct branch, taken or not, or of a return that is passed */
    int64_t offset;
    TCGv_i64 source;            /* of an indirect branch; see exit_source() */
    TCGv_i64 next_pc;           /* NULL in AArch32 */
    TCGv_i64 sp;                /* likewise */
    TCGv_i32 r15;               /* in AArch32: an indirect branch's target */

    /* What consumers have worked out, for the consumers after them */
    bool is_missed;             /* mispredicted, by the static predictor */
    TCGv_i32 missed;            /* or NULL: 1 if the dynamic predictor missed */
    bool is_recorded;           /* BRBE has made a record */
    TCGv_i64 clock;             /* see exit_clock() */
} TBExit;

struct DisasContext;

/*
 * Generate all that measures @exit, on the path that takes that arm. Call this
 * after everything in the instruction that can fault, and only if profiling().
 * For EXIT_PASSED a consumer may set is_jmp, to end the TB after all.
 */
void gen_profile_exit(struct DisasContext *s, TBExit exit);

/*
 * Once the TB's main path is whole, on a path that leaves after only @retired
 * instructions: give the rest back to the clock. Needs profiling().
 */
void gen_profile_leave_early(struct DisasContext *s, unsigned retired);

#endif
