/*
 * The record ring
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include "brbe/ring.h"

static BRBESlots slots;
static BRBERing ring;

static void clear_ring(bool counts_cycles)
{
    slots = (BRBESlots) {};
    ring = (BRBERing) { .hot = &slots, .counts_cycles = counts_cycles };
}

/* What generated code does for a direct branch at EL1 */
static void store_branch(uint64_t source, int64_t offset, uint64_t stamp)
{
    slots.slot[(slots.head & RING_HEAD_MASK) / sizeof(BRBESlot)] = (BRBESlot) {
        .target = source + offset,
        .stamp = stamp,
        .tag = ring_tag(BRANCH_DIRECT, 1, offset) | 1 << SLOT_TAG_MISS_SHIFT,
    };
    slots.head += sizeof(BRBESlot);
}

static void test_wrap_around(void)
{
    for (unsigned size = 8; size <= 64; size *= 2) {
        clear_ring(true);
        for (uint64_t made = 1; made < 400; made++) {
            store_branch(made * 0x100, -8, made * 5);
            for (unsigned i = 0; i < 128; i++) {
                BRBERecord r = ring_read(&ring, size, i);
                bool valid = i < size && i < made;
                uint64_t cc = i == made - 1 ? 1ULL << 46 : 5ULL << 32;

                g_assert_cmphex(r.source, ==, valid ? (made - i) * 0x100 : 0);
                g_assert_cmphex(r.inf, ==, valid ? cc | 0x43 : 0);
            }
        }
    }
}

static void test_farthest_branches(void)
{
    clear_ring(false);
    store_branch(0xffff800000000000, -(1 << 27), 0);
    store_branch(0x1000, (1 << 27) - 4, 0);
    g_assert_cmphex(ring_read(&ring, 8, 1).source, ==, 0xffff800000000000);
    g_assert_cmphex(ring_read(&ring, 8, 0).source, ==, 0x1000);
}

static void test_old_records_keep_their_controls(void)
{
    clear_ring(false);
    ring_set_controls(&ring, true, true);
    store_branch(0x1000, 8, 10);
    store_branch(0x2000, 8, 17);
    ring_set_controls(&ring, false, false);
    store_branch(0x3000, 8, 20);
    ring_set_controls(&ring, true, true);
    g_assert_cmphex(ring_read(&ring, 8, 1).inf, ==, 0x0000000700000063);
    g_assert_cmphex(ring_read(&ring, 8, 0).inf, ==, 0x0000400000000043);
}

static void test_invalidate(void)
{
    clear_ring(true);
    store_branch(0x1000, 8, 10);
    ring_invalidate(&ring);
    g_assert_cmphex(ring_read(&ring, 8, 0).inf, ==, 0);
    store_branch(0x2000, 8, 17);
    g_assert_cmphex(ring_read(&ring, 8, 0).inf, ==, 0x0000400000000043);
    g_assert_cmphex(ring_read(&ring, 8, 1).inf, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ring/wrap-around", test_wrap_around);
    g_test_add_func("/ring/farthest-branches", test_farthest_branches);
    g_test_add_func("/ring/controls", test_old_records_keep_their_controls);
    g_test_add_func("/ring/invalidate", test_invalidate);
    return g_test_run();
}
