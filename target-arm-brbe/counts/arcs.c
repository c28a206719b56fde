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

static guint arc_hash(gconstpointer arc)
{
    return qemu_xxhash2(((const Arc *)arc)->key);
}

void arcs_init(ArcTable *table)
{
    QEMU_BUILD_BUG_ON(offsetof(Arc, key) != 0);
    table->arcs = g_hash_table_new(arc_hash, g_int64_equal);
    table->open_frames = g_hash_table_new(NULL, NULL);
    table->spare.open_frames = &table->spare_frames;
}

static uint32_t *open_frames_of(ArcTable *table, uint32_t site)
{
    gpointer key = GUINT_TO_POINTER(site);

    if (!g_hash_table_contains(table->open_frames, key)) {
        g_hash_table_insert(table->open_frames, key, g_new0(uint32_t, 1));
    }
    return g_hash_table_lookup(table->open_frames, key);
}

Arc *arcs_find_slowly(ArcTable *table, uint64_t key)
{
    Arc wanted = { .key = key };
    Arc *arc = g_hash_table_lookup(table->arcs, &wanted);

    if (!arc && budget_take(ARC_COST)) {
        wanted.open_frames = open_frames_of(table, arc_target(&wanted));
        arc = g_memdup2(&wanted, sizeof(wanted));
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
        .kind = arc->key >> (2 * SITE_BITS),
        .source = arc_source(arc), .target = arc_target(arc),
        .count = arc->count,
        .instructions = arc->instructions, .stalls = arc->stalls,
    };
    CountsRecord returns = {
        .kind = COUNTS_RETURN,
        .source = arc->return_site, .target = arc_source(arc) + 1,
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
