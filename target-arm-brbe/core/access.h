/*
 * Reads and writes of the units' registers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_ACCESS_H
#define TARGET_ARM_BRBE_CORE_ACCESS_H

#include "hazard.h"
#include "target/arm/cpregs.h"

/* A guest's write, as a change to one word of the registers */
typedef struct ProfileWrite {
    const ARMCPRegInfo *ri;
    const char *name;           /* NULL for the name in @ri */
    /* In ProfileCore.live. The write clears @clear, and then sets @set. */
    uint64_t *word;
    uint64_t clear, set;
    /* Even a read by the same encoding sees the write only after an ISB. */
    bool indirect;
    /* The unit changes the word by itself, so any value is a change. */
    bool moves;
    /* A change to any of @setup_bits reconfigures the activities @concerns. */
    uint64_t concerns;
    uint64_t setup_bits;
} ProfileWrite;

/*
 * Make @write, which takes effect when profile-sync says. Call this between
 * profile_before_write() and profile_after_write().
 */
void profile_write(CPUARMState *env, const ProfileWrite *write);

/*
 * List the instruction @name as an unsynchronised change to @word: it has acted
 * already, but needs an ISB as a write does. @concerns is as in ProfileWrite.
 * Call this between profile_before_write() and profile_after_write().
 */
void profile_note_effect(CPUARMState *env, const char *name, uint64_t *word,
                         uint64_t concerns);

/* @word once all writes to it have taken effect; see sync_as_written() */
uint64_t profile_as_written(CPUARMState *env, const uint64_t *word);

/*
 * Make the waiting writes to @word take effect now. The caller has accounted,
 * as profile_before_write() does, and must plan afterwards.
 */
void profile_complete_writes(CPUARMState *env, const uint64_t *word);

/* This many reads with no ISB or exception between them are a polling loop. */
#define MAX_POLLS 256

/*
 * Call this before each read of visible state, and only if profile_is_late().
 * It may make writes take effect and plan anew, so the read must end its TB.
 */
void profile_before_late_read(CPUARMState *env);

/*
 * Return @word as the guest's read of @ri sees it. With profile-check, report
 * an earlier write that the read needs an ISB after. The read must end its TB.
 */
uint64_t profile_read(CPUARMState *env, const ARMCPRegInfo *ri,
                      const uint64_t *word);

/*
 * As profile_read(), for a count or overflow flags, which change by themselves.
 * The value is final only once the activities in @counters have stopped.
 */
uint64_t profile_read_moving(CPUARMState *env, const ARMCPRegInfo *ri,
                             const uint64_t *word, uint64_t counters);

#endif
