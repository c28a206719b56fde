/*
 * SPE: the events that the PMU can count
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_EVENTS_H
#define TARGET_ARM_BRBE_SPE_EVENTS_H

#include "../core/events.h"

/* The core's number for a SampleEvent */
#define SAMPLE_EVENT(number) UNIT_EVENT(SPE, number)

/*
 * ProfileUnit.find_event: SPE's event with Arm's event @number, or
 * EVENT_NOT_IMPLEMENTED
 */
ProfileEvent spe_find_event(const ARMCPU *cpu, unsigned number);

#endif
