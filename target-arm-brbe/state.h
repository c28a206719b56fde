/*
 * What generated code reads and writes: the part of profiling in CPUARMState
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_STATE_H
#define TARGET_ARM_BRBE_STATE_H

/* All other state hangs from ARMCPU.profile. */
#include "units.h"
#include "speed/layout.h"

typedef struct ProfileState {
    /* profile_clear() keeps these two, and zeroes all from the clock on. */
    CountsHot counts;
    HistoryHot history;
    ProfileClock clock;
    PMUHot pmu;
    SPEHot spe;
    ETEHot ete;
    uint64_t tally[TALLY_WORDS];
    BRBESlots brbe;
    /* Under PROFILE_TB_BARRIERS: the encoding of the running MRS or MSR */
    uint32_t system_encoding;
    ProfileDeadlines deadlines;
    /* What an access met: the memory model adds, SPE clears for each sample. */
    ModelAccess access;
} ProfileState;

#endif
