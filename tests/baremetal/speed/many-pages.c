/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Random accesses to more pages than QEMU's TLB starts with, and no flush of
 * the whole TLB, so that the TLB grows while its entries are in use.
 */
#include "routines.h"

#define TABLES          16
#define FIRST_TABLE     16      /* in the window's level 2 table */
#define PAGES           (TABLES * 512)
#define FRAMES          61
#define WORDS           (PAGE_SIZE / 4)

typedef enum { LOAD, LOAD_ACROSS, REWRITE, REMAP, ACTIONS } Action;

static uint64_t descriptors[PAGES] PAGE_ALIGNED;
static uint32_t frames[FRAMES][WORDS] PAGE_ALIGNED;

static uint32_t *page_at(unsigned page)
{
    return (uint32_t *)WINDOW(FIRST_TABLE * 512 + page);
}

static uint32_t *frame_of(unsigned page)
{
    return (uint32_t *)(descriptors[page] & DESC_ADDRESS);
}

static void map_pages(void)
{
    uint64_t *root = next_table(read_sysreg(ttbr0_el1));
    uint64_t *window = next_table(root[2]);

    for (unsigned i = 0; i < FRAMES; i++) {
        frames[i][0] = MOV_X0(i);
        frames[i][1] = RET;
        frames[i][WORDS - 1] = i;
    }
    for (unsigned i = 0; i < PAGES; i++) {
        descriptors[i] = (uint64_t)frames[i % FRAMES] | DESC_PAGE;
    }
    for (unsigned i = 0; i < TABLES; i++) {
        window[FIRST_TABLE + i] = (uint64_t)&descriptors[i * 512] | DESC_TABLE;
    }
    mmu_flush();
}

/* Do @action to @page, and return whether the result was right. */
static bool act(Action action, unsigned page, uint16_t number)
{
    uint32_t *at = page_at(page);
    uint64_t both;

    switch (action) {
    case LOAD_ACROSS:
        asm volatile("ldur %0, [%1, #-4]" : "=r"(both) : "r"(at) : "memory");
        return both == (BITS(frame_of(page)[0], 32) |
                        frame_of(page - 1)[WORDS - 1]);
    case REWRITE:
        rewrite(at, MOV_X0(number));
        return ((uint64_t (*)(void))at)() == number;
    case REMAP:
        descriptors[page] = 0;
        asm volatile("dsb sy; tlbi vaae1, %0; dsb sy"
                     : : "r"((uint64_t)at / PAGE_SIZE) : "memory");
        descriptors[page] = (uint64_t)frames[number % FRAMES] | DESC_PAGE;
        asm volatile("dsb sy; isb" : : : "memory");
        /* fall through */
    default:
        return *at == *frame_of(page);
    }
}

int main(void)
{
    static const char *const names[ACTIONS] = {
        "loads", "loads across pages", "rewritten code", "remapped pages",
    };
    uint64_t random = arg_value("seed", 1), wrong[ACTIONS] = {};

    map_pages();
    for (unsigned step = 0; step < 200000; step++) {
        unsigned page = 1 + next_random(&random) % (PAGES - 1);
        unsigned choice = next_random(&random) % 16;
        Action action = choice < ACTIONS ? choice : choice % 2;

        wrong[action] += !act(action, page, next_random(&random));
    }
    for (Action action = 0; action < ACTIONS; action++) {
        check_eq(wrong[action], 0, "%s agree with the tables", names[action]);
    }
    return 0;
}
