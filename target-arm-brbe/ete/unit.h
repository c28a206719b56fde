/*
 * Instruction trace, as the core sees it
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_ETE_UNIT_H
#define TARGET_ARM_BRBE_ETE_UNIT_H

#include "../core/unit.h"

extern const ProfileUnit ete_unit;

#endif
