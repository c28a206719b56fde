/*
 * One CPU's code counts, but for the part in CPUARMState
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_COUNTS_STATE_H
#define TARGET_ARM_BRBE_COUNTS_STATE_H

#include "tasks.h"
#include "../core/profile.h"

/* The arc that the last branch has been counted as; see frames.h */
typedef struct Guess {
    uint64_t branch;
    Arc *arc;
    Arc **cached;               /* where the guess came from, or NULL */
    uint64_t target;            /* no site at all, if the arc is another's */
    bool wants_frame, has_frame;
} Guess;

typedef struct CountsState {
    Task *task;                 /* NULL unless code-counts=profile */
    Guess guess;
    bool was_cleared;
    ArcTable arcs;
} CountsState;

/* NULL if the CPU keeps no code counts */
static inline CountsState *counts_state(CPUARMState *env)
{
    return env->profile.counts.state;
}

static inline Task *running_task(CPUARMState *env)
{
    return counts_state(env)->task;
}

#endif
