/*
 * Exception entry and return
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_EXCEPTION_H
#define TARGET_ARM_BRBE_CORE_EXCEPTION_H

#include "cpu.h"

void profile_watch_exceptions(ARMCPU *cpu);

#endif
