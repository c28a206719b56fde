/*
 * The branch history's entry in the table of units, and the way to its records
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_HISTORY_UNIT_H
#define TARGET_ARM_BRBE_HISTORY_UNIT_H

#include "store.h"
#include "../core/profile.h"

extern const ProfileUnit history_unit;

/* The CPU's store, or NULL if the CPU has profiling but keeps no history */
static inline HistoryStore *history_store(CPUARMState *env)
{
    return profile_core(env)->unit_state[PROP_HISTORY];
}

#endif
