/*
 * The Arm CPU's side of taking turns (hw/turns/), which makes a run repeat
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_REPEAT_H
#define TARGET_ARM_BRBE_CORE_REPEAT_H

#include "cpu.h"

/*
 * As @cpu is realized: give the scheduler the clock to count ticks on. If the
 * CPUs take turns, also add a section to the migration stream.
 */
void repeat_start(ARMCPU *cpu);

/*
 * After a 64-bit CAS, when the CPUs take turns: if @loaded and @stored look
 * like a descriptor losing its Access flag, flush every CPU's non-global TLB
 * entries, as the architecture allows at any time (D8.17.6, I_YGYRY).
 *
 * Linux clears the flag that way with no TLBI. Whether the next access sets the
 * flag would then depend on what QEMU's TLB holds, which gdb changes.
 */
void repeat_after_swap(uint64_t loaded, uint64_t stored);

#endif
