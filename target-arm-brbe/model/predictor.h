/*
 * The branch predictors, which model no real core
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MODEL_PREDICTOR_H
#define TARGET_ARM_BRBE_MODEL_PREDICTOR_H

#include "../isa/insn.h"

#define PREDICTOR_HISTORY_ENTRIES 4096
#define PREDICTOR_TARGET_ENTRIES 512
#define PREDICTOR_RETURN_ENTRIES 32

/* The dynamic predictor's tables */
typedef struct BranchPredictor {
    uint32_t history;           /* conditional outcomes, newest in bit 0 */
    uint32_t return_top;        /* indexes return_to, a stack that wraps */
    uint8_t confidence[PREDICTOR_HISTORY_ENTRIES];
    uint64_t target[PREDICTOR_TARGET_ENTRIES];
    uint64_t return_to[PREDICTOR_RETURN_ENTRIES];
} BranchPredictor;

/*
 * Each predict_*() learns the outcome and returns true for a misprediction.
 * Conditional branches are predicted inline, by tcg/exit-model.c.
 */

/* The static predictor guesses "taken" only if @offset <= 0. */
static inline bool static_mispredicts(int64_t offset, bool taken)
{
    return taken != (offset <= 0);
}

/* The guess is the last target of a branch with the same low address bits. */
static inline bool predict_indirect(BranchPredictor *p, uint64_t pc,
                                    uint64_t target)
{
    uint64_t *last = &p->target[(pc >> 2) % PREDICTOR_TARGET_ENTRIES];
    bool missed = *last != target;

    *last = target;
    return missed;
}

/* The guess is popped from the return stack. */
static inline bool predict_return(BranchPredictor *p, uint64_t target)
{
    return p->return_to[p->return_top-- % PREDICTOR_RETURN_ENTRIES] != target;
}

static inline void predictor_note_call(BranchPredictor *p, uint64_t pc)
{
    p->return_to[++p->return_top % PREDICTOR_RETURN_ENTRIES] = pc + 4;
}

/* For a call, a return or an indirect branch. A direct call never misses. */
static inline bool predict_transfer(BranchPredictor *p, BranchKind kind,
                                    uint64_t pc, uint64_t target)
{
    if (kind == BRANCH_RETURN) {
        return predict_return(p, target);
    }
    if (kind != BRANCH_INDIRECT) {
        predictor_note_call(p, pc);
    }
    return kind != BRANCH_DIRECT_CALL && predict_indirect(p, pc, target);
}

#endif
