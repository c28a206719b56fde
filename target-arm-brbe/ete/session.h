/*
 * When the trace unit starts, stops, and turns its log into packets
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_ETE_SESSION_H
#define TARGET_ARM_BRBE_ETE_SESSION_H

#include "state.h"

/* ProfileUnit.account */
void ete_account(CPUARMState *env);

/* ProfileUnit.before_change */
void ete_before_change(CPUARMState *env, const uint64_t *word, uint64_t value);

/* ProfileUnit.synchronise */
void ete_synchronise(CPUARMState *env, const ProfileTransfer *transfer);

/* Add the unit's TB flags and its limit to @plan. */
void ete_plan_session(CPUARMState *env, ProfilePlan *plan);

/* TSB CSYNC. Plans anew, so the instruction must end its TB. */
void ete_run_tsb(CPUARMState *env);

#endif
