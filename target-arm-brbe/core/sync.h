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
    uint8_t word;
    uint64_t clear, set;
    uint32_t encoding;          /* of the reads that see it at once */
    uint64_t due;               /* on the clock */
    bool landed;
    bool shown;

    /* For the checks */
    uint64_t pc;
    uint64_t changed;
    uint64_t concerns;          /* the activities whose set-up it changes */
} SyncEntry;

/* No read has this. */
#define ENCODING_INDIRECT UINT32_MAX
#define DUE_AT_EVENT UINT64_MAX

typedef struct ProfileSync {
    ProfileRegisters synchronised;  /* for the checks: at the last event */
    ProfileRegisters unknown, assumed;  /* see unknown.h */
    ProfileRegisters shown;         /* as reads see them */
    uint64_t shown_at;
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
    return word - profile_core(env)->live.word;
}

/* Change a word of the registers in effect. */
void sync_store(CPUARMState *env, uint64_t *word, uint64_t value);

/* The others need ProfileCore.sync. */

/*
 * The checks go by the registers as written: with every write that is on its
 * way, and with assumed values in the UNKNOWN bits. No draw changes those.
 */
uint64_t sync_as_written(CPUARMState *env, unsigned word);

typedef struct SyncSupposition {
    CPUARMState *env;
    ProfileRegisters live;
} SyncSupposition;

/* Returns what to put back. */
SyncSupposition sync_suppose_written(CPUARMState *env);

static inline void sync_end_supposition(SyncSupposition *supposition)
{
    profile_core(supposition->env)->live = supposition->live;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SyncSupposition, sync_end_supposition)

/* Changes to the registers in effect are undone at the end of the scope. */
#define SYNC_SUPPOSE(env)                                                   \
    g_auto(SyncSupposition) supposition_ G_GNUC_UNUSED =                    \
        { (env), profile_core(env)->live }

/* The registers are as written to the end of the scope. */
#define SYNC_SUPPOSE_WRITTEN(env)                                           \
    g_auto(SyncSupposition) supposition_ G_GNUC_UNUSED =                    \
        sync_suppose_written(env)

/* What the units would be doing here, under the registers in effect */
void sync_foresee(CPUARMState *env, ProfilePlan *plan);

/* Whether @entry, which is about to be added, must land after @earlier */
bool sync_lands_after(const ProfileSync *sync, const SyncEntry *entry,
                      const SyncEntry *earlier);

/* Chooses when it lands. Call sync_make_room() before making @entry. */
void sync_make_room(CPUARMState *env);
void sync_add(CPUARMState *env, SyncEntry entry);

void sync_land_due(CPUARMState *env, uint64_t time);
void sync_land_word(CPUARMState *env, unsigned word);
void sync_plan(CPUARMState *env, ProfilePlan *plan);

/* What an MRS of @encoding sees */
uint64_t sync_shown(CPUARMState *env, unsigned word, uint32_t encoding);
void sync_show(CPUARMState *env);

/* All has landed, and nothing is to be remembered as unsynchronised. */
void sync_forget(CPUARMState *env);

#endif
