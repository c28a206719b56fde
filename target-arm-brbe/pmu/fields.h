/*
 * The bits of the exact PMU's registers that can be written
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_PMU_FIELDS_H
#define TARGET_ARM_BRBE_PMU_FIELDS_H

#include "cpu.h"

/* @counter is the one that the register belongs to, if any. */
uint64_t pmcr_bits(CPUARMState *env, unsigned counter);
uint64_t pmselr_bits(CPUARMState *env, unsigned counter);
uint64_t pmuserenr_bits(CPUARMState *env, unsigned counter);
uint64_t pmu_mask_bits(CPUARMState *env, unsigned counter);
uint64_t pmu_fixed_count_bits(CPUARMState *env, unsigned counter);
uint64_t pmu_event_count_bits(CPUARMState *env, unsigned counter);
uint64_t pmu_type_bits(CPUARMState *env, unsigned counter);

/* Fill in what is UNKNOWN after a reset. */
void pmu_forget_registers(CPUARMState *env);

#endif
