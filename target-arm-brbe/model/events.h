/*
 * Arm's numbers for the memory model's events
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MODEL_EVENTS_H
#define TARGET_ARM_BRBE_MODEL_EVENTS_H

#include "../core/events.h"

/* The ProfileEvent for a MemoryEvent */
#define MODEL_EVENT(number) UNIT_EVENT(MEMORY, number)

/*
 * The memory model's ProfileUnit.find_event. The answer is the same for every
 * CPU, so @cpu may be NULL.
 */
ProfileEvent model_find_event(const ARMCPU *cpu, unsigned number);

#endif
