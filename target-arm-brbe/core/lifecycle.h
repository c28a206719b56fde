/*
 * Starting and clearing a CPU's units
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_LIFECYCLE_H
#define TARGET_ARM_BRBE_CORE_LIFECYCLE_H

#include "unit.h"

/*
 * Start each of the @count units in @table that the properties turn on, and
 * define their registers. Call this once, as @cpu is realized. The units plan
 * in the order of @table.
 */
void profile_start_units(ARMCPU *cpu, const ProfileUnit *const *table,
                         size_t count);

/*
 * For a reset or an incoming stream: zero the clock, the totals, the registers
 * and each unit's state beyond its kept_size, then call each init() and plan.
 * The configuration and the random numbers stay. Needs profile_enabled().
 */
void profile_clear(CPUARMState *env);

#endif
