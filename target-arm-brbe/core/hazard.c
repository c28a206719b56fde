/*
 * The missing-isb rule: results that depend on when a write lands
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * Writes with no context synchronisation event between them may land in any
 * order (D24.1.2.2). Most orders are harmless, so each write is tried as the
 * last to land, and the units are asked what they would be doing until then.
 * The rule itself knows no register.
 */

#include "qemu/osdep.h"
#include "hazard.h"

static ProfileRule missing_isb = { "missing-isb" };

static uint64_t active_now(CPUARMState *env)
{
    ProfilePlan plan = {};

    sync_foresee(env, &plan);
    return plan.active;
}

uint64_t hazard_active_as_written(CPUARMState *env)
{
    SYNC_SUPPOSE_WRITTEN(env);
    return active_now(env);
}

uint64_t hazard_active_at_event(CPUARMState *env)
{
    SYNC_SUPPOSE(env);
    profile_core(env)->live = profile_core(env)->sync->synchronised;
    return active_now(env);
}

/*
 * Once all writes have landed but @slow, and those that must follow it; and
 * then @next. Either may be NULL.
 */
static uint64_t active_without(CPUARMState *env, const SyncEntry *slow,
                               const SyncEntry *next)
{
    ProfileSync *sync = profile_core(env)->sync;
    uint64_t *word = profile_core(env)->live.word;

    SYNC_SUPPOSE(env);
    profile_core(env)->live = sync->synchronised;
    for (const SyncEntry *e = sync->entry; e < sync->entry + sync->count; e++) {
        if (!slow || e < slow || e->word != slow->word) {
            word[e->word] = sync_apply(e, word[e->word]);
        }
    }
    if (next) {
        word[next->word] = sync_apply(next, word[next->word]);
    }
    return active_now(env);
}

static char *describe_activity(uint64_t activities)
{
    static const char *const names[] = {
        "the PMU may interrupt", "BRBE may record", "BRBE may freeze",
        "SPE may sample", "SPE's buffer may be in use",
    };
    unsigned first = ctz64(activities);

    if (!(activities & ACTIVE_COUNTERS)) {
        return g_strdup(names[first - ctz64(ACTIVE_PMU_IRQ)]);
    }
    if (first < CYCLE_COUNTER) {
        return g_strdup_printf("counter %u may count", first);
    }
    return g_strdup_printf("the %s counter may count",
                           first == CYCLE_COUNTER ? "cycle" : "instruction");
}

/*
 * Once for each write and each sort of use, so that neither a loop of reads
 * repeats a report nor a known finding hides another.
 */
static void report(CPUARMState *env, const ProfileUse *use,
                   const SyncEntry *slow, uint64_t activities)
{
    g_autofree char *sort = g_strdup(use->subject);
    g_autofree char *activity = activities ? describe_activity(activities) :
                                             NULL;

    g_strdelimit(sort, "0123456789", '0');
    profile_report_finding(
        env, &missing_isb, slow->pc ^ (uint64_t)g_str_hash(sort) << 32,
        &slow->pc,
        "%s %s before %s%s " AT_PC " is synchronised%s%s. Put an ISB between "
        "them.", use->subject, use->verb,
        strchr(slow->name, ' ') ? "" : "the write to ", slow->name, slow->pc,
        activity ? ", and until then " : "", activity ?: "");
}

bool hazard_check_use(CPUARMState *env, const ProfileUse *use)
{
    ProfileCore *core = profile_core(env);
    ProfileSync *sync = core->sync;
    unsigned word = use->word - core->live.word;
    uint64_t stopped = 0;
    bool found = false;

    if (sync->count && use->needs_stopped) {
        stopped = use->needs_stopped & ~active_without(env, NULL, NULL);
    }
    for (const SyncEntry *e = sync->entry; e < sync->entry + sync->count; e++) {
        bool unseen = e->word == word && (e->changed & use->bits) &&
            (e->encoding != use->encoding || e->encoding == ENCODING_INDIRECT);
        uint64_t lingers = stopped && e->changed ?
                           stopped & active_without(env, e, NULL) : 0;

        if (unseen || lingers) {
            report(env, use, e, lingers);
            found = true;
        }
    }
    return found;
}

void hazard_check_write(CPUARMState *env, const SyncEntry *write)
{
    ProfileSync *sync = profile_core(env)->sync;
    ProfileUse use = { .subject = write->name, .verb = "is written" };
    uint64_t in_the_end;

    if (!sync->count || !write->changed) {
        return;
    }
    in_the_end = active_without(env, NULL, write);
    for (const SyncEntry *e = sync->entry; e < sync->entry + sync->count; e++) {
        uint64_t meanwhile, started, wrong;

        if (!e->changed || sync_lands_after(sync, write, e)) {
            continue;
        }
        meanwhile = active_without(env, e, write);
        started = meanwhile ? meanwhile & ~active_without(env, e, NULL) : 0;
        /* Started under its old set-up, or set up anew before it has stopped */
        wrong = (started & (e->concerns | ~in_the_end)) |
                (meanwhile & write->concerns & ~in_the_end);
        if (wrong) {
            report(env, &use, e, wrong);
        }
    }
}
