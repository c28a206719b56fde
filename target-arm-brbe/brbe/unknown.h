/*
 * BRBE's unknown-state rule, and what software cannot know of PAUSED
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_BRBE_UNKNOWN_H
#define TARGET_ARM_BRBE_BRBE_UNKNOWN_H

#include "state.h"
#include "../core/access.h"

/* BRBECheckState.unknown */
enum {
    BRBE_CHECK_UNKNOWN_BRBCR_EL1 = 1 << 0,
    BRBE_CHECK_UNKNOWN_BRBCR_EL2 = 1 << 1,
    BRBE_CHECK_UNKNOWN_BRBFCR = 1 << 2,
    BRBE_CHECK_UNKNOWN_RECORDS = 1 << 3,
    /* BRB INJ leaves these three UNKNOWN too. */
    BRBE_CHECK_UNKNOWN_BRBINFINJ = 1 << 4,
    BRBE_CHECK_UNKNOWN_BRBSRCINJ = 1 << 5,
    BRBE_CHECK_UNKNOWN_BRBTGTINJ = 1 << 6,
};

void brbe_check_injection_write(CPUARMState *env, const ARMCPRegInfo *ri);

/* Call the others only if profile_checking(). */
void brbe_check_reset(CPUARMState *env);
void brbe_check_read(CPUARMState *env, const uint64_t *word, uint64_t value);
void brbe_check_freeze_begins(CPUARMState *env);

/* After each plan. Returns true if a freeze has become sure only now. */
bool brbe_follow_unknowns(CPUARMState *env, const ProfilePlan *plan);

/* While recording, and at BRB INJ. False if the outcome depends on a draw. */
bool brbe_check_known_state(CPUARMState *env, const ProfilePlan *plan);
bool brbe_check_known_injection(CPUARMState *env);

bool brbe_pause_is_unknown(CPUARMState *env);

/* Whether a draw decided that the record with this number was made */
static inline bool brbe_is_drawn(const BRBEState *brbe, uint64_t number)
{
    return brbe->check.records_by_draw || number < brbe->check.drawn_below;
}

#endif
