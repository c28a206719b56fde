/*
 * The migration of writes that await an ISB, and of UNKNOWN bits
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * The stream numbers the words of all registers in one run, and starts with a
 * list of the blocks in that run. The loader finds each block by its name, so
 * units may come, go, change places and grow from one release to the next.
 */

#include "qemu/osdep.h"
#include "qemu/cutils.h"
#include "vmstate.h"
#include "core/clock.h"
#include "core/sync.h"
#include "core/vmstate.h"

#define MAX_BLOCKS 32
#define BLOCK_NAME_SIZE 16
#define NO_WORD UINT16_MAX

/* A run of @words words of the block @name, from its word @first on */
typedef struct SavedBlock {
    char name[BLOCK_NAME_SIZE];
    uint16_t first, words;
} SavedBlock;

/* Versions 1 and 2 have no list of blocks, and always this layout. */
static const SavedBlock fixed_blocks[] = {
    { CONTROLS_NAME, 0, 2 }, { "brbe", 0, 6 }, { "spe", 0, 16 },
    { "pmu", 0, 83 }, { CONTROLS_NAME, 2, 5 },
};

typedef struct SavedEntry {
    SyncEntry write;            /* "due" counts from the present */
    uint8_t narrow_word;        /* in versions 1 and 2, for write.word */
} SavedEntry;

typedef struct SavedSync {
    ARMCPU *parent;
    uint8_t blocks;
    SavedBlock block[MAX_BLOCKS];
    uint16_t words;
    uint64_t mdcr_el2, mdcr_el3;
    uint64_t copy[COPY_COUNT][MAX_REGISTER_WORDS];
    uint64_t visible_at;          /* counted from the present */
    uint16_t polls;
    uint8_t count;
    SavedEntry entry[MAX_UNSYNCHRONISED];
} SavedSync;

/* Fill @block with this CPU's blocks, in their order; returns how many. */
static unsigned list_blocks(CPUARMState *env, SavedBlock *block)
{
    unsigned count = 0;

    block[count++] = (SavedBlock) {
        CONTROLS_NAME, 0, sizeof(ProfileControls) / sizeof(uint64_t),
    };
    FOR_EACH_UNIT(unit, env) {
        if ((*unit)->registers_size) {
            block[count] = (SavedBlock) {
                .words = (*unit)->registers_size / sizeof(uint64_t),
            };
            pstrcpy(block[count++].name, BLOCK_NAME_SIZE,
                    (*unit)->registers_name);
        }
    }
    return count;
}

QEMU_BUILD_BUG_ON(PROP_COUNT >= MAX_BLOCKS);

static int sync_pre_save(void *opaque)
{
    SavedSync *saved = opaque;
    CPUARMState *env = &saved->parent->env;
    const ProfileCore *core = profile_core(env);
    const ProfileSync *sync = core->sync;
    uint64_t now = clock_now(env);

    saved->blocks = list_blocks(env, saved->block);
    saved->words = core->register_words;
    saved->mdcr_el2 = core->controls->mdcr_el2;
    saved->mdcr_el3 = core->controls->mdcr_el3;
    for (int i = 0; i < COPY_COUNT; i++) {
        memcpy(saved->copy[i], sync->copy[i], profile_registers_size(env));
    }
    saved->visible_at = sync->visible_at - now;
    saved->polls = sync->polls;
    saved->count = sync->count;
    for (unsigned i = 0; i < sync->count; i++) {
        SyncEntry *write = &saved->entry[i].write;

        *write = sync->entry[i];
        if (write->due != DUE_AT_CSE) {
            write->due = MAX(write->due, now) - now;
        }
    }
    return 0;
}

static int sync_pre_load(void *opaque)
{
    SavedSync *saved = opaque;

    memset(&saved->blocks, 0, sizeof(*saved) - offsetof(SavedSync, blocks));
    saved->blocks = ARRAY_SIZE(fixed_blocks);
    for (unsigned i = 0; i < saved->blocks; i++) {
        saved->block[i] = fixed_blocks[i];
        saved->words += fixed_blocks[i].words;
    }
    return 0;
}

