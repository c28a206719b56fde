/*
 * The list of units, from which each gets its TB flags and events
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_UNITS_H
#define TARGET_ARM_BRBE_UNITS_H

/* cpu.h includes this file, so editing a layout.h rebuilds all Arm code. */
#include "core/layout.h"
#include "brbe/layout.h"
#include "history/layout.h"
#include "model/layout.h"
#include "pmu/layout.h"
#include "spe/layout.h"

/*
 * A row has the ProfileUnit, a prefix, and the numbers of TB flags and of
 * events that the unit needs. Units plan in this order: the memory model feeds
 * SPE, which feeds and stops the counters, whose overflow freezes BRBE. Units
 * that are outside the guest come last.
 */
#define PROFILE_UNITS(ROW)                                                  \
    ROW(memory_unit, MEMORY, 0, MEMORY_EVENTS)                              \
    ROW(spe_unit, SPE, SPE_FLAGS, SPE_EVENTS)                               \
    ROW(pmu_unit, PMU, 0, 0)                                                \
    ROW(brbe_unit, BRBE, BRBE_FLAGS, 0)                                     \
    ROW(predictor_unit, PREDICTOR, PREDICTOR_FLAGS, 0)                      \
    ROW(history_unit, HISTORY, HISTORY_FLAGS, 0)

/* PREFIX_FIRST_FLAG is the bit number of a unit's first TB flag. */
#define PROFILE_FLAG_RANGE(unit, PREFIX, flags, events)                     \
    PREFIX##_FIRST_FLAG, PREFIX##_LAST_FLAG = PREFIX##_FIRST_FLAG + (flags) - 1,

enum {
    PROFILE_LAST_CORE_FLAG = PROFILE_CORE_FLAGS - 1,
    PROFILE_UNITS(PROFILE_FLAG_RANGE)
    PROFILE_FLAGS
};

/* PREFIX_FIRST_EVENT counts from the first event of any unit. */
#define PROFILE_EVENT_RANGE(unit, PREFIX, flags, events)                    \
    PREFIX##_FIRST_EVENT,                                                   \
    PREFIX##_LAST_EVENT = PREFIX##_FIRST_EVENT + (events) - 1,

enum {
    PROFILE_UNITS(PROFILE_EVENT_RANGE)
    PROFILE_UNIT_EVENTS
};

#endif
