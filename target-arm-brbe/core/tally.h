/*
 * Events that generated code counts without testing their limits
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * An instruction makes at most two of any event. So while every limit is far
 * away, the clock's limit can stand guard for them all, and an event need only
 * add to a field of a word. Nearer than that, a helper tests each one.
 *
 * The words are never cleared. A field may carry into the next, but not in
 * the difference between two plans.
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

/* Where a value that is known only at run time goes */
#define TALLY_WORD_OF_MISSES 1
#define TALLY_WORD_OF_ACCESSES 2

/* What one of each of @events adds to a word */
static inline uint64_t tally_addend(unsigned word, uint32_t events)
{
    uint64_t addend = 0;

    for (int i = 0; i < TALLY_FIELDS; i++) {
        addend |= (uint64_t)extract32(events, tally_events[word][i], 1) <<
                  i * TALLY_FIELD_BITS;
    }
    return addend;
}

/* Add what has been tallied to the totals. */
void tally_collect(CPUARMState *env);

/* Tally if the plan allows it, and return the clock's limit for that. */
uint64_t tally_plan(CPUARMState *env, ProfilePlan *plan, uint64_t limit);

#endif
