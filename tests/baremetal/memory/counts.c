/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Working sets inside and outside each cache and TLB. */
#include "memory.h"

/* Each loop leaves by its one mispredicted branch. */
static void check_time(uint64_t rounds, uint64_t frontend, uint64_t backend)
{
    uint64_t instructions = 4 * rounds + 3;

    frontend += MISPREDICT_FRONTEND;
    backend += MISPREDICT_BACKEND;
    counted_is(INSTRUCTIONS, instructions);
    counted_is(STALL_FRONTEND, frontend);
    counted_is(STALL_BACKEND, backend);
    counted_is(CYCLES, instructions + frontend + backend);
    check(counted[STALL] == frontend + backend &&
          counted[STALL_SLOT] == counted[STALL] &&
          counted[STALL_SLOT_FRONTEND] == frontend &&
          counted[STALL_SLOT_BACKEND] == backend &&
          counted[OP_SPEC] == instructions &&
          counted[OP_RETIRED] == instructions &&
          counted[L1I_CACHE] == instructions, "slots and operations agree");
}

/* In a loop over too many lines, each line is evicted before its next use. */
static void test_lines(const void *code, uint64_t stride, uint64_t lines,
                       int levels_missed)
{
    static const unsigned stall[] = {
        0, L2_STALL, LAST_LEVEL_STALL, MEMORY_STALL,
    };
    uint64_t reads = code == loads ? lines : 0;

    check_context("%lu %s %lu apart", lines, reads ? "loads" : "stores",
                  stride);
    count_call(code, 3, ARENA, stride, lines, 0);
    counted_is(L1D_CACHE, lines);
    counted_is(L1D_CACHE_RD, reads);
    counted_is(L1D_TLB, lines);
    counted_is(L1D_CACHE_REFILL, lines * (levels_missed > 0));
    counted_is(L1D_CACHE_LMISS_RD, reads * (levels_missed > 0));
    counted_is(L2D_CACHE, lines * (levels_missed > 0));
    counted_is(L2D_CACHE_REFILL, lines * (levels_missed > 1));
    counted_is(LL_CACHE_RD, reads * (levels_missed > 1));
    counted_is(LL_CACHE_MISS, lines * (levels_missed > 2));
    counted_is(LL_CACHE_MISS_RD, reads * (levels_missed > 2));
    check_time(lines, 0, lines * stall[levels_missed]);
}

/* The caller reads its stack between rounds, which is a line too many. */
static void test_caches(const void *code)
{
    for (int level = 1; level <= 3; level++) {
        Shape shape = cache_shape(level, false);

        test_lines(code, LINE, (shape.ways - 1) * shape.sets, level - 1);
        test_lines(code, LINE, (shape.ways + 1) * shape.sets, level);
    }
}

static void test_one_set(void)
{
    Shape l1 = cache_shape(1, false);
    uint64_t stack = (uint64_t)__builtin_frame_address(0);
    uint64_t stride = l1.sets * LINE;
    uint64_t start = ARENA + (stack + stride / 2) % stride / LINE * LINE;

    check_context("one set");
    count_call(loads, 3, start, stride, l1.ways, 0);
    counted_is(L1D_CACHE_REFILL, 0);
    count_call(loads, 3, start, stride, l1.ways + 1, 0);
    counted_is(L1D_CACHE_REFILL, l1.ways + 1);
    counted_is(L2D_CACHE_REFILL, 0);
}

static void test_pages(uint64_t pages, int levels_missed)
{
    static const unsigned stall[] = { 0, L2_TLB_STALL, WALK_STALL };

    check_context("%lu pages", pages);
    count_call(loads, 3, HIGH_ALIAS, PAGE_SIZE, pages, 0);
    counted_is(L1D_TLB, pages);
    counted_is(L1D_TLB_REFILL, pages * (levels_missed > 0));
    counted_is(L2D_TLB, pages * (levels_missed > 0));
    counted_is(L2D_TLB_REFILL, pages * (levels_missed > 1));
    counted_is(DTLB_WALK, pages * (levels_missed > 1));
    /* All the pages share one line, since the caches go by physical address. */
    counted_is(L1D_CACHE_REFILL, 0);
    check_time(pages, 0, pages * stall[levels_missed]);
}

static void test_tlbs(void)
{
    map_pages((void *)ARENA, true);
    test_pages(L1_TLB_ENTRIES * 3 / 4, 0);
    test_pages(L1_TLB_ENTRIES * 5 / 4, 1);
    test_pages(L2_TLB_ENTRIES * 3 / 4, 1);
    test_pages(L2_TLB_ENTRIES * 5 / 4, 2);
    unmap_pages();
    check_context("as many pages in blocks");
    count_call(loads, 1, ARENA, PAGE_SIZE, PAGES, 0);
    counted_is(L1D_TLB_REFILL, 0);
}

/* Too much code also evicts the caller's own line or page. */
static void test_code(void)
{
    uint64_t size = cache_shape(1, true).size;

    check_context("code that fits");
    count_call(SLED(size / 2), 1, 0, 0, 0, 0);
    counted_is(STALL, 0);
    check_context("twice too much code");
    count_call(SLED(2 * size), 2, 0, 0, 0, 0);
    counted_is(L1I_CACHE_REFILL, 2 * size / LINE + 1);
    counted_is(L2D_CACHE, 2 * size / LINE + 1);
    counted_is(STALL_FRONTEND, (2 * size / LINE + 1) * L2_STALL);
    counted_is(STALL_BACKEND, 0);

    map_pages(hop, true);
    check_context("code in too many pages");
    count_call((void *)HIGH_ALIAS, 2, 0, 0, 2 * L1_TLB_ENTRIES, 0);
    counted_is(L1I_TLB_REFILL, 2 * L1_TLB_ENTRIES + 1);
    counted_is(ITLB_WALK, 0);
    count_call((void *)HIGH_ALIAS, 2, 0, 0, PAGES, 0);
    counted_is(ITLB_WALK, PAGES + 1);
    counted_is(STALL_FRONTEND, (PAGES + 1) * WALK_STALL +
                               (PAGES - 1) * MISPREDICT_FRONTEND);
    unmap_pages();
}

/* D14.6 requires the first six events; perf's generic names need the rest. */
static void test_identity(void)
{
    static const uint8_t needed[] = {
        0x03, 0x04, 0x23, 0x24, 0x39, 0x3c,
        0x01, 0x02, 0x05, 0x14, 0x1d, 0x25, 0x26, 0x36, 0x37,
    };
    uint64_t advertised = (uint32_t)read_sysreg(pmceid0_el0) |
                          read_sysreg(pmceid1_el0) << 32;

    check_context("PMCEID");
    for (size_t i = 0; i < ARRAY_SIZE(needed); i++) {
        check(advertised & BIT(needed[i]), "has event %x", needed[i]);
    }
    check(!(advertised & BIT(0x15)), "has no write-backs, as none are counted");
    check_eq(read_sysreg(pmmir_el1) & 0xff, 1, "goes with one slot");
}

void test_counts(void)
{
    test_identity();
    test_caches(loads);
    test_caches(stores);
    test_one_set();
    test_tlbs();
    test_code();
}
