/*
 * Events that generated code counts without testing their limits
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "clock.h"
#include "tally.h"

/*
 * The bounds of a run under one tally, in instructions. The shortest is longer
 * than any TB, and the longest does not fill a field.
 */
#define SHORTEST_RUN 2048
#define LONGEST_RUN BIT(TALLY_FIELD_BITS - 1)

/* What has been tallied of @event since the last collection */
static uint64_t uncollected(CPUARMState *env, ProfileEvent event)
{
    for (int word = 0; word < TALLY_WORDS; word++) {
        uint64_t one = tally_addend(word, BIT(event));

        if (one) {
            return extract64(env->profile.tally[word] -
                             profile_core(env)->tallied[word],
                             ctz64(one), TALLY_FIELD_BITS);
        }
    }
    g_assert_not_reached();
}

/*
 * Work the frequent details out from the tally. That is exact, since a tallied
 * instruction has passed its condition and is not a store-exclusive.
 */
static void collect_details(CPUARMState *env)
{
    uint64_t *total = &profile_core(env)->total[EVENT_DETAIL];
    uint64_t loads = uncollected(env, EVENT_LOAD);
    uint64_t stores = uncollected(env, EVENT_STORE);

    total[DETAIL_INDIRECT_BRANCH] += uncollected(env, EVENT_BRANCH) -
                                     uncollected(env, EVENT_BRANCH_DIRECT);
    total[DETAIL_RETURN] += uncollected(env, EVENT_BRANCH_RETURN);
    total[DETAIL_LOAD] += loads;
    total[DETAIL_STORE] += stores;
    total[DETAIL_LOAD_OR_STORE] += loads + stores -
                                   uncollected(env, EVENT_LOAD_AND_STORE);
}

void tally_collect(CPUARMState *env)
{
    ProfileCore *core = profile_core(env);

    if (core->plan.tb_flags & PROFILE_TB_DETAIL_EVENTS) {
        collect_details(env);
    }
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

/*
 * How many instructions may run with no event from @first to @last at its limit
 */
static uint64_t safe_run(const ProfileCore *core, const ProfilePlan *plan,
                         ProfileEvent first, ProfileEvent last)
{
    uint64_t run = LONGEST_RUN;

    for (int event = first; event <= last; event++) {
        run = MIN(run, (plan->limit[event] - core->total[event] - 1) / 2);
    }
    return run;
}

uint64_t tally_plan(CPUARMState *env, ProfilePlan *plan, uint64_t limit)
{
    ProfileCore *core = profile_core(env);
    uint64_t run;

    core->limit_is_for_tally = false;
    /*
     * A strict machine never tallies: its random choices must not depend on
     * when it plans, and the tally adds plans.
     */
    if (!(plan->tb_flags & (PROFILE_TB_BRANCH_EVENTS |
                            PROFILE_TB_CLASS_EVENTS)) ||
        profile_is_strict(env)) {
        return limit;
    }
    run = safe_run(core, plan, EVENT_BRANCH, EVENT_SME_DATA);
    if (plan->tb_flags & PROFILE_TB_DETAIL_EVENTS) {
        run = MIN(run, safe_run(core, plan, EVENT_DETAIL,
                                EVENT_DETAIL + DETAIL_LOAD_OR_STORE));
    }
    if (run < SHORTEST_RUN) {
        return limit;
    }
    plan->tb_flags |= PROFILE_TB_TALLY;
    core->limit_is_for_tally = clock_now(env) + run < limit;
    return MIN(limit, clock_now(env) + run);
}
