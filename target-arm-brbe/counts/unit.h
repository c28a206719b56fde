/*
 * The code counts' entry in the table of units
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_COUNTS_UNIT_H
#define TARGET_ARM_BRBE_COUNTS_UNIT_H

#include "../core/unit.h"

extern const ProfileUnit counts_unit;

/*
 * Between TBs: set this CPU's counts to 0. All open calls are forgotten, so
 * what follows is counted alike after a boot and after loading a snapshot.
 */
void counts_clear(CPUARMState *env);

#endif
