/*
 * The migration of profiling
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_VMSTATE_H
#define TARGET_ARM_BRBE_VMSTATE_H

#include "core/unit.h"

/* Make each unit's vmstate a subsection of "cpu/profile". */
void profile_list_subsections(const ProfileUnit *const *table, size_t count);

/* The subsection "cpu/profile/sync" */
extern const VMStateDescription vmstate_sync;

#endif
