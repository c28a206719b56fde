/*
 * SPE's system registers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_CPREGS_H
#define TARGET_ARM_BRBE_SPE_CPREGS_H

#include "cpu.h"

/* ProfileUnit.define_registers: define the registers that @cpu's SPE has. */
void spe_define_registers(ARMCPU *cpu);

/* Fill in the bits that are UNKNOWN after a reset. They must be 0 on entry. */
void spe_reset_registers(CPUARMState *env);

/* Give PMSCR_EL1 the bits that software cannot change. */
void spe_fix_pmscr(CPUARMState *env);

#endif
