/*
 * What a CPU has noted for links across pages, and for returns
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPEED_LINKS_H
#define TARGET_ARM_BRBE_SPEED_LINKS_H

#include "qemu/bitmap.h"
#include "exec/target_page.h"
#include "exec/translation-block.h"
#include "hw/core/cpu.h"

#define CODE_PAGES 4096
#define RETURN_DEPTH 32

/* A mapping that the jump cache has seen since the mapping was last flushed */
typedef struct CodePage {
    vaddr address;
    uint64_t mapping;           /* links_mapping(), or 0 if not valid */
} CodePage;

/* A part of CPUJumpCache, which is flushed with it. links.c has the rules. */
typedef struct SpeedLinks {
    /* A stack that wraps. An entry whose key is 0 is not valid. */
    uint64_t return_address[RETURN_DEPTH];
    uint64_t return_key[RETURN_DEPTH];
    uint64_t return_stub[RETURN_DEPTH];
    uint64_t return_top;        /* its low byte: the top's offset in bytes */
    CodePage pages[CODE_PAGES] QEMU_ALIGNED(16);
    DECLARE_BITMAP(pages_of[NB_MMU_MODES], CODE_PAGES);
} SpeedLinks;

/* Names the physical page and the guard bit that @tb is for. May be 0. */
static inline uint32_t links_page_id(const TranslationBlock *tb)
{
    uint64_t id = (tb_page_addr0(tb) >> TARGET_PAGE_BITS) + 1;

    return id <= INT32_MAX ? id << 1 | tb->is_guarded : 0;
}

static inline uint64_t links_mapping(uint32_t page_id, int mmu_idx)
{
    return (uint64_t)page_id * NB_MMU_MODES + mmu_idx;
}

static inline size_t links_page_index(vaddr address)
{
    return (address >> TARGET_PAGE_BITS) % CODE_PAGES;
}

/*
 * Whether jump @slot of @from may be linked to @to. A guest that has yet to
 * flush a changed mapping can make the look-up of @to find another page.
 */
static inline bool links_may_chain(const TranslationBlock *from, int slot,
                                   const TranslationBlock *to)
{
    uint32_t page_id = from->jmp[slot].page_id;

    /* A CPU that has stopped stepping must not find its way back. */
    if ((tb_cflags(to) & (CF_COUNT_MASK | CF_MEMI_ONLY)) == 1 &&
        tb_cflags(from) != tb_cflags(to)) {
        return false;
    }
    return page_id ? page_id == links_page_id(to) :
                     from->is_guarded == to->is_guarded;
}

/* As the jump cache drops its entries for the page at @address */
static inline void links_forget_page(SpeedLinks *links, vaddr address)
{
    links->pages[links_page_index(address)].mapping = 0;
    memset(links->return_key, 0, sizeof(links->return_key));
}

/* As the jump cache drops its entries for @mmu_idx */
static inline void links_forget_mmu_idx(SpeedLinks *links, int mmu_idx)
{
    unsigned long *noted = links->pages_of[mmu_idx];

    for (int word = 0; word < BITS_TO_LONGS(CODE_PAGES); word++) {
        for (; noted[word]; noted[word] &= noted[word] - 1) {
            links->pages[word * BITS_PER_LONG + ctzl(noted[word])].mapping = 0;
        }
    }
    memset(links->return_key, 0, sizeof(links->return_key));
}

#endif
