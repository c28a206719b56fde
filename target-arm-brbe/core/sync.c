/*
 * Writes that wait for a context synchronisation event
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * A write has three moments: its instruction; its landing, from which the
 * units act on it; and the event, an ISB or an exception entry or return, by
 * which it must have landed (D24.1.2.2). profile-sync puts the landing:
 *
 *                MSR                 ISB
 *                 |-------------------|
 *     early       ^
 *     random      ^   ^    ^          ^
 *     late                            ^
 *
 * Writes to one word land in order. In every mode the entry stays until the
 * event, so the checks find the same faults in all three.
 *
 * Reads see a copy of the registers from the last event, and on top of it the
 * writes that used their own encoding. That hides for as long as is legal what
 * the units change by themselves.
 */

#include "qemu/osdep.h"
#include "clock.h"
#include "random.h"
#include "sync.h"

#define MAX_RANDOM_DELAY 32

#define FOR_EACH_ENTRY(e, sync)                                             \
    for (SyncEntry *(e) = (sync)->entry;                                    \
         (e) < (sync)->entry + (sync)->count; (e)++)

void sync_store(CPUARMState *env, uint64_t *word, uint64_t value)
{
    CALL_UNITS(env, land, env, word, value);
    *word = value;
}

static void land(CPUARMState *env, SyncEntry *entry)
{
    uint64_t *word = &profile_core(env)->live.word[entry->word];

    if (!entry->landed) {
        entry->landed = true;
        sync_store(env, word, sync_apply(entry, *word));
    }
}

uint64_t sync_as_written(CPUARMState *env, unsigned word)
{
    uint64_t value = profile_core(env)->live.word[word];

    FOR_EACH_ENTRY(entry, profile_core(env)->sync) {
        if (entry->word == word && !entry->landed) {
            value = sync_apply(entry, value);
        }
    }
    return value;
}

/* Sooner than necessary is always legal. */
void sync_make_room(CPUARMState *env)
{
    if (profile_core(env)->sync->count == MAX_UNSYNCHRONISED) {
        sync_land_due(env, DUE_AT_EVENT);
        sync_forget(env);
    }
}

static uint64_t choose_landing(CPUARMState *env)
{
    if (!profile_is_late(env) || profile_comes_early(env, 3)) {
        return clock_now(env);
    }
    if (profile_comes_early(env, 2)) {
        return clock_now(env) + 1 + profile_choose(env, MAX_RANDOM_DELAY);
    }
    return DUE_AT_EVENT;
}

void sync_add(CPUARMState *env, SyncEntry entry)
{
    ProfileSync *sync = profile_core(env)->sync;

    entry.due = choose_landing(env);
    FOR_EACH_ENTRY(earlier, sync) {
        if (earlier->word == entry.word && !earlier->landed) {
            entry.due = MAX(entry.due, earlier->due);
        }
    }
    sync->entry[sync->count++] = entry;
    sync_land_due(env, clock_now(env));
}

void sync_land_due(CPUARMState *env, uint64_t time)
{
    FOR_EACH_ENTRY(entry, profile_core(env)->sync) {
        if (entry->due <= time) {
            land(env, entry);
        }
    }
}

void sync_land_word(CPUARMState *env, unsigned word)
{
    FOR_EACH_ENTRY(entry, profile_core(env)->sync) {
        if (entry->word == word) {
            land(env, entry);
        }
    }
}

void sync_plan(CPUARMState *env, ProfilePlan *plan)
{
    /* Always, or code that may run after a write would be translated twice. */
    plan->tb_flags |= PROFILE_TB_BARRIERS;
    FOR_EACH_ENTRY(entry, profile_core(env)->sync) {
        if (!entry->landed && entry->due != DUE_AT_EVENT) {
            plan->tb_flags |= PROFILE_TB_COUNT;
            plan_limit(plan, EVENT_INSN, entry->due);
        }
    }
}

uint64_t sync_shown(CPUARMState *env, unsigned word, uint32_t encoding)
{
    ProfileSync *sync = profile_core(env)->sync;
    uint64_t value = sync->shown.word[word];

    FOR_EACH_ENTRY(entry, sync) {
        if (entry->word == word && entry->encoding == encoding &&
            !entry->shown) {
            value = sync_apply(entry, value);
        }
    }
    return value;
}

void sync_show(CPUARMState *env)
{
    ProfileSync *sync = profile_core(env)->sync;

    sync->shown = profile_core(env)->live;
    sync->shown_at = clock_now(env);
    FOR_EACH_ENTRY(entry, sync) {
        entry->shown = entry->landed;
    }
    CALL_UNITS(env, show, env);
}

void sync_forget(CPUARMState *env)
{
    ProfileSync *sync = profile_core(env)->sync;

    sync->count = 0;
    sync->polls = 0;
    sync->synchronised = profile_core(env)->live;
    if (profile_is_late(env)) {
        sync_show(env);
    }
}
