/*
 * Writes that wait for a context synchronisation event
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * A write takes effect, so that the units act on it, at some time between its
 * MSR and the next context synchronisation event: an ISB, an exception entry or
 * an exception return (D24.1.2.2). profile-sync chooses the time:
 *
 *                MSR                 ISB
 *                 |-------------------|
 *     early       ^
 *     random      ^   ^    ^          ^
 *     late                            ^
 *
 * Writes to one word take effect in order. In every mode a write stays on the
 * list until the ISB or exception, so the checks find the same faults in all
 * three modes.
 *
 * With late or random, a read sees the visible copy of the registers, which is
 * from the last ISB or exception, plus any later writes by the read's own
 * encoding. So what the units change by themselves stays hidden for as long as
 * is legal. access.c refreshes the copy sooner for a guest that polls.
 */

#include "qemu/osdep.h"
#include "clock.h"
#include "random.h"
#include "sync.h"

#define MAX_RANDOM_DELAY 32

#define FOR_EACH_ENTRY(e, sync)                                             \
    for (SyncEntry *(e) = (sync)->entry;                                    \
         (e) < (sync)->entry + (sync)->count; (e)++)

ProfileSync *sync_new(unsigned words)
{
    ProfileSync *sync = g_new0(ProfileSync, 1);

    for (int i = 0; i < COPY_COUNT; i++) {
        sync->copy[i] = g_new0(uint64_t, words);
    }
    return sync;
}

void sync_free(ProfileSync *sync)
{
    for (int i = 0; sync && i < COPY_COUNT; i++) {
        g_free(sync->copy[i]);
    }
    g_free(sync);
}

void sync_store(CPUARMState *env, uint64_t *word, uint64_t value)
{
    CALL_UNITS(env, before_change, env, word, value);
    *word = value;
}

static void take_effect(CPUARMState *env, SyncEntry *entry)
{
    uint64_t *word = &profile_core(env)->live[entry->word];

    if (!entry->in_effect) {
        entry->in_effect = true;
        sync_store(env, word, sync_apply(entry, *word));
    }
}

/* @value, with the @assumed value in each bit that is @unknown */
static uint64_t with_assumptions(uint64_t value, uint64_t unknown,
                                 uint64_t assumed)
{
    return value ^ ((value ^ assumed) & unknown);
}

/* This runs twice at each ISB, over the registers of unused units too. */
static void assume_all(CPUARMState *env, uint64_t *restrict registers)
{
    const ProfileCore *core = profile_core(env);
    const uint64_t *unknown = core->sync->copy[COPY_UNKNOWN];
    const uint64_t *assumed = core->sync->copy[COPY_ASSUMED];
    size_t i, words = core->register_words;

    /* The compiler turns a loop of a fixed length into vector instructions. */
    for (i = 0; i + 8 <= words; i += 8) {
        for (size_t j = 0; j < 8; j++) {
            registers[i + j] = with_assumptions(registers[i + j],
                                                unknown[i + j], assumed[i + j]);
        }
    }
    for (; i < words; i++) {
        registers[i] = with_assumptions(registers[i], unknown[i], assumed[i]);
    }
}

uint64_t sync_as_written(CPUARMState *env, unsigned word)
{
    ProfileSync *sync = profile_core(env)->sync;
    uint64_t value = profile_core(env)->live[word];

    FOR_EACH_ENTRY(entry, sync) {
        if (entry->word == word && !entry->in_effect) {
            value = sync_apply(entry, value);
        }
    }
    return with_assumptions(value, sync->copy[COPY_UNKNOWN][word],
                            sync->copy[COPY_ASSUMED][word]);
}

SyncSupposition sync_suppose(CPUARMState *env)
{
    return (SyncSupposition) {
        env, g_memdup2(profile_core(env)->live, profile_registers_size(env)),
    };
}

void sync_end_supposition(SyncSupposition *supposition)
{
    memcpy(profile_core(supposition->env)->live, supposition->live,
           profile_registers_size(supposition->env));
    g_free(supposition->live);
}

SyncSupposition sync_suppose_written(CPUARMState *env)
{
    SyncSupposition supposition = sync_suppose(env);
    uint64_t *live = profile_core(env)->live;

    FOR_EACH_ENTRY(entry, profile_core(env)->sync) {
        if (!entry->in_effect) {
            live[entry->word] = sync_apply(entry, live[entry->word]);
        }
    }
    assume_all(env, live);
    return supposition;
}

