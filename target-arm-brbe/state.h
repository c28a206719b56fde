/*
 * What generated code reads and writes: the part of profiling in CPUARMState
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_STATE_H
#define TARGET_ARM_BRBE_STATE_H

/* All other state hangs from ARMCPU.profile. */
#include "units.h"

typedef struct ProfileState {
    /*
     * Every TB stores the clock and the ring's head. On AMD's Zen 4, loads of
     * a guest register stall if its offset from env has the same low ten bits
     * as theirs. The same-ops test checks that this keeps them apart.
     */
    uint8_t clear_of_registers[0x128];
    /* A reset clears only what follows this. */
    HistoryHot history;
    ProfileClock clock;
    PMUHot pmu;
    SPEHot spe;
    uint64_t tally[TALLY_WORDS];
    BRBESlots brbe;
    /* Under PROFILE_TB_BARRIERS: of the MRS or MSR that is running */
    uint32_t system_encoding;
    ProfileDeadlines deadlines;
    /* The memory model adds to this, and SPE clears it for each sample. */
    ModelAccess access;
} ProfileState;

#endif
