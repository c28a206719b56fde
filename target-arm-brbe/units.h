/*
 * Each unit's range of the TB flags and of the events
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_UNITS_H
#define TARGET_ARM_BRBE_UNITS_H

/* cpu.h includes this file, so editing a layout.h rebuilds all Arm code. */
#include "core/layout.h"
#include "brbe/layout.h"
#include "counts/layout.h"
#include "ete/layout.h"
#include "history/layout.h"
#include "model/layout.h"
#include "pmu/layout.h"
#include "spe/layout.h"

/* The bit number of each unit's first TB flag */
enum {
    ETE_FIRST_FLAG = PROFILE_CORE_FLAGS,
    SPE_FIRST_FLAG = ETE_FIRST_FLAG + ETE_FLAGS,
    BRBE_FIRST_FLAG = SPE_FIRST_FLAG + SPE_FLAGS,
    PREDICTOR_FIRST_FLAG = BRBE_FIRST_FLAG + BRBE_FLAGS,
    HISTORY_FIRST_FLAG = PREDICTOR_FIRST_FLAG + PREDICTOR_FLAGS,
    PROFILE_FLAGS = HISTORY_FIRST_FLAG + HISTORY_FLAGS,
};

/* The flags that AArch32 code obeys, which must lie in TBFLAG_ANY.PROFILE */
#define PROFILE_TB_AARCH32 \
    ((PROFILE_TB_TALLY - 1) | ETE_TB_ENABLED | ETE_TB_LOG)

/* Each unit's first event, counted from the end of the core's own events */
enum {
    MEMORY_FIRST_EVENT = 0,
    SPE_FIRST_EVENT = MEMORY_FIRST_EVENT + MEMORY_EVENTS,
    ETE_FIRST_EVENT = SPE_FIRST_EVENT + SPE_EVENTS,
    PROFILE_UNIT_EVENTS = ETE_FIRST_EVENT + ETE_EVENTS,
};

#endif
