/*
 * profile-check's findings on SPE: UNKNOWN state, and missing drains
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_CHECK_H
#define TARGET_ARM_BRBE_SPE_CHECK_H

#include "state.h"
#include "../core/access.h"

/* ProfileUnit.check */
void spe_check_plan(CPUARMState *env, ProfilePlan *plan);

/* Call the functions below only if profile_checking(). */

/* After a reset: no register has been written yet. */
void spe_check_reset(CPUARMState *env);

/* The guest has read @value from @word, the register @name. */
void spe_check_read(CPUARMState *env, const char *name, const uint64_t *word,
                    uint64_t value);

/* The guest is about to make @write. */
void spe_check_write(CPUARMState *env, const ProfileWrite *write);

#endif