void sync_preview(CPUARMState *env, ProfilePlan *plan)
{
    plan->overflowed = qatomic_read(&env->cp15.c9_pmovsr);
    plan->active = 0;
    CALL_UNITS(env, preview, env, plan);
}

/* A write may always take effect sooner than it has to. */
void sync_make_room(CPUARMState *env)
{
    if (profile_core(env)->sync->count == MAX_UNSYNCHRONISED) {
        sync_complete_due(env, DUE_AT_CSE);
        sync_finish(env);
    }
}

/* The clock's value at which a new write takes effect, or DUE_AT_CSE */
static uint64_t choose_due_time(CPUARMState *env)
{
    if (!profile_is_late(env) || profile_comes_early(env, 3)) {
        return clock_now(env);
    }
    if (profile_comes_early(env, 2)) {
        return clock_now(env) + 1 + profile_choose(env, MAX_RANDOM_DELAY);
    }
    return DUE_AT_CSE;
}

/*
 * The word that @entry's instruction wrote first; @place is @entry's position
 * in the list. The instruction's other entries are side effects.
 */
static unsigned word_named(const ProfileSync *sync, const SyncEntry *entry,
                           unsigned place)
{
    while (place && sync->entry[place - 1].pc == entry->pc) {
        entry = &sync->entry[--place];
    }
    return entry->word;
}

bool sync_is_ordered_after(const ProfileSync *sync, const SyncEntry *entry,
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
                choose_due_time(env) : clock_now(env);
    FOR_EACH_ENTRY(earlier, sync) {
        if (!earlier->in_effect &&
            sync_is_ordered_after(sync, &entry, earlier)) {
            entry.due = MAX(entry.due, earlier->due);
        }
    }
    sync->copy[COPY_UNKNOWN][entry.word] &= ~(entry.clear | entry.set);
    sync->entry[sync->count++] = entry;
    sync_complete_due(env, clock_now(env));
}

void sync_complete_due(CPUARMState *env, uint64_t time)
{
    FOR_EACH_ENTRY(entry, profile_core(env)->sync) {
        if (entry->due <= time) {
            take_effect(env, entry);
        }
    }
}

void sync_complete_word(CPUARMState *env, unsigned word)
{
    FOR_EACH_ENTRY(entry, profile_core(env)->sync) {
        if (entry->word == word) {
            take_effect(env, entry);
        }
    }
}

/*
 * Run each unit's checks on a copy of the plan, and the registers as written.
 */
static void check_plan(CPUARMState *env, ProfilePlan plan)
{
    SYNC_SUPPOSE_WRITTEN(env);
    sync_preview(env, &plan);
    CALL_UNITS(env, check, env, &plan);
}

void sync_plan(CPUARMState *env, ProfilePlan *plan)
{
    if (profile_checking(env) && on_own_vcpu(env)) {
        check_plan(env, *plan);
    }
    /* Set even with an empty list, or code would be translated both ways. */
    plan->tb_flags |= PROFILE_TB_BARRIERS;
    FOR_EACH_ENTRY(entry, profile_core(env)->sync) {
        if (!entry->in_effect && entry->due != DUE_AT_CSE) {
            plan->tb_flags |= PROFILE_TB_COUNT;
            plan_limit(plan, EVENT_INSN, entry->due);
        }
    }
}

uint64_t sync_visible_value(CPUARMState *env, unsigned word, uint32_t encoding)
{
    ProfileSync *sync = profile_core(env)->sync;
    uint64_t value = sync->copy[COPY_VISIBLE][word];

    FOR_EACH_ENTRY(entry, sync) {
        if (entry->word == word && entry->encoding == encoding &&
            !entry->is_visible) {
            value = sync_apply(entry, value);
        }
    }
    return value;
}

void sync_make_visible(CPUARMState *env)
{
    ProfileSync *sync = profile_core(env)->sync;

    memcpy(sync->copy[COPY_VISIBLE], profile_core(env)->live,
           profile_registers_size(env));
    sync->visible_at = clock_now(env);
    FOR_EACH_ENTRY(entry, sync) {
        entry->is_visible = entry->in_effect;
    }
    CALL_UNITS(env, make_visible, env);
}

void sync_finish(CPUARMState *env)
{
    ProfileSync *sync = profile_core(env)->sync;

    sync->count = 0;
    sync->polls = 0;
    memcpy(sync->copy[COPY_SYNCHRONISED], profile_core(env)->live,
           profile_registers_size(env));
    assume_all(env, sync->copy[COPY_SYNCHRONISED]);
    if (profile_is_late(env)) {
        sync_make_visible(env);
    }
}
