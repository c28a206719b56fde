/*
 * What a CPU has to keep in order to go on exactly as it would have
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_REPEAT_H
#define TARGET_ARM_BRBE_CORE_REPEAT_H

#include "cpu.h"

/* Adds a section to the stream, if the CPUs take turns. */
void repeat_register_state(ARMCPU *cpu);

#endif
