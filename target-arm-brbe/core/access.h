/*
 * Reads and writes of the units' registers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_ACCESS_H
#define TARGET_ARM_BRBE_CORE_ACCESS_H

#include "hazard.h"
#include "target/arm/cpregs.h"

typedef struct ProfileWrite {
    const ARMCPRegInfo *ri;
    const char *name;           /* if not that of @ri */
    uint64_t *word;
    uint64_t clear, set;
    /* Even a read by the same encoding needs synchronisation to see it. */
    bool indirect;
    /* The unit changes the word by itself, so any value is a change. */
    bool moves;
    /* If it changes any of @setup_bits, it sets these activities up anew. */
    uint64_t concerns;
    uint64_t setup_bits;
} ProfileWrite;

/* These two go between profile_before_write() and profile_after_write(). */
void profile_write(CPUARMState *env, const ProfileWrite *write);

/* For an instruction that has acted already, but is seen as late as a write */
void profile_note_effect(CPUARMState *env, const char *name, uint64_t *word,
                         uint64_t concerns);

/* The word once every write to it has landed; see sync_as_written() */
uint64_t profile_as_written(CPUARMState *env, const uint64_t *word);

/* For an instruction that must come after the writes to @word */
void profile_complete_writes(CPUARMState *env, const uint64_t *word);

/* This many reads that lag, with nothing to end the lag, are a polling loop. */
#define MAX_POLLS 256

/*
 * With late effects, before each read of what is shown. This may land writes
 * and plan anew, so the read must end its TB.
 */
void profile_before_late_read(CPUARMState *env);

uint64_t profile_read(CPUARMState *env, const ARMCPRegInfo *ri,
                      const uint64_t *word);

/* A count or overflow flag. @counters are final only once they stop. */
uint64_t profile_read_moving(CPUARMState *env, const ARMCPRegInfo *ri,
                             const uint64_t *word, uint64_t counters);

#endif
