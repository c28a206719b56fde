/*
 * The second set of fine-grained traps (FEAT_FGT2)
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_FGT2_H
#define TARGET_ARM_BRBE_CORE_FGT2_H

#include "cpu.h"

/* In HDFGRTR2_EL2 and HDFGWTR2_EL2. Each traps while it is 0. */
enum {
    FGT2_PMICNTR = 1 << 2,
    FGT2_PMICFILTR = 1 << 3,
    FGT2_PMUACR = 1 << 4,
    FGT2_PMSDSFR = 1 << 19,
    FGT2_PMZR = 1 << 21,
};

void fgt2_advertise(ARMCPU *cpu);

/* These do nothing, or give false, without the feature. */
void fgt2_define_registers(ARMCPU *cpu);
void fgt2_reset(CPUARMState *env);
void fgt2_firmware_reset(CPUARMState *env, int target_el);
bool fgt2_traps(CPUARMState *env, uint64_t bit, bool isread);

#endif
