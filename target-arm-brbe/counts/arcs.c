/*
 * One CPU's table of the counts that have no counter in a block
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/xxhash.h"
#include "arcs.h"
#include "budget.h"

/* An arc, with its share of the two hash tables */
#define ARC_COST (2 * sizeof(Arc))
#define CACHE_SIZE (sizeof(Arc *) << ARC_CACHE_BITS)

static guint arc_hash(gconstpointer arc)
{
    return qemu_xxhash2(((const Arc *)arc)->key);
}

size_t arcs_most_memory(size_t bytes)
{
    return CACHE_SIZE + bytes;
}

void arcs_init(ArcTable *table, void *memory)
{
    QEMU_BUILD_BUG_ON(offsetof(Arc, key) != 0 || sizeof(Arc) != 64);
    table->arcs = g_hash_table_new(arc_hash, g_int64_equal);
    table->open_frames = g_hash_table_new(NULL, NULL);
    table->cache = memory;
    table->next_arc = memory + CACHE_SIZE;
    table->spare.open_frames = &table->spare_frames;
}

static uint32_t *open_frames_of(ArcTable *table, uint32_t site)
{
    gpointer key = GUINT_TO_POINTER(site);

    if (!g_hash_table_contains(table->open_frames, key)) {
        if (QEMU_PTR_IS_ALIGNED(table->next_open_frames, sizeof(Arc))) {
            table->next_open_frames = (uint32_t *)table->next_arc++;
        }
        g_hash_table_insert(table->open_frames, key, table->next_open_frames++);
    }
    return g_hash_table_lookup(table->open_frames, key);
}

Arc *arcs_find_slowly(ArcTable *table, uint64_t key)
{
    Arc wanted = { .key = key };
    Arc *arc = g_hash_table_lookup(table->arcs, &wanted);

    if (!arc && budget_take(ARC_COST)) {
        wanted.open_frames = open_frames_of(table, arc_key_target(key));
        arc = table->next_arc++;
        *arc = wanted;
        g_hash_table_add(table->arcs, arc);
    }
    return arc ?: &table->spare;
}

static void clear_arc(gpointer key, gpointer value, gpointer unused)
{
    Arc *arc = key;

    arc->count = arc->instructions = arc->stalls = arc->returns = 0;
}

void arcs_clear(ArcTable *table)
{
    g_hash_table_foreach(table->arcs, clear_arc, NULL);
}

static void append_arc(gpointer key, gpointer value, gpointer records)
{
    const Arc *arc = key;
    CountsRecord record = {
        .kind = arc_key_kind(arc->key),
        .source = arc_key_source(arc->key), .target = arc_key_target(arc->key),
        .count = arc->count,
        .instructions = arc->instructions, .stalls = arc->stalls,
    };
    CountsRecord returns = {
        .kind = COUNTS_RETURN,
        .source = arc->return_site, .target = record.source + 1,
        .count = arc->returns,
    };

    if (record.count || record.instructions || record.stalls) {
        g_array_append_val(records, record);
    }
    if (returns.count) {
        g_array_append_val(records, returns);
    }
}

void arcs_append(const ArcTable *table, GArray *records)
{
    g_hash_table_foreach(table->arcs, append_arc, records);
}
