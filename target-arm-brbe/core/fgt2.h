/*
 * The second set of fine-grained traps (FEAT_FGT2)
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_FGT2_H
#define TARGET_ARM_BRBE_CORE_FGT2_H

#include "cpu.h"

/*
 * Advertise FEAT_FGT2, and implement the bits @of_reads in HDFGRTR2_EL2 and
 * @of_writes in HDFGWTR2_EL2. Each bit traps while it is 0. Call this from
 * ProfileUnit.advertise.
 */
void fgt2_add_traps(ARMCPU *cpu, uint64_t of_reads, uint64_t of_writes);

/*
 * Define the five registers, after every unit has advertised. Without
 * FEAT_FGT2, this function and those below do nothing, or return false.
 */
void fgt2_define_registers(ARMCPU *cpu);

/* Give the registers their reset values, after profile_clear(). */
void fgt2_reset(CPUARMState *env);

/* As firmware would: set FGTEn2, and lift the traps if @target_el is EL1. */
void fgt2_firmware_reset(CPUARMState *env, int target_el);

/*
 * Whether @bit of HDFGRTR2_EL2, or of HDFGWTR2_EL2 for a write, traps an access
 * from the current EL to EL2. A @bit of 0 never traps.
 */
bool fgt2_traps(CPUARMState *env, uint64_t bit, bool isread);

#endif
