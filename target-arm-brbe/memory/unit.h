/*
 * The memory model's entry in the table of units
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MEMORY_UNIT_H
#define TARGET_ARM_BRBE_MEMORY_UNIT_H

#include "../core/unit.h"

extern const ProfileUnit memory_unit;

#endif
