/*
 * Arm's event numbers, mapped to the events that the core keeps totals of
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_PMU_EVENTS_H
#define TARGET_ARM_BRBE_PMU_EVENTS_H

#include "../core/profile.h"

enum {
    SW_INCR = 0x00,
    INST_RETIRED = 0x08,
    CPU_CYCLES = 0x11,
    CHAIN = 0x1e,
};

/*
 * The ProfileEvent from which Arm's event @number is counted on @cpu. Returns
 * EVENT_NEVER if the event exists but has no total that moves, and
 * EVENT_NOT_IMPLEMENTED if it does not exist.
 */
ProfileEvent pmu_event(const ARMCPU *cpu, unsigned number);

/* The TB flags that counting @event needs, besides PROFILE_TB_COUNT */
uint32_t pmu_event_tb_flags(ProfileEvent event);

/*
 * Warn that a counter has started on event @number, which is not implemented.
 * Each number is named once, and only the first few. Any vCPU may call this.
 */
void pmu_warn_of_event(unsigned number);

#endif
