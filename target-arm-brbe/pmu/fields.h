/*
 * Which bits of the exact PMU's registers are writable, or UNKNOWN at reset
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_PMU_FIELDS_H
#define TARGET_ARM_BRBE_PMU_FIELDS_H

#include "cpu.h"

/*
 * Each function returns the writable bits of a register on this CPU, for
 * PMURegister.defined. @counter is the counter that the register belongs to, if
 * any.
 */
uint64_t pmcr_bits(CPUARMState *env, unsigned counter);
uint64_t pmselr_bits(CPUARMState *env, unsigned counter);
uint64_t pmuserenr_bits(CPUARMState *env, unsigned counter);

/* For the registers that have a bit for each counter */
uint64_t pmu_mask_bits(CPUARMState *env, unsigned counter);

/* For PMCCNTR and PMICNTR_EL0 */
uint64_t pmu_fixed_count_bits(CPUARMState *env, unsigned counter);

/* For PMEVCNTR; 0 if @counter is not an implemented event counter */
uint64_t pmu_event_count_bits(CPUARMState *env, unsigned counter);

/* For PMEVTYPER, PMCCFILTR and PMICFILTR_EL0; 0 if there is no @counter */
uint64_t pmu_type_bits(CPUARMState *env, unsigned counter);

/* Fill in the bits that are UNKNOWN after a reset. They must be 0 on entry. */
void pmu_reset_registers(CPUARMState *env);

#endif
