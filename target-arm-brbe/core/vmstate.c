/*
 * The migration of the strict machine: its choices, and writes on their way
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "clock.h"
#include "sync.h"
#include "vmstate.h"

bool profile_strict_needed(void *opaque)
{
    return profile_is_strict(&ARM_CPU(opaque)->env);
}

bool profile_is_version_1(void *opaque, int version_id)
{
    return version_id == 1;
}

bool profile_is_version_2(void *opaque, int version_id)
{
    return version_id == 2;
}

typedef struct SavedStrict {
    ARMCPU *parent;
    uint64_t random;
} SavedStrict;

static int strict_pre_save(void *opaque)
{
    SavedStrict *saved = opaque;

    saved->random = saved->parent->profile->strict_random;
    return 0;
}

static int strict_post_load(void *opaque, int version_id)
{
    SavedStrict *saved = opaque;

    saved->parent->profile->strict_random = saved->random;
    return 0;
}

static const VMStateDescription vmstate_random = {
    .name = "cpu/profile/strict/random",
    .pre_save = strict_pre_save,
    .post_load = strict_post_load,
    .fields = (const VMStateField[]) {
        VMSTATE_UINT64(random, SavedStrict),
        VMSTATE_END_OF_LIST()
    },
};

const VMStateDescription vmstate_strict =
    STRICT_SUBSECTION("cpu/profile/strict", SavedStrict, vmstate_random);

typedef struct SavedSync {
    ARMCPU *parent;
    ProfileSync sync;           /* with times counted from the present */
    uint64_t mdcr_el2, mdcr_el3;
} SavedSync;

static int sync_pre_save(void *opaque)
{
    SavedSync *saved = opaque;
    ProfileCore *core = saved->parent->profile;
    uint64_t now = clock_now(&saved->parent->env);

    saved->sync = *core->sync;
    saved->sync.shown_at -= now;
    for (unsigned i = 0; i < saved->sync.count; i++) {
        uint64_t *due = &saved->sync.entry[i].due;

        *due = *due == DUE_AT_EVENT ? *due : MAX(*due, now) - now;
    }
    saved->mdcr_el2 = core->live.mdcr_el2;
    saved->mdcr_el3 = core->live.mdcr_el3;
    return 0;
}

static int sync_pre_load(void *opaque)
{
    SavedSync *saved = opaque;

    memset(&saved->sync, 0, sizeof(saved->sync));
    return 0;
}

/* The clock starts from 0. The units trust no bit of their registers. */
static bool sync_post_load(void *opaque, int version_id, Error **errp)
{
    SavedSync *saved = opaque;
    ProfileCore *core = saved->parent->profile;

    for (unsigned i = 0; i < saved->sync.count; i++) {
        SyncEntry *entry = &saved->sync.entry[i];

        if (entry->word >= REGISTER_WORDS) {
            error_setg(errp, "unsynchronised write %u is out of range", i);
            return false;
        }
        entry->name[WRITE_NAME_SIZE - 1] = '\0';
        g_strcanon(entry->name, G_CSET_A_2_Z G_CSET_DIGITS " ._", '?');
    }
    /* Only one end may be checking. */
    if (core->sync) {
        *core->sync = saved->sync;
        core->sync->came_in_stream = true;
        core->live.mdcr_el2 = saved->mdcr_el2;
        core->live.mdcr_el3 = saved->mdcr_el3;
    }
    return true;
}

static const VMStateDescription vmstate_entry = {
    .name = "cpu/profile/sync/entry",
    .fields = (const VMStateField[]) {
        VMSTATE_BUFFER_UNSAFE(name, SyncEntry, 0, WRITE_NAME_SIZE),
        VMSTATE_UINT8(word, SyncEntry),
        VMSTATE_UINT64(clear, SyncEntry),
        VMSTATE_UINT64(set, SyncEntry),
        VMSTATE_UINT32(encoding, SyncEntry),
        VMSTATE_UINT64(due, SyncEntry),
        VMSTATE_BOOL(landed, SyncEntry),
        VMSTATE_BOOL(shown, SyncEntry),
        VMSTATE_UINT64(pc, SyncEntry),
        VMSTATE_UINT64(changed, SyncEntry),
        VMSTATE_UINT64(concerns, SyncEntry),
        VMSTATE_END_OF_LIST()
    },
};

static bool entries_fit(void *opaque, int version_id)
{
    return ((SavedSync *)opaque)->sync.count <= MAX_UNSYNCHRONISED;
}

static const VMStateDescription vmstate_writes = {
    .name = "cpu/profile/sync/writes",
    .version_id = 2,
    .pre_save = sync_pre_save,
    .pre_load = sync_pre_load,
    .post_load_errp = sync_post_load,
    .fields = (const VMStateField[]) {
        VMSTATE_UINT64(mdcr_el2, SavedSync),
        VMSTATE_UINT64(mdcr_el3, SavedSync),
        VMSTATE_UINT64_ARRAY(sync.synchronised.word, SavedSync, REGISTER_WORDS),
        VMSTATE_UINT64_ARRAY(sync.shown.word, SavedSync, REGISTER_WORDS),
        VMSTATE_UINT64(sync.shown_at, SavedSync),
        VMSTATE_UINT8(sync.count, SavedSync),
        VMSTATE_VALIDATE("the number of unsynchronised writes", entries_fit),
        VMSTATE_STRUCT_VARRAY_UINT8(sync.entry, SavedSync, sync.count, 0,
                                    vmstate_entry, SyncEntry),
        VMSTATE_UINT16_V(sync.polls, SavedSync, 2),
        VMSTATE_UINT64_ARRAY_V(sync.unknown.word, SavedSync, REGISTER_WORDS, 2),
        VMSTATE_UINT64_ARRAY_V(sync.assumed.word, SavedSync, REGISTER_WORDS, 2),
        VMSTATE_END_OF_LIST()
    },
};

static bool sync_needed(void *opaque)
{
    return ARM_CPU(opaque)->profile->sync;
}

const VMStateDescription vmstate_sync =
    SUBSECTION_V2("cpu/profile/sync", sync_needed, SavedSync, vmstate_writes);
