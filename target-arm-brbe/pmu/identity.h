/*
 * The registers that tell what the exact PMU is
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_PMU_IDENTITY_H
#define TARGET_ARM_BRBE_PMU_IDENTITY_H

#include "cpu.h"

void pmu_advertise(ARMCPU *cpu);
void pmu_define_id_registers(ARMCPU *cpu);

#endif
