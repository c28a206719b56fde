/*
 * Exception entry and return
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_EXCEPTION_H
#define TARGET_ARM_BRBE_CORE_EXCEPTION_H

#include "cpu.h"

/* Register the EL change hooks. Call this once, as @cpu's units start. */
void profile_watch_exceptions(ARMCPU *cpu);

#endif
