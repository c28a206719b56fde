/*
 * The migration of profiling
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_VMSTATE_H
#define TARGET_ARM_BRBE_VMSTATE_H

#include "core/unit.h"

/*
 * Make the vmstate of each of the @count units in @table a subsection of
 * "cpu/profile". Call this at realize, with the same @table for every CPU.
 */
void profile_list_subsections(const ProfileUnit *const *table, size_t count);

/* The subsection "cpu/profile/sync": unsynchronised writes and UNKNOWN bits */
extern const VMStateDescription vmstate_sync;

#endif
