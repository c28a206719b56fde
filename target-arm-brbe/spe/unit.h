/*
 * The Statistical Profiling Extension, as the core sees it
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_UNIT_H
#define TARGET_ARM_BRBE_SPE_UNIT_H

#include "../core/unit.h"

/* SPE's row in the table of units, for spe=on */
extern const ProfileUnit spe_unit;

#endif
