/*
 * The Branch Record Buffer Extension's entry in the table of units
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_BRBE_UNIT_H
#define TARGET_ARM_BRBE_BRBE_UNIT_H

#include "../core/unit.h"

extern const ProfileUnit brbe_unit;

#endif
