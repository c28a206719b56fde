/*
 * The TLBs, against a simulator that keeps a time for each mapping
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "model/tlbs.h"

/* Each process has its own pages, and all share the blocks that follow. */
#define PROCESSES 2
#define PAGES 1024
#define BLOCKS 24
#define FIRST_BLOCK 512
#define MAPPINGS (PROCESSES * PAGES + BLOCKS)

static CpuTlbs tlbs;
static uint64_t now, used_at[TLB_KINDS][MAPPINGS], line_memo_hits;

static TlbEntry mapping(unsigned n)
{
    bool is_block = n >= PROCESSES * PAGES;
    unsigned shift = is_block ? 21 : 12;

    return (TlbEntry) {
        .page = (uint64_t)(n % PAGES + (is_block ? FIRST_BLOCK : 0)) << shift,
        .frame = (uint64_t)n << 30,
        .context.asid = is_block ? 0 : n / PAGES,
        .shift = shift, .reach = shift,
        .is_global = is_block, .is_cached = true,
    };
}

/* Mapping @n, whether a block or a page, is in set n % sets. */
static bool simulate_level(TlbKind kind, unsigned n)
{
    unsigned sets = (kind == TLB_SECOND ? 1024 : 64) / 4;
    unsigned held = 0, oldest = n;
    uint64_t *times = used_at[kind];
    bool hit = times[n];

    times[n] = ++now;
    for (unsigned other = n % sets; other < MAPPINGS; other += sets) {
        held += times[other] != 0;
        oldest = times[other] && times[other] < times[oldest] ? other : oldest;
    }
    if (held > 4) {
        times[oldest] = 0;
    }
    return hit;
}

static TlbSource simulate(TlbKind kind, unsigned n)
{
    if (simulate_level(kind, n)) {
        return FROM_L1_TLB;
    }
    return simulate_level(TLB_SECOND, n) ? FROM_L2_TLB : FROM_WALK;
}

/* As an L1 cache that holds every line would */
static void make_line_memo(TlbKind kind, uint64_t address)
{
    static uint64_t line_used_at;
    LineMemo *memo = tlbs_begin_line_memo(&tlbs, kind, address, 0);

    memo->key[false] = line_memo_key(address, 0);
    memo->line_used_at = &line_used_at;
    tlbs_end_line_memo(&tlbs, kind, address);
}

static TlbSource look_up(TlbKind kind, unsigned n, uint16_t asid)
{
    TlbEntry walked = mapping(n), found;
    uint64_t offset = g_test_rand_int_range(0, 1 << walked.shift), physical;
    TlbRequest request = {
        kind, { .asid = asid },
        walked.page + offset + ((uint64_t)g_test_rand_bit() << 60),
    };
    TlbSource source = FROM_L1_TLB;

    if (line_memo_use(tlb_line_memo(&tlbs, kind, request.address), false,
                      line_memo_key(request.address, 0), &tlbs.time[kind])) {
        line_memo_hits++;
        return source;
    }
    if (!tlbs_recall(&tlbs, kind, request.address, 0, &physical)) {
        source = tlbs_look_up(&tlbs, &request, &found);
        if (source == FROM_WALK) {
            tlbs_fill(&tlbs, &request, &walked);
            found = walked;
        }
        physical = tlb_physical(&found, request.address);
    }
    g_assert_cmphex(physical, ==, walked.frame + offset);
    make_line_memo(kind, request.address);
    return source;
}

static void invalidate_both(unsigned n, uint16_t asid, bool by_asid)
{
    uint64_t address = mapping(n).page + (1 << mapping(n).shift) - 1;

    tlbs_invalidate(&tlbs, &(TlbInvalidation) {
        .context.asid = asid, .by_asid = by_asid,
        .first = by_asid ? 0 : address, .last = by_asid ? UINT64_MAX : address,
    });
    for (unsigned other = 0; other < MAPPINGS; other++) {
        if (by_asid ? other / PAGES == asid :
                      mapping(other).page == mapping(n).page) {
            for (TlbKind kind = 0; kind < TLB_KINDS; kind++) {
                used_at[kind][other] = 0;
            }
        }
    }
}

static void test_random_trace(void)
{
    unsigned seen[FROM_WALK + 1] = {};
    uint16_t asid = 0;

    for (int i = 1; i < 300000; i++) {
        TlbKind kind = g_test_rand_bit();
        unsigned n = i % 3 ?
            asid * PAGES + g_test_rand_int_range(0, PAGES >> i / 700 % 6) :
            PROCESSES * PAGES + g_test_rand_int_range(0, BLOCKS);
        TlbSource source = look_up(kind, n, asid);

        g_assert_cmpint(source, ==, simulate(kind, n));
        seen[source]++;
        if (i % 101 == 0) {
            invalidate_both(n, asid, i % 10100 == 0);
        }
        if (i % 997 == 0) {
            asid = (asid + 1) % PROCESSES;
            tlbs_forget_memos(&tlbs);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(seen); i++) {
        g_assert_cmpuint(seen[i], >, 1000);
    }
    g_assert_cmpuint(line_memo_hits, >, 100);
}

static void test_piece_of_a_guests_block(void)
{
    const TlbEntry piece = {
        .page = 0x205000, .context.regime = 7, .shift = 12, .reach = 21,
    };
    const TlbRequest request = { TLB_DATA, piece.context, piece.page };
    TlbInvalidation block = {
        .context.regime = 6, .regime_mask = 7, .first = 0x200000,
        .last = 0x200000,
    };
    TlbEntry found;

    g_assert_cmpint(tlbs_look_up(&tlbs, &request, &found), ==, FROM_WALK);
    tlbs_fill(&tlbs, &request, &piece);
    tlbs_invalidate(&tlbs, &block);
    g_assert_cmpint(tlbs_look_up(&tlbs, &request, &found), ==, FROM_L1_TLB);
    block.context.regime = 7;
    tlbs_invalidate(&tlbs, &block);
    g_assert_cmpint(tlbs_look_up(&tlbs, &request, &found), ==, FROM_WALK);
}

static void test_invalidation_during_walk(void)
{
    const TlbEntry page = {
        .page = 0x9000, .context.regime = 5, .shift = 12, .reach = 12,
    };
    const TlbRequest request = { TLB_DATA, page.context, page.page };
    TlbEntry found;

    g_assert_cmpint(tlbs_look_up(&tlbs, &request, &found), ==, FROM_WALK);
    tlbs_invalidate(&tlbs, &(TlbInvalidation) { .last = UINT64_MAX });
    tlbs_fill(&tlbs, &request, &page);
    g_assert_cmpint(tlbs_look_up(&tlbs, &request, &found), ==, FROM_WALK);
    tlbs_fill(&tlbs, &request, &page);
    g_assert_cmpint(tlbs_look_up(&tlbs, &request, &found), ==, FROM_L1_TLB);
}

static void test_damaged_entries(void)
{
    static const uint8_t sizes[][2] = { { 64, 64 }, { 5, 12 }, { 21, 12 } };

    g_assert_true(tlbs_accept_entries(&tlbs));
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        tlbs.entry[0].shift = sizes[i][0];
        tlbs.entry[0].reach = sizes[i][1];
        g_assert_false(tlbs_accept_entries(&tlbs));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tlbs/random-trace", test_random_trace);
    g_test_add_func("/tlbs/piece-of-a-block", test_piece_of_a_guests_block);
    g_test_add_func("/tlbs/invalidation-during-walk",
                    test_invalidation_during_walk);
    g_test_add_func("/tlbs/damaged-entries", test_damaged_entries);
    return g_test_run();
}
