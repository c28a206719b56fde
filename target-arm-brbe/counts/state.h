/*
 * One CPU's code counts, but for the part in CPUARMState
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_COUNTS_STATE_H
#define TARGET_ARM_BRBE_COUNTS_STATE_H

#include "tasks.h"
#include "../core/profile.h"

typedef struct CountsState {
    Task *task;                 /* NULL unless code-counts=profile */
    bool was_cleared;
    ArcTable arcs;
} CountsState;

/* NULL if the CPU has profiling, but keeps no code counts */
static inline CountsState *counts_state(CPUARMState *env)
{
    return profile_core(env)->unit_state[PROP_CODE_COUNTS];
}

#endif
