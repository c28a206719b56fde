/*
 * The shapes of the TBs that have run, and where their counters are
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include <zlib.h>
#include "qemu/lockable.h"
#include "blocks.h"
#include "budget.h"

/* What a counter costs the budget, since several CPUs may touch their copies */
#define COUNTER_COST (4 * sizeof(uint64_t))
/* Block 0's: one for all counts, and one for all cached arcs */
#define SPARE_COUNTERS 2

static QemuMutex lock;
static GPtrArray *blocks;
static GHashTable *by_shape;
static size_t counters_in_use = SPARE_COUNTERS;

static size_t steps_size(const Block *block)
{
    return block->length * sizeof(BlockStep);
}

static size_t exits_size(const Block *block)
{
    return block->exit_count * sizeof(BlockExit);
}

static guint block_hash(gconstpointer key)
{
    const Block *block = key;

    return crc32(block->page, (uint8_t *)block->steps, steps_size(block));
}

static gboolean block_equal(gconstpointer first, gconstpointer second)
{
    const Block *a = first, *b = second;

    return a->page == b->page && a->length == b->length &&
           a->exit_count == b->exit_count &&
           !memcmp(a->steps, b->steps, steps_size(a)) &&
           !memcmp(a->exits, b->exits, exits_size(a));
}

void blocks_start(void)
{
    qemu_mutex_init(&lock);
    blocks = g_ptr_array_new();
    g_ptr_array_add(blocks, g_new0(Block, 1));
    by_shape = g_hash_table_new(block_hash, block_equal);
}

size_t blocks_most_counters(size_t bytes)
{
    return SPARE_COUNTERS + bytes / COUNTER_COST;
}

const Block *blocks_find(const Block *shape)
{
    size_t size = sizeof(Block) + steps_size(shape) + exits_size(shape);
    Block *block;

    QEMU_LOCK_GUARD(&lock);
    block = g_hash_table_lookup(by_shape, shape);
    if (block || !budget_take(size + (1 + shape->exit_count) * COUNTER_COST)) {
        return block ?: blocks->pdata[0];
    }
    block = g_malloc(size);
    *block = *shape;
    block->number = blocks->len;
    block->first_counter = counters_in_use;
    block->steps = memcpy(block + 1, shape->steps, steps_size(shape));
    block->exits = memcpy(block->steps + shape->length, shape->exits,
                          exits_size(shape));
    counters_in_use += 1 + shape->exit_count;
    g_ptr_array_add(blocks, block);
    g_hash_table_add(by_shape, block);
    return block;
}

size_t blocks_counters_in_use(void)
{
    QEMU_LOCK_GUARD(&lock);
    return counters_in_use;
}

GPtrArray *blocks_list(void)
{
    QEMU_LOCK_GUARD(&lock);
    return g_ptr_array_copy(blocks, NULL, NULL);
}
