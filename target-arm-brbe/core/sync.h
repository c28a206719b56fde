/*
 * Writes that wait for a context synchronisation event
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_SYNC_H
#define TARGET_ARM_BRBE_CORE_SYNC_H

#include "profile.h"

#define MAX_UNSYNCHRONISED 128
#define WRITE_NAME_SIZE 24

/* A write since the last context synchronisation event */
typedef struct SyncEntry {
    char name[WRITE_NAME_SIZE]; /* an instruction's has a space in it */
    uint16_t word;
    uint64_t clear, set;
    uint32_t encoding;          /* of the reads that see it at once */
    uint64_t due;               /* on the clock */
    bool in_effect;
    bool is_visible;

    /* For the checks */
    uint64_t pc;
    uint64_t changed;
    uint64_t concerns;          /* the activities whose set-up it changes */
} SyncEntry;

/* No read has this. */
#define ENCODING_INDIRECT UINT32_MAX
#define DUE_AT_EVENT UINT64_MAX

/* Arrays with a word for each word of ProfileCore.live */
typedef enum SyncCopy {
    COPY_SYNCHRONISED,          /* for the checks: at the last event */
    COPY_VISIBLE,               /* as reads see the registers */
    COPY_UNKNOWN,               /* see unknown.h for these two */
    COPY_ASSUMED,
    COPY_COUNT,
} SyncCopy;

typedef struct ProfileSync {
    uint64_t *copy[COPY_COUNT];
    uint64_t visible_at;
    uint16_t polls;                 /* reads since the event, or a catch-up */
    uint8_t count;
    SyncEntry entry[MAX_UNSYNCHRONISED];
    bool came_in_stream;
} ProfileSync;

static inline uint64_t sync_apply(const SyncEntry *entry, uint64_t value)
{
    return (value & ~entry->clear) | entry->set;
}

static inline unsigned word_number(CPUARMState *env, const uint64_t *word)
{
    return word - profile_core(env)->live;
}

/* For a CPU with @words words of registers. sync_free() also takes NULL. */
ProfileSync *sync_new(unsigned words);
void sync_free(ProfileSync *sync);

/* Change a word of the registers in effect. */
void sync_store(CPUARMState *env, uint64_t *word, uint64_t value);

/* The others need ProfileCore.sync. */

/* Where @copy holds what is at @live in the registers in effect */
static inline void *sync_in_copy(CPUARMState *env, SyncCopy copy,
                                 const void *live)
{
    return profile_core(env)->sync->copy[copy] + word_number(env, live);
}

/*
 * The checks go by the registers as written: with every write that is on its
 * way, and with assumed values in the UNKNOWN bits. No draw changes those.
 */
uint64_t sync_as_written(CPUARMState *env, unsigned word);

typedef struct SyncSupposition {
    CPUARMState *env;
    uint64_t *live;
} SyncSupposition;

/* These two return what sync_end_supposition() puts back. */
SyncSupposition sync_suppose(CPUARMState *env);
SyncSupposition sync_suppose_written(CPUARMState *env);
void sync_end_supposition(SyncSupposition *supposition);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SyncSupposition, sync_end_supposition)

/* Changes to the registers in effect are undone at the end of the scope. */
#define SYNC_SUPPOSE(env) \
    g_auto(SyncSupposition) supposition_ G_GNUC_UNUSED = sync_suppose(env)

/* The registers are as written to the end of the scope. */
#define SYNC_SUPPOSE_WRITTEN(env)                                           \
    g_auto(SyncSupposition) supposition_ G_GNUC_UNUSED =                    \
        sync_suppose_written(env)

/* What the units would be doing here, under the registers in effect */
void sync_preview(CPUARMState *env, ProfilePlan *plan);

/* Whether @entry, which is about to be added, must land after @earlier */
bool sync_is_ordered_after(const ProfileSync *sync, const SyncEntry *entry,
                      const SyncEntry *earlier);

/* Chooses when it lands. Call sync_make_room() before making @entry. */
void sync_make_room(CPUARMState *env);
void sync_add(CPUARMState *env, SyncEntry entry);

void sync_complete_due(CPUARMState *env, uint64_t time);
void sync_complete_word(CPUARMState *env, unsigned word);
void sync_plan(CPUARMState *env, ProfilePlan *plan);

/* What an MRS of @encoding sees */
uint64_t sync_visible_value(CPUARMState *env, unsigned word, uint32_t encoding);
void sync_make_visible(CPUARMState *env);

/* All has landed, and nothing is to be remembered as unsynchronised. */
void sync_forget(CPUARMState *env);

#endif
