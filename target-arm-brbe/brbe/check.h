/*
 * Reports of doubtful use of BRBE
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_BRBE_CHECK_H
#define TARGET_ARM_BRBE_BRBE_CHECK_H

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

static inline bool brbe_checking(CPUARMState *env)
{
    return unlikely(profile_prop(env, PROP_BRBE_CHECK)) ||
           profile_checking(env);
}

/* This is ProfileUnit.check. */
void brbe_check_plan(CPUARMState *env, ProfilePlan *plan);

void brbe_check_injection_write(CPUARMState *env, const ARMCPRegInfo *ri);

/* Call these only if brbe_checking(). */

/* The rules go by this, so that profile-sync does not change what they find. */
static inline bool brbe_records_as_written(CPUARMState *env)
{
    return hazard_active_as_written(env) & ACTIVE_RECORDING;
}

void brbe_check_reset(CPUARMState *env);
void brbe_check_res0(CPUARMState *env, const char *name, uint64_t bits);
void brbe_check_write(CPUARMState *env, const ProfileWrite *write,
                      uint64_t old_value, bool was_recording);
void brbe_check_read(CPUARMState *env, const uint64_t *word, uint64_t value);
void brbe_check_freeze_begins(CPUARMState *env);
void brbe_check_invalidate(CPUARMState *env);
void brbe_check_record_read(CPUARMState *env, unsigned index);
void brbe_check_inject(CPUARMState *env);

#endif
