/*
 * The rules of profile-check for BRBE
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_BRBE_CHECK_H
#define TARGET_ARM_BRBE_BRBE_CHECK_H

#include "state.h"
#include "../core/access.h"

/* BRBE's ProfileUnit.check: the rules that are not about a single access */
void brbe_check_plan(CPUARMState *env, ProfilePlan *plan);

/* Call the functions below only if profile_checking(). */

/*
 * Whether BRBE would record here under the registers as written. The rules use
 * this test so that profile-sync does not change their findings.
 */
static inline bool brbe_records_as_written(CPUARMState *env)
{
    return hazard_active_as_written(env) & ACTIVE_RECORDING;
}

/* Report the RES0 @bits, if any, of a write to the register @name. */
void brbe_check_res0(CPUARMState *env, const char *name, uint64_t bits);

/*
 * Check @write, after profile_write(). @old_value and @was_recording are the
 * register as written, and brbe_records_as_written(), from before the write.
 */
void brbe_check_write(CPUARMState *env, const ProfileWrite *write,
                      uint64_t old_value, bool was_recording);

/* Check a BRB IALL, before it acts. */
void brbe_check_invalidate(CPUARMState *env);

/* Check an MRS of record @index, counting from the newest. */
void brbe_check_record_read(CPUARMState *env, unsigned index);

/* Check a BRB INJ, before it acts. */
void brbe_check_inject(CPUARMState *env);

#endif
