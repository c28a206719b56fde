/*
 * The exact PMU, as the core sees it
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_PMU_UNIT_H
#define TARGET_ARM_BRBE_PMU_UNIT_H

#include "../core/unit.h"

/* The PMU's row in the table of units, for pmu-exact=on */
extern const ProfileUnit pmu_unit;

#endif
