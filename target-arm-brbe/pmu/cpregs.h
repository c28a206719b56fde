/*
 * The exact PMU's system registers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_PMU_CPREGS_H
#define TARGET_ARM_BRBE_PMU_CPREGS_H

#include "cpu.h"

/*
 * ProfileUnit.define_registers: define the PMU's AArch64 and AArch32 registers,
 * as far as @cpu's ID fields call for them.
 */
void pmu_define_registers(ARMCPU *cpu);

#endif
