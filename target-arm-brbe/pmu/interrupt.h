/*
 * The exact PMU's interrupt
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_PMU_INTERRUPT_H
#define TARGET_ARM_BRBE_PMU_INTERRUPT_H

#include "state.h"

bool pmu_interrupt_requested(CPUARMState *env);
void pmu_plan_interrupt(CPUARMState *env, ProfilePlan *plan);
void pmu_watch_transfer(CPUARMState *env, const ProfileTransfer *transfer);

/* The interrupt controller has its own copy of the line. */
void pmu_watch_write(CPUARMState *env, const uint64_t *word, uint64_t value);
void pmu_reset_interrupt(CPUARMState *env);
void pmu_load_interrupt(CPUARMState *env);

#endif
