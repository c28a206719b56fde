/*
 * Events that generated code counts without testing their limits
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "clock.h"
#include "tally.h"

/* In instructions: longer than any TB, and short of filling a field */
#define SHORTEST_RUN 2048
#define LONGEST_RUN BIT(TALLY_FIELD_BITS - 1)

void tally_collect(CPUARMState *env)
{
    ProfileCore *core = profile_core(env);

    for (int word = 0; word < TALLY_WORDS; word++) {
        uint64_t fields = env->profile.tally[word] - core->tallied[word];

        core->tallied[word] += fields;
        for (int i = 0; fields && i < TALLY_FIELDS; i++) {
            ProfileEvent event = tally_events[word][i];
            uint64_t count = extract64(fields, 0, TALLY_FIELD_BITS);

            fields >>= TALLY_FIELD_BITS;
            core->total[event] += count;
            if (event == EVENT_LOAD || event == EVENT_STORE) {
                core->total[EVENT_ACCESS] += count;
            }
        }
    }
}

uint64_t tally_plan(CPUARMState *env, ProfilePlan *plan, uint64_t limit)
{
    ProfileCore *core = profile_core(env);
    uint64_t run = LONGEST_RUN;

    core->limit_is_for_tally = false;
    /* A strict machine's random choices must not depend on when it plans. */
    if (!(plan->tb_flags & (PROFILE_TB_BRANCH_EVENTS |
                            PROFILE_TB_CLASS_EVENTS)) ||
        profile_is_strict(env)) {
        return limit;
    }
    for (int event = EVENT_BRANCH; event <= EVENT_SME_DATA; event++) {
        run = MIN(run, (plan->limit[event] - core->total[event] - 1) / 2);
    }
    if (run < SHORTEST_RUN) {
        return limit;
    }
    plan->tb_flags |= PROFILE_TB_TALLY;
    core->limit_is_for_tally = clock_now(env) + run < limit;
    return MIN(limit, clock_now(env) + run);
}
