/*
 * BRBE's unknown-state rule, and whether software can know PAUSED
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_BRBE_UNKNOWN_H
#define TARGET_ARM_BRBE_BRBE_UNKNOWN_H

#include "state.h"
#include "../core/access.h"

/* BRBECheckState.unknown: what software has not set since the last reset */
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

/* Note that the injection register @ri has been written, and so is known. */
void brbe_check_injection_write(CPUARMState *env, const ARMCPRegInfo *ri);

/*
 * Note what a reset has left UNKNOWN. Call this function, and all those below,
 * only if profile_checking().
 */
void brbe_check_reset(CPUARMState *env);

/* An MRS has read @value from @word: note whether software saw a freeze. */
void brbe_check_read(CPUARMState *env, const uint64_t *word, uint64_t value);

/*
 * An overflow has begun a freeze: treat PAUSED as UNKNOWN until
 * brbe_follow_unknowns() finds that no skid or random choice can put it off.
 */
void brbe_check_freeze_begins(CPUARMState *env);

/*
 * After each plan: update what software can know of PAUSED and the records.
 * Returns true if a freeze has just become certain.
 */
bool brbe_follow_unknowns(CPUARMState *env, const ProfilePlan *plan);

/*
 * While BRBE records: report UNKNOWN controls, records or overflow flags.
 * Returns false if a random choice decides whether BRBE is paused.
 */
bool brbe_check_known_state(CPUARMState *env, const ProfilePlan *plan);

/*
 * At BRB INJ: report injection registers that it needs and that are UNKNOWN,
 * and then mark all three UNKNOWN. Returns true if there were none to report.
 */
bool brbe_check_known_injection(CPUARMState *env);

/* Whether PAUSED depends on an UNKNOWN value or on a freeze's skid */
bool brbe_pause_is_unknown(CPUARMState *env);

/* Whether a random choice decided that record @number was made at all */
static inline bool brbe_is_by_chance(const BRBEState *brbe, uint64_t number)
{
    return brbe->check.records_by_chance ||
           number < brbe->check.by_chance_below;
}

#endif
