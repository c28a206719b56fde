/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Builds and reads translation tables (D8.2, D8.3). */
#include "tables.h"

#define INNER_SHAREABLE BITS(3, 8)

int natural_start_level(const Format *format)
{
    int level = LAST_LEVEL;

    while (level_shift(format, level - 1) < format->input_bits) {
        level--;
    }
    return level;
}

int top_leaf_level(const Format *format)
{
    int level = (format->page_shift == 14 ? 2 : 1) - format->ds;

    return level < format->start_level ? format->start_level : level;
}

/* Table D8-104 */
unsigned contiguous_entries(const Format *format, int level)
{
    if (format->page_shift == 12) {
        return level >= 1 ? 16 : 1;
    }
    if (format->page_shift == 14 && level == LAST_LEVEL) {
        return 128;
    }
    return level >= 2 ? 32 : 1;
}

static uint64_t encode_output(const Format *format, uint64_t output)
{
    if (format->ds) {
        return output % BIT(50) | BITS(output >> 50, 8);
    }
    return output % BIT(48) | BITS(output >> 48, 12) | INNER_SHAREABLE;
}

static uint64_t decode_output(const Format *format, uint64_t descriptor)
{
    uint64_t low = align_down(descriptor, BIT(format->page_shift));

    if (format->ds) {
        return low % BIT(50) | BITS(descriptor >> 8 & 3, 50);
    }
    return low % BIT(48) |
           (format->page_shift == 16 ? BITS(descriptor >> 12 & 15, 48) : 0);
}

void *pool_pointer(const Pool *pool, uint64_t address)
{
    if (pool->stage2) {
        address = leaf_output(pool->stage2,
                              tree_find(pool->stage2, address, LAST_LEVEL),
                              address);
    }
    return (void *)address;
}

uint64_t pool_allocate(Pool *pool, uint64_t size)
{
    uint64_t first = align_down(pool->base + pool->used + size - 1, size);

    pool->used = first + size - pool->base;
    if (pool->used > POOL_SIZE) {
        bail_out("the pool of tables is used up");
    }
    for (uint64_t page = first; page < first + size; page += PAGE_SIZE) {
        if (pool->stage2 &&
            !is_valid(tree_find(pool->stage2, page, LAST_LEVEL))) {
            tree_map(pool->stage2, page, pool->stage2_level,
                     pool->physical + page - pool->base,
                     DESC_S2_NORMAL | S2_READ | S2_WRITE | DESC_AF);
        }
        memset(pool_pointer(pool, page), 0, PAGE_SIZE);
    }
    return first;
}

static uint64_t entries_in_table(const Format *format, int level)
{
    return level == format->start_level ?
           BIT(format->input_bits - level_shift(format, level)) :
           BIT(format->page_shift - 3);
}

void tree_init(Tree *tree, const Format *format, Pool *pool)
{
    uint64_t size = 8 * entries_in_table(format, format->start_level);

    tree->format = format;
    tree->pool = pool;
    tree->root = pool_allocate(pool, size < PAGE_SIZE ? PAGE_SIZE : size);
    tree->first_kept = UINT64_MAX;
    tree->last_kept = 0;
    tree->spot_count = 0;
}

Entry tree_find(const Tree *tree, uint64_t address, int level)
{
    const Format *format = tree->format;
    Entry entry = { .level = format->start_level };
    uint64_t table = tree->root;

    for (;; entry.level++) {
        uint64_t index = (address >> level_shift(format, entry.level)) &
                         (entries_in_table(format, entry.level) - 1);

        entry.slot = pool_pointer(tree->pool, table + 8 * index);
        if (entry.level == level || !is_table(entry)) {
            return entry;
        }
        table = decode_output(format, *entry.slot);
    }
}

uint64_t leaf_output(const Tree *tree, Entry leaf, uint64_t address)
{
    uint64_t size = level_size(tree->format, leaf.level);

    return align_down(decode_output(tree->format, *leaf.slot), size) |
           (address & (size - 1));
}

unsigned group_size(const Tree *tree, Entry entry)
{
    return *entry.slot & DESC_CONTIGUOUS ?
           contiguous_entries(tree->format, entry.level) : 1;
}

uint64_t *group_start(const Tree *tree, Entry entry)
{
    return (uint64_t *)align_down((uint64_t)entry.slot,
                                  8 * group_size(tree, entry));
}

/* The other CPU may be walking the tables. */
static void publish(uint64_t *slot, uint64_t descriptor)
{
    __atomic_store_n(slot, descriptor, __ATOMIC_RELEASE);
}

void tree_map(Tree *tree, uint64_t address, int level, uint64_t output,
              uint64_t attributes)
{
    const Format *format = tree->format;
    uint64_t size = level_size(format, level);
    unsigned count = attributes & DESC_CONTIGUOUS ?
                     contiguous_entries(format, level) : 1;
    Entry entry;

    address = align_down(address, count * size);
    output = align_down(output, count * size);
    while ((entry = tree_find(tree, address, level)).level < level) {
        publish(entry.slot, DESC_VALID | DESC_NOT_BLOCK |
                pool_allocate(tree->pool, BIT(format->page_shift)));
    }
    attributes |= DESC_VALID | (level == LAST_LEVEL ? DESC_NOT_BLOCK : 0);
    for (unsigned i = 0; i < count; i++) {
        publish(entry.slot + i,
                encode_output(format, output + i * size) | attributes);
    }
    asm volatile("dsb sy; isb" : : : "memory");
}
