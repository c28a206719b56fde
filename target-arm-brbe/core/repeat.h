/*
 * What a CPU adds in order to take turns: a count of ticks, and more state
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_REPEAT_H
#define TARGET_ARM_BRBE_CORE_REPEAT_H

#include "cpu.h"

/* Adds a section to the stream only if the CPUs take turns. */
void repeat_start(ARMCPU *cpu);

#endif
