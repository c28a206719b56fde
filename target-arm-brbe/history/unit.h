/*
 * The branch history
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_HISTORY_UNIT_H
#define TARGET_ARM_BRBE_HISTORY_UNIT_H

#include "store.h"
#include "../core/profile.h"

extern const ProfileUnit history_unit;

static inline HistoryStore *history_store(CPUARMState *env)
{
    return profile_core(env)->unit_state[PROP_HISTORY];
}

#endif
