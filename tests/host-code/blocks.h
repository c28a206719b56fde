/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What blocks.S defines. */
#ifndef BLOCKS_H
#define BLOCKS_H

#include <stdint.h>

typedef struct Block {
    const char *name;
    uint32_t start, end;        /* offsets from block_pages */
    uint32_t el;
} Block;

extern const Block blocks[], blocks_end[];
/* Two pages: the first has the blocks, and the second has enter_block. */
extern const char block_pages[];
/* Code for catch_with(), which goes to the block whose address is in x3 */
extern const char enter_block[];

#endif
