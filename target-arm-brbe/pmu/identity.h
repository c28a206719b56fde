/*
 * The registers that tell what the exact PMU is
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_PMU_IDENTITY_H
#define TARGET_ARM_BRBE_PMU_IDENTITY_H

#include "cpu.h"
#include "internals.h"

#define PMCR_IMP_AND_IDCODE MAKE_64BIT_MASK(16, 16)

/*
 * Bits of PMCR that are constant on some CPUs, where an earlier release could
 * save another value. A stream may set them, and pmu_correct_pmcr() follows.
 */
#define PMCR_CORRECTED_ON_LOAD (PMCR_IMP_AND_IDCODE | PMCRLC | PMCRD)

void pmu_advertise(ARMCPU *cpu);
/* Puts back the bits of PMCR that cannot be written. */
void pmu_correct_pmcr(CPUARMState *env);
void pmu_define_id_registers(ARMCPU *cpu);

#endif
