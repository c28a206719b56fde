/*
 * The events that the exact PMU counts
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

/* What the architecture's event @number is counted from */
ProfileEvent pmu_event(const ARMCPU *cpu, unsigned number);

/* What generated code must do, besides counting instructions */
uint32_t pmu_event_tb_flags(ProfileEvent event);

/* A counter has begun on an event that is not implemented. */
void pmu_warn_of_event(unsigned number);

#endif
