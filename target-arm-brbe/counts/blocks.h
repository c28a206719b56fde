/*
 * The shapes of the TBs that have run, and where their counters are
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_COUNTS_BLOCKS_H
#define TARGET_ARM_BRBE_COUNTS_BLOCKS_H

/* More than a TB can have: each exit needs some of TCG's temporaries. */
#define BLOCK_MAX_EXITS 512

/* An instruction on the TB's main path */
typedef struct BlockStep {
    uint16_t word:15;
    uint16_t takes_branch:1;    /* a direct one, on the main path */
} BlockStep;

/* In BlockExit.retired: no exit at all, but a word that caches an arc */
#define BLOCK_CACHES_ARC 0x7fff

/* A way to leave the main path */
typedef struct BlockExit {
    uint16_t retired:15;
    uint16_t is_other_arm:1;    /* of the last instruction that retired */
} BlockExit;

/*
 * Each CPU has an array of counters, of which a block has one for its entries
 * and then one for each exit. All TBs of one shape share a block, so a TB that
 * is translated again goes on counting. Block 0 stands in once the budget has
 * run out, and has no steps.
 */
typedef struct Block {
    uint32_t number;
    uint32_t first_counter;
    uint32_t page;
    uint16_t length, exit_count;
    BlockStep *steps;
    BlockExit *exits;
} Block;

/* Blocks are never changed or freed. Any thread may call these functions. */

void blocks_start(void);

/* The most counters that blocks can come to use, given a budget of @bytes */
size_t blocks_most_counters(size_t bytes);

/* Return the block with the page, steps and exits of @shape. */
const Block *blocks_find(const Block *shape);

size_t blocks_counters_in_use(void);

/* Return all blocks so far, in a new array that the caller releases. */
GPtrArray *blocks_list(void);

#endif
