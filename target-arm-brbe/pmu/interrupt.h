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
void pmu_watch_write(CPUARMState *env);
void pmu_reset_interrupt(CPUARMState *env);

/* The interrupt controller has its own copy of the line. */
void pmu_load_interrupt(CPUARMState *env);

#endif
