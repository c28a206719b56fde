/*
 * The missing-isb rule: results that depend on when a write takes effect
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * Writes with no context synchronisation event between them may take effect in
 * any order (D24.1.2.2). Most orders are harmless, so the rule tries each write
 * as the last to take effect, and asks the units which activities would be
 * under way until then. The rule itself knows no register.
 */

#include "qemu/osdep.h"
#include "hazard.h"

static ProfileRule missing_isb = { "missing-isb" };

/* The activities that the units predict from the registers in effect */
static uint64_t active_now(CPUARMState *env)
{
    ProfilePlan plan = {};

    sync_preview(env, &plan);
    return plan.active;
}

uint64_t hazard_active_as_written(CPUARMState *env)
{
    SYNC_SUPPOSE_WRITTEN(env);
    return active_now(env);
}

/* Under SYNC_SUPPOSE(): restore the registers of the last ISB or exception. */
static void go_back_to_cse(CPUARMState *env)
{
    ProfileCore *core = profile_core(env);

    memcpy(core->live, core->sync->copy[COPY_SYNCHRONISED],
           profile_registers_size(env));
}

uint64_t hazard_active_at_cse(CPUARMState *env)
{
    SYNC_SUPPOSE(env);
    go_back_to_cse(env);
    return active_now(env);
}

/*
 * The activities if every listed write had taken effect, except for @slow and
 * the later writes to its word, and then @next had too. Either may be NULL.
 */
static uint64_t active_without(CPUARMState *env, const SyncEntry *slow,
                               const SyncEntry *next)
{
    ProfileSync *sync = profile_core(env)->sync;
    uint64_t *word = profile_core(env)->live;

    SYNC_SUPPOSE(env);
    go_back_to_cse(env);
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

/* Describe the lowest bit of @activities, or return NULL. The caller frees. */
static char *describe_activity(CPUARMState *env, uint64_t activities)
{
    uint64_t first = activities & -activities;

    FOR_EACH_UNIT(unit, env) {
        if ((*unit)->activities & first) {
            return (*unit)->describe_activity(first);
        }
    }
    return NULL;
}

/*
 * Report that @use needs an ISB after @slow. Report once for each write and
 * each sort of use, ignoring register numbers, so that a loop of reads does not
 * repeat a finding and a known finding does not hide another.
 */
static void report(CPUARMState *env, const ProfileUse *use,
                   const SyncEntry *slow, uint64_t activities)
{
    g_autofree char *sort = g_strdup(use->subject);
    g_autofree char *activity = describe_activity(env, activities);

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
    unsigned word = use->word - core->live;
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

        if (!e->changed || sync_is_ordered_after(sync, write, e)) {
            continue;
        }
        meanwhile = active_without(env, e, write);
        started = meanwhile ? meanwhile & ~active_without(env, e, NULL) : 0;
        /*
         * An activity is wrong if @write starts it under its old configuration
         * or only in passing, or reconfigures it before @e has stopped it.
         */
        wrong = (started & (e->concerns | ~in_the_end)) |
                (meanwhile & write->concerns & ~in_the_end);
        if (wrong) {
            report(env, &use, e, wrong);
        }
    }
}
