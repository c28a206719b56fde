/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Takes and restores the checkpoints from which gdb goes backwards.
 *
 * A checkpoint holds the devices' state, and the pages that were written since
 * the previous checkpoint. Old checkpoints are merged, so that the gaps grow
 * with their age and the memory stays bounded.
 */
#include "qemu/osdep.h"
#include "exec/target_page.h"
#include "exec/translation-block.h"
#include "hw/core/boards.h"
#include "io/channel-buffer.h"
#include "migration/global_state.h"
#include "migration/qemu-file.h"
#include "migration/savevm.h"
#include "qapi/error.h"
#include "qemu/cutils.h"
#include "qemu/rcu.h"
#include "qemu/units.h"
#include "system/ramblock.h"
#include "system/ramlist.h"
#include "system/runstate.h"
#include "checkpoints.h"
#include "clock.h"

#define MAX_CHECKPOINTS 32
/* The limit while the saved pages take more room than the guest's RAM */
#define MIN_CHECKPOINTS 4

typedef struct {
    int64_t tick;
    GBytes *devices;
    GHashTable *pages;      /* from each page in QEMU's memory to its copy */
} Checkpoint;

static Checkpoint checkpoints[MAX_CHECKPOINTS + 1];
static unsigned count;

/*
 * Calls @visit for each page that was written since the last call, or for every
 * page if there is no checkpoint yet.
 */
static void for_each_written(void (*visit)(void *page, void *opaque),
                             void *opaque)
{
    RAMBlock *block;

    RCU_READ_LOCK_GUARD();
    RAMBLOCK_FOREACH(block) {
        g_autofree DirtyBitmapSnapshot *written = NULL;

        if (!qemu_ram_is_migratable(block)) {
            continue;
        }
        written = memory_region_snapshot_and_clear_dirty(
            block->mr, 0, block->used_length, DIRTY_MEMORY_MIGRATION);
        for (size_t at = 0; at < block->used_length; at += TARGET_PAGE_SIZE) {
            if (!count || memory_region_snapshot_get_dirty(block->mr, written,
                                                           at, 1)) {
                visit(block->host + at, opaque);
            }
        }
    }
}

/* A page is all zeros if no checkpoint holds it, or if its copy is NULL. */
static void keep_page(void *page, void *pages)
{
    if (!buffer_is_zero(page, TARGET_PAGE_SIZE)) {
        g_hash_table_insert(pages, page, g_memdup2(page, TARGET_PAGE_SIZE));
    } else if (count) {
        g_hash_table_insert(pages, page, NULL);
    }
}

static void put_page_back(void *page, void *value, void *unused)
{
    ram_addr_t address = qemu_ram_addr_from_host_nofail(page);
    void *copy = NULL;

    for (unsigned i = count; i-- > 0;) {
        if (g_hash_table_lookup_extended(checkpoints[i].pages, page, NULL,
                                         &copy)) {
            break;
        }
    }
    if (copy) {
        memcpy(page, copy, TARGET_PAGE_SIZE);
    } else {
        memset(page, 0, TARGET_PAGE_SIZE);
    }
    tb_invalidate_phys_range(NULL, address, address + TARGET_PAGE_SIZE - 1);
}

static GBytes *save_devices(Error **errp)
{
    QIOChannelBuffer *buffer = qio_channel_buffer_new(1 * MiB);
    g_autoptr(QEMUFile) file = qemu_file_new_output(QIO_CHANNEL(buffer));

    object_unref(buffer);
    global_state_store();
    if (qemu_savevm_state_blocked(errp) || qemu_save_device_state(file, errp)) {
        return NULL;
    }
    qemu_fflush(file);
    return g_bytes_new(buffer->data, buffer->usage);
}

static void load_devices(GBytes *devices)
{
    QIOChannelBuffer *buffer = qio_channel_buffer_new(0);
    g_autoptr(QEMUFile) file = qemu_file_new_input(QIO_CHANNEL(buffer));

    object_unref(buffer);
    buffer->capacity = buffer->usage = g_bytes_get_size(devices);
    buffer->data = g_memdup2(g_bytes_get_data(devices, NULL), buffer->usage);
    qemu_load_device_state(file, &error_fatal);
}

static void forget(Checkpoint *checkpoint)
{
    g_bytes_unref(checkpoint->devices);
    g_hash_table_unref(checkpoint->pages);
}

static gboolean move_unless_newer(void *page, void *copy, void *later_pages)
{
    if (g_hash_table_contains(later_pages, page)) {
        return false;
    }
    g_hash_table_insert(later_pages, page, copy);
    return true;
}

/* Returns the gap that dropping a checkpoint would leave, over its age. */
static double loss_without(unsigned index)
{
    return (double)(checkpoints[index + 1].tick - checkpoints[index - 1].tick) /
           (turns_ticks() - checkpoints[index].tick + 1);
}

static void merge_one(void)
{
    unsigned least = 1;

    for (unsigned i = 2; i < count - 1; i++) {
        least = loss_without(i) < loss_without(least) ? i : least;
    }
    g_hash_table_foreach_steal(checkpoints[least].pages, move_unless_newer,
                               checkpoints[least + 1].pages);
    forget(&checkpoints[least]);
    memmove(&checkpoints[least], &checkpoints[least + 1],
            (--count - least) * sizeof(Checkpoint));
}

static bool are_too_many(void)
{
    uint64_t pages = 0;

    for (unsigned i = 0; i < count; i++) {
        pages += g_hash_table_size(checkpoints[i].pages);
    }
    return count > (pages * TARGET_PAGE_SIZE > current_machine->ram_size ?
                    MIN_CHECKPOINTS : MAX_CHECKPOINTS);
}

bool checkpoint_take(Error **errp)
{
    Checkpoint checkpoint = { .tick = turns_ticks() };

    if (!memory_global_dirty_log_start(GLOBAL_DIRTY_MIGRATION, errp)) {
        return false;
    }
    checkpoint.devices = save_devices(errp);
    if (!checkpoint.devices) {
        return false;
    }
    checkpoint.pages = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for_each_written(keep_page, checkpoint.pages);
    checkpoints[count++] = checkpoint;
    while (are_too_many()) {
        merge_one();
    }
    return true;
}

int64_t checkpoint_first_tick(void)
{
    return count ? checkpoints[0].tick : INT64_MAX;
}

static void add_to_set(void *page, void *set)
{
    g_hash_table_add(set, page);
}

static void add_key_to_set(void *page, void *copy, void *set)
{
    g_hash_table_add(set, page);
}

void checkpoint_restore(int64_t tick)
{
    g_autoptr(GHashTable) changed = g_hash_table_new(NULL, NULL);

    while (count > 1 && checkpoints[count - 1].tick > tick) {
        g_hash_table_foreach(checkpoints[--count].pages, add_key_to_set,
                             changed);
        forget(&checkpoints[count]);
    }
    /* Reset first: a device's saved state omits what has its reset value. */
    qemu_system_reset(SHUTDOWN_CAUSE_SNAPSHOT_LOAD);
    for_each_written(add_to_set, changed);
    g_hash_table_foreach(changed, put_page_back, NULL);
    load_devices(checkpoints[count - 1].devices);
}