/* This CPU's number for word @word of the block @name, or NO_WORD */
static unsigned find_word(CPUARMState *env, const char *name, unsigned word)
{
    SavedBlock block[MAX_BLOCKS];
    unsigned count = list_blocks(env, block);

    for (unsigned i = 0, base = 0; i < count; base += block[i++].words) {
        if (strncmp(name, block[i].name, BLOCK_NAME_SIZE) == 0) {
            return word < block[i].words ? base + word : NO_WORD;
        }
    }
    return NO_WORD;
}

/* This CPU's number for the stream's word @number, or NO_WORD */
static unsigned translate_word(const SavedSync *saved, unsigned number)
{
    for (unsigned i = 0; i < saved->blocks; i++) {
        const SavedBlock *block = &saved->block[i];

        if (number < block->words) {
            return find_word(&saved->parent->env, block->name,
                             block->first + number);
        }
        number -= block->words;
    }
    return NO_WORD;
}

/*
 * A word that the stream lacks is 0 and known. A word that this CPU lacks, such
 * as an old version's padding, is skipped.
 */
static void load_copies(const SavedSync *saved, ProfileSync *sync)
{
    for (int i = 0; i < COPY_COUNT; i++) {
        memset(sync->copy[i], 0, profile_registers_size(&saved->parent->env));
    }
    for (unsigned number = 0; number < saved->words; number++) {
        unsigned word = translate_word(saved, number);

        for (int i = 0; word != NO_WORD && i < COPY_COUNT; i++) {
            sync->copy[i][word] = saved->copy[i][number];
        }
    }
}

/*
 * The clock restarts from 0, so times that count from the present load as they
 * are. Register values need no check, since the units trust no bit of them.
 */
static bool sync_post_load(void *opaque, int version_id, Error **errp)
{
    SavedSync *saved = opaque;
    ProfileCore *core = saved->parent->profile;
    ProfileSync *sync = core->sync;

    for (unsigned i = 0; i < saved->count; i++) {
        SavedEntry *entry = &saved->entry[i];
        SyncEntry *write = &entry->write;

        write->word = translate_word(saved, version_id < 3 ?
                                     entry->narrow_word : write->word);
        if (write->word == NO_WORD) {
            error_setg(errp, "unsynchronised write %u is out of range", i);
            return false;
        }
        write->name[WRITE_NAME_SIZE - 1] = '\0';
        g_strcanon(write->name, G_CSET_A_2_Z G_CSET_DIGITS " ._", '?');
    }
    /* profile-check may be on at only one end of a migration. */
    if (!sync) {
        return true;
    }
    load_copies(saved, sync);
    sync->visible_at = saved->visible_at;
    sync->polls = saved->polls;
    sync->count = saved->count;
    for (unsigned i = 0; i < saved->count; i++) {
        sync->entry[i] = saved->entry[i].write;
    }
    sync->came_in_stream = true;
    core->controls->mdcr_el2 = saved->mdcr_el2;
    core->controls->mdcr_el3 = saved->mdcr_el3;
    return true;
}

static const VMStateDescription vmstate_block = {
    .name = "cpu/profile/sync/block",
    .fields = (const VMStateField[]) {
        VMSTATE_BUFFER_UNSAFE(name, SavedBlock, 0, BLOCK_NAME_SIZE),
        VMSTATE_UINT16(first, SavedBlock),
        VMSTATE_UINT16(words, SavedBlock),
        VMSTATE_END_OF_LIST()
    },
};

/* QEMU does not tell the fields of an array's element the stream's version. */
#define ENTRY_DESCRIPTION(word_field) {                                     \
    .name = "cpu/profile/sync/entry",                                       \
    .fields = (const VMStateField[]) {                                      \
        VMSTATE_BUFFER_UNSAFE(write.name, SavedEntry, 0, WRITE_NAME_SIZE),  \
        word_field,                                                         \
        VMSTATE_UINT64(write.clear, SavedEntry),                            \
        VMSTATE_UINT64(write.set, SavedEntry),                              \
        VMSTATE_UINT32(write.encoding, SavedEntry),                         \
        VMSTATE_UINT64(write.due, SavedEntry),                              \
        VMSTATE_BOOL(write.in_effect, SavedEntry),                          \
        VMSTATE_BOOL(write.is_visible, SavedEntry),                         \
        VMSTATE_UINT64(write.pc, SavedEntry),                               \
        VMSTATE_UINT64(write.changed, SavedEntry),                          \
        VMSTATE_UINT64(write.concerns, SavedEntry),                         \
        VMSTATE_END_OF_LIST()                                               \
    },                                                                      \
}

