/* SPDX-License-Identifier: GPL-2.0-or-later */
/* VMSAv8-64 translation tables of either stage, any granule and any size. */
#ifndef TABLES_H
#define TABLES_H

#include "runtime.h"

#define LAST_LEVEL      3

#define DESC_VALID      BIT(0)
#define DESC_NOT_BLOCK  BIT(1)
#define DESC_EL0        BIT(6)      /* AP[1] */
#define DESC_READ_ONLY  BIT(7)      /* AP[2], or nDirty */
#define DESC_AF         BIT(10)
#define DESC_NG         BIT(11)
#define DESC_DBM        BIT(51)
#define DESC_CONTIGUOUS BIT(52)
#define DESC_PXN        BIT(53)
#define DESC_UXN        BIT(54)
#define DESC_S2_NORMAL  BITS(0xf, 2)
/* The bits that can change without break-before-make */
#define DESC_RIGHTS     (DESC_EL0 | DESC_READ_ONLY | DESC_AF | DESC_DBM | \
                         DESC_PXN | DESC_UXN)

/* How a translation control register describes one range of addresses */
typedef struct Format {
    unsigned page_shift, input_bits;
    int start_level;
    bool is_stage2, is_upper, has_el0;
    bool ds, ha, hd, fng;
    bool is_indirect;               /* FEAT_S1PIE or FEAT_S2PIE */
    uint64_t rights[2];             /* then PIR or S2PIR, and PIRE0 */
} Format;

typedef struct Tree Tree;

/* Memory for tables. If there is a stage 2, base is an IPA. */
typedef struct Pool {
    uint64_t base, used;
    Tree *stage2;
    int stage2_level;               /* of the leaves that map the pool */
    uint64_t physical;              /* where stage 2 maps base at first */
} Pool;

#define POOL_SIZE       (64ul << 20)
#define MAX_SPOTS       128

struct Tree {
    const Format *format;
    Pool *pool;
    uint64_t root;
    /* The addresses that the test itself needs, whose mappings never change */
    uint64_t first_kept, last_kept;
    /* Every other table and leaf is on the path to one of these addresses. */
    uint64_t spots[MAX_SPOTS];
    unsigned spot_count;
};

typedef struct Entry {
    uint64_t *slot;
    int level;
} Entry;

static inline unsigned level_shift(const Format *format, int level)
{
    return format->page_shift + (LAST_LEVEL - level) * (format->page_shift - 3);
}

/* How much one entry at this level translates */
static inline uint64_t level_size(const Format *format, int level)
{
    return BIT(level_shift(format, level));
}

static inline uint64_t align_down(uint64_t address, uint64_t size)
{
    return address & -size;
}

static inline uint64_t lowest_input(const Format *format)
{
    return format->is_upper ? -BIT(format->input_bits) : 0;
}

static inline bool has_52_bits(const Format *format)
{
    return format->ds || format->page_shift == 16;
}

static inline bool is_valid(Entry entry)
{
    return *entry.slot & DESC_VALID;
}

static inline bool is_table(Entry entry)
{
    return is_valid(entry) && (*entry.slot & DESC_NOT_BLOCK) &&
           entry.level < LAST_LEVEL;
}

/* The level at which a walk starts if its tables are not concatenated */
int natural_start_level(const Format *format);
/* The highest level at which a leaf can be */
int top_leaf_level(const Format *format);
/* How many entries share the Contiguous bit at this level; 1 if it is RES0 */
unsigned contiguous_entries(const Format *format, int level);

/* Returns zeroed memory that is aligned to its size. */
uint64_t pool_allocate(Pool *pool, uint64_t size);
/* A pointer for @address in @pool, valid to the end of its 4 KiB page. */
void *pool_pointer(const Pool *pool, uint64_t address);

/* Makes @tree empty, with a new root table from @pool. */
void tree_init(Tree *tree, const Format *format, Pool *pool);
/* The entry for @address at @level, or the one above that ends the walk */
Entry tree_find(const Tree *tree, uint64_t address, int level);
/* The output address that @leaf gives for the input @address */
uint64_t leaf_output(const Tree *tree, Entry leaf, uint64_t address);
/* The number of entries that a leaf shares the Contiguous bit with, or 1 */
unsigned group_size(const Tree *tree, Entry entry);
/* The first slot of that group */
uint64_t *group_start(const Tree *tree, Entry entry);
/*
 * Makes a leaf where there was none, and any tables above it. With
 * DESC_CONTIGUOUS it makes the whole group. The output is aligned down.
 */
void tree_map(Tree *tree, uint64_t address, int level, uint64_t output,
              uint64_t attributes);

#endif
