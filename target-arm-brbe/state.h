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
     * Padding. Every TB stores the clock and the ring's head. On AMD's Zen 4, a
     * load of a guest register stalls if its offset from env has the same low
     * ten bits as such a store's. The same-ops test checks that the padding
     * keeps the offsets apart.
     */
    uint8_t clear_of_registers[0x128];
    /* profile_clear() keeps the history, and zeroes all from the clock on. */
    HistoryHot history;
    ProfileClock clock;
    PMUHot pmu;
    SPEHot spe;
    uint64_t tally[TALLY_WORDS];
    BRBESlots brbe;
    /* Under PROFILE_TB_BARRIERS: the encoding of the running MRS or MSR */
    uint32_t system_encoding;
    ProfileDeadlines deadlines;
    /* What an access met: the memory model adds, SPE clears for each sample. */
    ModelAccess access;
} ProfileState;

#endif
