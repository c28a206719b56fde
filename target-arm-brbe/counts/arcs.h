/*
 * One CPU's table of the counts that have no counter in a block
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_COUNTS_ARCS_H
#define TARGET_ARM_BRBE_COUNTS_ARCS_H

#include "qemu/bitops.h"
#include "dump.h"

/* Never in a dump: block "source" lost its last "target" instructions. */
#define COUNTS_CUT_SHORT COUNTS_KINDS

/* An arc lasts as long as QEMU, since another CPU's frame may point to it. */
typedef struct Arc {
    uint64_t key;
    uint64_t count;
    uint64_t instructions, stalls;
    /* How many of this CPU's open frames have the target; shared among arcs */
    uint32_t *open_frames;
    /* Of a call: the first RET that ended one, which needs no arc of its own */
    uint64_t returns;
    uint32_t return_site;
    uint32_t padding[3];        /* to a line of the host's cache */
} Arc;

/* See frames_count(). */
#define HINT_IS_ADDRESS (1 << (SITE_BITS - 1))

#define ARC_CACHE_BITS 15

typedef struct ArcTable {
    GHashTable *arcs;           /* a set */
    GHashTable *open_frames;    /* by site */
    /* The cache and the arcs share huge pages, to spare the host's TLB. */
    Arc **cache;
    Arc *next_arc;
    uint32_t *next_open_frames; /* these fill the room of an arc at a time */
    Arc spare;                  /* stands in once the budget has run out */
    uint32_t spare_frames;
} ArcTable;

static inline uint64_t arc_key(CountsKind kind, uint32_t source,
                               uint32_t target)
{
    return ((uint64_t)kind << SITE_BITS | source) << SITE_BITS | target;
}

static inline CountsKind arc_key_kind(uint64_t key)
{
    return key >> (2 * SITE_BITS);
}

static inline uint32_t arc_key_source(uint64_t key)
{
    return extract64(key, SITE_BITS, SITE_BITS);
}

static inline uint32_t arc_key_target(uint64_t key)
{
    return extract64(key, 0, SITE_BITS);
}

static inline uint64_t arc_key_with_target(uint64_t key, uint32_t target)
{
    return deposit64(key, 0, SITE_BITS, target);
}

/* The most memory that a table can come to use, given a budget of @bytes */
size_t arcs_most_memory(size_t bytes);

/* @table and @memory must be zeroed. */
void arcs_init(ArcTable *table, void *memory);

Arc *arcs_find_slowly(ArcTable *table, uint64_t key);

/* The cache's entry for @key, which may hold any arc or NULL */
static inline Arc **arcs_cached(ArcTable *table, uint64_t key)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;

    return &table->cache[key * golden_ratio >> (64 - ARC_CACHE_BITS)];
}

/* Return the arc with @key, which is added if need be. */
static inline Arc *arcs_find(ArcTable *table, uint64_t key)
{
    Arc **cached = arcs_cached(table, key);

    if (unlikely(!*cached || (*cached)->key != key)) {
        *cached = arcs_find_slowly(table, key);
    }
    return *cached;
}

/* Set every count and cost to 0. */
void arcs_clear(ArcTable *table);

/* Append a CountsRecord to @records for each arc that has any count or cost. */
void arcs_append(const ArcTable *table, GArray *records);

#endif
