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

static uint64_t with_assumptions(const ProfileSync *sync, unsigned word,
                                 uint64_t value)
{
    uint64_t unknown = sync->unknown.word[word];

    return (value & ~unknown) | (sync->assumed.word[word] & unknown);
}

static void assume_all(const ProfileSync *sync, ProfileRegisters *registers)
{
    for (unsigned i = 0; i < REGISTER_WORDS; i++) {
        registers->word[i] = with_assumptions(sync, i, registers->word[i]);
    }
}

uint64_t sync_as_written(CPUARMState *env, unsigned word)
{
    ProfileSync *sync = profile_core(env)->sync;
    uint64_t value = profile_core(env)->live.word[word];

    FOR_EACH_ENTRY(entry, sync) {
        if (entry->word == word && !entry->landed) {
            value = sync_apply(entry, value);
        }
    }
    return with_assumptions(sync, word, value);
}

SyncSupposition sync_suppose_written(CPUARMState *env)
{
    ProfileSync *sync = profile_core(env)->sync;
    ProfileRegisters *live = &profile_core(env)->live;
    SyncSupposition supposition = { env, *live };

    FOR_EACH_ENTRY(entry, sync) {
        if (!entry->landed) {
            live->word[entry->word] = sync_apply(entry,
                                                 live->word[entry->word]);
        }
    }
    assume_all(sync, live);
    return supposition;
}

void sync_foresee(CPUARMState *env, ProfilePlan *plan)
{
    plan->overflowed = qatomic_read(&env->cp15.c9_pmovsr);
    plan->active = 0;
    CALL_UNITS(env, foresee, env, plan);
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

/*
 * The word that the instruction of @entry wrote first; @place is its position
 * in the list. The other entries of an instruction are side effects.
 */
static unsigned word_named(const ProfileSync *sync, const SyncEntry *entry,
                           unsigned place)
{
    while (place && sync->entry[place - 1].pc == entry->pc) {
        entry = &sync->entry[--place];
    }
    return entry->word;
}

bool sync_lands_after(const ProfileSync *sync, const SyncEntry *entry,
                      const SyncEntry *earlier)
{
    return earlier->word == entry->word ||
           word_named(sync, earlier, earlier - sync->entry) ==
           word_named(sync, entry, sync->count);
}

void sync_add(CPUARMState *env, SyncEntry entry)
{
    ProfileSync *sync = profile_core(env)->sync;

    /* A side effect is atomic with its access (D24.1.2.2.1). */
    entry.due = word_named(sync, &entry, sync->count) == entry.word ?
                choose_landing(env) : clock_now(env);
    FOR_EACH_ENTRY(earlier, sync) {
        if (!earlier->landed && sync_lands_after(sync, &entry, earlier)) {
            entry.due = MAX(entry.due, earlier->due);
        }
    }
    sync->unknown.word[entry.word] &= ~(entry.clear | entry.set);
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

static void check_plan(CPUARMState *env, ProfilePlan plan)
{
    SYNC_SUPPOSE_WRITTEN(env);
    sync_foresee(env, &plan);
    CALL_UNITS(env, check, env, &plan);
}

void sync_plan(CPUARMState *env, ProfilePlan *plan)
{
    if (profile_checking(env) && on_own_vcpu(env)) {
        check_plan(env, *plan);
    }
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
    assume_all(sync, &sync->synchronised);
    if (profile_is_late(env)) {
        sync_show(env);
    }
}
