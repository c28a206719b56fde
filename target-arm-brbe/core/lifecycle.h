/*
 * A CPU's units, from start-up on
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_LIFECYCLE_H
#define TARGET_ARM_BRBE_CORE_LIFECYCLE_H

#include "unit.h"

/* Turn on those of the units in @table that the properties ask for. */
void profile_start_units(ARMCPU *cpu, const ProfileUnit *const *table,
                         size_t count);

/* Zero all state but the configuration and the random numbers. */
void profile_clear(CPUARMState *env);

#endif
