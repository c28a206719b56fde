/*
 * The exact PMU's interrupt, and when it is held back
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_PMU_INTERRUPT_H
#define TARGET_ARM_BRBE_PMU_INTERRUPT_H

#include "state.h"

/* Whether an overflow requests the interrupt (D13.3.1), held back or not */
bool pmu_interrupt_requested(CPUARMState *env);

/*
 * Raise or lower the line. If the line is held back, end @plan when it is time
 * to ask again. Takes the BQL if the line changes.
 */
void pmu_plan_interrupt(CPUARMState *env, ProfilePlan *plan);

/*
 * Note an exception entry or return, to measure the progress between
 * interrupts. The CPU must be at @transfer's target.
 */
void pmu_watch_transfer(CPUARMState *env, const ProfileTransfer *transfer);

/* Count a write to any unit's register as progress. */
void pmu_watch_write(CPUARMState *env);

/* Lower the line. */
void pmu_reset_interrupt(CPUARMState *env);

/*
 * After a load, work out the line's level but do not drive the line: the
 * interrupt controller migrates its own copy.
 */
void pmu_load_interrupt(CPUARMState *env);

#endif
