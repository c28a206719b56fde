/*
 * Events that generated code counts without testing their limits
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * An instruction adds at most two to any event. So while every event is far
 * from its limit, one limit on the clock guards them all, and generated code
 * need only add to a field of a word in ProfileState.tally. Nearer to a limit,
 * a helper counts and tests each event.
 *
 * The words are not cleared between plans. A field may carry into the next, but
 * the difference between a word's values at two plans has no carry.
 */

#ifndef TARGET_ARM_BRBE_CORE_TALLY_H
#define TARGET_ARM_BRBE_CORE_TALLY_H

#include "profile.h"

#define TALLY_FIELDS 3
#define TALLY_FIELD_BITS 21

static const ProfileEvent tally_events[TALLY_WORDS][TALLY_FIELDS] = {
    { EVENT_BRANCH, EVENT_BRANCH_TAKEN, EVENT_BRANCH_DIRECT },
    { EVENT_BRANCH_MISS, EVENT_BRANCH_RETURN, EVENT_BRANCH_RECORDED },
    { EVENT_LOAD, EVENT_STORE, EVENT_LOAD_AND_STORE },
};

/* The words that generated code adds run-time misses, and accesses, to */
#define TALLY_WORD_OF_MISSES 1
#define TALLY_WORD_OF_ACCESSES 2

/*
 * What to add to tally word @word to count each event in the mask @events once
 */
static inline uint64_t tally_addend(unsigned word, uint32_t events)
{
    uint64_t addend = 0;

    for (int i = 0; i < TALLY_FIELDS; i++) {
        addend |= (uint64_t)extract32(events, tally_events[word][i], 1) <<
                  i * TALLY_FIELD_BITS;
    }
    return addend;
}

/* Add what has been tallied since the last call to the totals. */
void tally_collect(CPUARMState *env);

/*
 * Set PROFILE_TB_TALLY in @plan if every tallied event is far from its limit.
 * Returns the clock's limit: @limit, or less if the tally needs that.
 */
uint64_t tally_plan(CPUARMState *env, ProfilePlan *plan, uint64_t limit);

#endif
