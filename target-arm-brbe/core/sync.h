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
    char name[WRITE_NAME_SIZE]; /* a register, or with a space an instruction */
    uint16_t word;              /* an index into ProfileCore.live */
    uint64_t clear, set;
    uint32_t encoding;          /* reads by this see the write at once */
    uint64_t due;               /* the clock when the write takes effect */
    bool in_effect;
    bool is_visible;            /* COPY_VISIBLE includes the write */

    /* For the checks */
    uint64_t pc;
    uint64_t changed;           /* the bits that the write may have changed */
    uint64_t concerns;          /* the activities that the write reconfigures */
} SyncEntry;

/* An encoding that matches no read */
#define ENCODING_INDIRECT UINT32_MAX
/* The due time of a write that waits for the next ISB or exception */
#define DUE_AT_CSE UINT64_MAX

/* Arrays with a word for each word of ProfileCore.live */
typedef enum SyncCopy {
    COPY_SYNCHRONISED,          /* for checks: at the last ISB or exception */
    COPY_VISIBLE,               /* as reads see the registers */
    COPY_UNKNOWN,               /* the bits that are UNKNOWN (unknown.h) */
    COPY_ASSUMED,               /* what the checks take those bits to be */
    COPY_COUNT,
} SyncCopy;

/* The list of unsynchronised writes, oldest first, and the registers' copies */
typedef struct ProfileSync {
    uint64_t *copy[COPY_COUNT];
    uint64_t visible_at;        /* the clock when COPY_VISIBLE was taken */
    uint16_t polls;             /* reads that count towards MAX_POLLS */
    uint8_t count;
    SyncEntry entry[MAX_UNSYNCHRONISED];
    bool came_in_stream;        /* a migration stream has filled this in */
} ProfileSync;

/* @value after the write @entry */
static inline uint64_t sync_apply(const SyncEntry *entry, uint64_t value)
{
    return (value & ~entry->clear) | entry->set;
}

/* The index of @word, which must point into ProfileCore.live */
static inline unsigned word_number(CPUARMState *env, const uint64_t *word)
{
    return word - profile_core(env)->live;
}

/*
 * Allocate the state for @words words of registers. The caller frees it with
 * sync_free(), which also accepts NULL.
 */
ProfileSync *sync_new(unsigned words);
void sync_free(ProfileSync *sync);

/* Call each unit's before_change(), then set @word of the live registers. */
void sync_store(CPUARMState *env, uint64_t *word, uint64_t value);

/* Call the functions below only if ProfileCore.sync is not NULL. */

/* Where @copy holds what is at @live in the registers in effect */
static inline void *sync_in_copy(CPUARMState *env, SyncCopy copy,
                                 const void *live)
{
    return profile_core(env)->sync->copy[copy] + word_number(env, live);
}

/*
 * Return @word as written, which is what the checks go by: with every waiting
 * write, and with assumed values in the UNKNOWN bits. No random choice changes
 * that value.
 */
uint64_t sync_as_written(CPUARMState *env, unsigned word);

/* A saved copy of the registers in effect, while a check tries other values */
typedef struct SyncSupposition {
    CPUARMState *env;
    uint64_t *live;
} SyncSupposition;

/* Save the registers in effect. The caller must call sync_end_supposition(). */
SyncSupposition sync_suppose(CPUARMState *env);

/* As sync_suppose(), and then set the registers to their values as written. */
SyncSupposition sync_suppose_written(CPUARMState *env);

/* Restore the registers in effect, and free the saved copy. */
void sync_end_supposition(SyncSupposition *supposition);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SyncSupposition, sync_end_supposition)

/* Changes to the registers in effect are undone at the end of the scope. */
#define SYNC_SUPPOSE(env) \
    g_auto(SyncSupposition) supposition_ G_GNUC_UNUSED = sync_suppose(env)

/* The registers are as written to the end of the scope. */
#define SYNC_SUPPOSE_WRITTEN(env)                                           \
    g_auto(SyncSupposition) supposition_ G_GNUC_UNUSED =                    \
        sync_suppose_written(env)

/* Have each unit preview its plan in @plan, from the registers in effect. */
void sync_preview(CPUARMState *env, ProfilePlan *plan);

/* Whether @entry, which is not yet listed, must take effect after @earlier */
bool sync_is_ordered_after(const ProfileSync *sync, const SyncEntry *entry,
                           const SyncEntry *earlier);

/* If the list is full, make all its writes take effect and empty it. */
void sync_make_room(CPUARMState *env);

/*
 * List @entry and choose when it takes effect, which may be now. The caller has
 * called profile_before_write() and sync_make_room().
 */
void sync_add(CPUARMState *env, SyncEntry entry);

/*
 * Make each write that is due by @time take effect; DUE_AT_CSE means all. The
 * writes stay listed. The caller accounts before, and plans afterwards.
 */
void sync_complete_due(CPUARMState *env, uint64_t time);

/* As sync_complete_due(), for every write to @word, whether due or not */
void sync_complete_word(CPUARMState *env, unsigned word);

/*
 * After the units have planned: run their checks if profile-check is on, and
 * add to @plan the tracking of barriers and a limit at the next write that is
 * due.
 */
void sync_plan(CPUARMState *env, ProfilePlan *plan);

/* The value of @word that an MRS by @encoding sees. Needs profile_is_late(). */
uint64_t sync_visible_value(CPUARMState *env, unsigned word, uint32_t encoding);

/* Let reads see the registers in effect, and the units' state, as of now. */
void sync_make_visible(CPUARMState *env);

/*
 * Empty the list, whose writes must all have taken effect, and treat the
 * registers as synchronised and visible.
 */
void sync_finish(CPUARMState *env);

#endif