static const VMStateDescription vmstate_narrow_entry =
    ENTRY_DESCRIPTION(VMSTATE_UINT8(narrow_word, SavedEntry));
static const VMStateDescription vmstate_entry =
    ENTRY_DESCRIPTION(VMSTATE_UINT16(write.word, SavedEntry));

static bool blocks_fit(void *opaque, int version_id)
{
    const SavedSync *saved = opaque;

    return saved->blocks <= MAX_BLOCKS && saved->words <= MAX_REGISTER_WORDS;
}

static bool entries_fit(void *opaque, int version_id)
{
    return ((SavedSync *)opaque)->count <= MAX_UNSYNCHRONISED;
}

static bool is_before_version_3(void *opaque, int version_id)
{
    return version_id < 3;
}

#define VMSTATE_COPY(which, version)                                        \
    VMSTATE_VARRAY_UINT16_UNSAFE(copy[which], SavedSync, words, version,    \
                                 vmstate_info_uint64, uint64_t)

/* VMSTATE_STRUCT_VARRAY_UINT8(), in the versions that pass @test */
#define VMSTATE_ARRAY_IF(test, array, length, description) {                \
    .name = #array, .field_exists = (test), .vmsd = &(description),         \
    .offset = offsetof(SavedSync, array),                                   \
    .num_indirect = vmstate_field_offset(SavedSync, length),                \
    .size = sizeof(*((SavedSync *)NULL)->array),                            \
    .flags = VMS_STRUCT | VMS_VARRAY_UINT8,                                 \
}

static const VMStateDescription vmstate_writes = {
    .name = "cpu/profile/sync/writes",
    .version_id = 3,
    .pre_save = sync_pre_save,
    .pre_load = sync_pre_load,
    .post_load_errp = sync_post_load,
    .fields = (const VMStateField[]) {
        VMSTATE_UINT8_V(blocks, SavedSync, 3),
        VMSTATE_UINT16_V(words, SavedSync, 3),
        VMSTATE_VALIDATE("the number of registers", blocks_fit),
        VMSTATE_ARRAY_IF(profile_is_version_3, block, blocks, vmstate_block),
        VMSTATE_UINT64(mdcr_el2, SavedSync),
        VMSTATE_UINT64(mdcr_el3, SavedSync),
        VMSTATE_COPY(COPY_SYNCHRONISED, 0),
        VMSTATE_COPY(COPY_VISIBLE, 0),
        VMSTATE_UINT64(visible_at, SavedSync),
        VMSTATE_UINT8(count, SavedSync),
        VMSTATE_VALIDATE("the number of unsynchronised writes", entries_fit),
        VMSTATE_ARRAY_IF(is_before_version_3, entry, count,
                         vmstate_narrow_entry),
        VMSTATE_ARRAY_IF(profile_is_version_3, entry, count, vmstate_entry),
        VMSTATE_UINT16_V(polls, SavedSync, 2),
        VMSTATE_COPY(COPY_UNKNOWN, 2),
        VMSTATE_COPY(COPY_ASSUMED, 2),
        VMSTATE_END_OF_LIST()
    },
};

static bool sync_needed(void *opaque)
{
    return ARM_CPU(opaque)->profile->sync;
}

const VMStateDescription vmstate_sync = {
    .name = "cpu/profile/sync",
    .version_id = 3,
    .minimum_version_id = 1,
    .needed = sync_needed,
    .fields = (const VMStateField[]) {
        VMSTATE_TMP_IN_VERSION(1, SavedSync, vmstate_writes),
        VMSTATE_TMP_IN_VERSION(2, SavedSync, vmstate_writes),
        VMSTATE_TMP_IN_VERSION(3, SavedSync, vmstate_writes),
        VMSTATE_END_OF_LIST()
    },
};
