/*
 * What a CPU adds so that it can take turns, and its run repeats
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_REPEAT_H
#define TARGET_ARM_BRBE_CORE_REPEAT_H

#include "cpu.h"

/* Adds a section to the stream only if the CPUs take turns. */
void repeat_start(ARMCPU *cpu);

/*
 * Linux clears a descriptor's Access flag with a 64-bit CAS, and leaves out the
 * TLBI. Whether the next use sets the flag would then depend on what QEMU's TLB
 * holds, which gdb changes. So what looks like such a swap empties the TLBs of
 * every ASID's entries, as the architecture allows at any time.
 */
void repeat_after_swap(uint64_t loaded, uint64_t stored);

#endif
