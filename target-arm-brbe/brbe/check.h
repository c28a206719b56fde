/*
 * Reports of doubtful use of BRBE
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_BRBE_CHECK_H
#define TARGET_ARM_BRBE_BRBE_CHECK_H

#include "state.h"
#include "../core/access.h"

/* This is ProfileUnit.check. */
void brbe_check_plan(CPUARMState *env, ProfilePlan *plan);

/* Call these only if profile_checking(). */

/* The rules go by this, so that profile-sync does not change what they find. */
static inline bool brbe_records_as_written(CPUARMState *env)
{
    return hazard_active_as_written(env) & ACTIVE_RECORDING;
}

void brbe_check_res0(CPUARMState *env, const char *name, uint64_t bits);
void brbe_check_write(CPUARMState *env, const ProfileWrite *write,
                      uint64_t old_value, bool was_recording);
void brbe_check_invalidate(CPUARMState *env);
void brbe_check_record_read(CPUARMState *env, unsigned index);
void brbe_check_inject(CPUARMState *env);

#endif
