/*
 * The exact PMU's ID fields and ID registers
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

/*
 * ProfileUnit.advertise: set the ID fields that pmu-version asks for. SPE's ID
 * field must be set already.
 */
void pmu_advertise(ARMCPU *cpu);

/* After a load, put the read-only bits of PMCR back to this CPU's values. */
void pmu_correct_pmcr(CPUARMState *env);

/* Define the PMCEID registers and PMMIR_EL1, once all ID fields are set. */
void pmu_define_id_registers(ARMCPU *cpu);

#endif
