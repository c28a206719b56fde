/*
 * profile-check's findings on the trace unit and its buffer
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_ETE_CHECK_H
#define TARGET_ARM_BRBE_ETE_CHECK_H

#include "state.h"
#include "../core/access.h"

/* ProfileUnit.check */
void ete_check_plan(CPUARMState *env, ProfilePlan *plan);

/* Call the functions below only if profile_checking(). */

/* The guest is reading @word, the register @name. */
void ete_check_read(CPUARMState *env, const char *name, const uint64_t *word);

/* The guest is about to make @write. */
void ete_check_write(CPUARMState *env, const ProfileWrite *write);

/* The buffer has trace to write, and its pointer is out of range. */
void ete_check_out_of_range(CPUARMState *env);

#endif
