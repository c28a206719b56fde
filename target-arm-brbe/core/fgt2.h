/*
 * The second set of fine-grained traps (FEAT_FGT2)
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_FGT2_H
#define TARGET_ARM_BRBE_CORE_FGT2_H

#include "cpu.h"

/*
 * Advertise FEAT_FGT2, and implement these bits of HDFGRTR2_EL2 and
 * HDFGWTR2_EL2. Each bit traps while it is 0. For ProfileUnit.advertise.
 */
void fgt2_add_traps(ARMCPU *cpu, uint64_t of_reads, uint64_t of_writes);

/* These do nothing, or give false, without the feature. */
void fgt2_define_registers(ARMCPU *cpu);
void fgt2_reset(CPUARMState *env);
void fgt2_firmware_reset(CPUARMState *env, int target_el);
bool fgt2_traps(CPUARMState *env, uint64_t bit, bool isread);

#endif
