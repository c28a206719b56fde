/*
 * SPE's record format and filters
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include "spe/filter.h"

static void test_branch_record(void)
{
    static const uint8_t expected[] = {
        0xb0, 0x00, 0x10, 0x00, 0x80, 0x00, 0x80, 0xff, 0xa0,
        0x4a, 0x01, 0x52, 0x42, 0x00, 0x99, 0x00, 0x00, 0x98, 0x01, 0x00,
        0xb1, 0x04, 0x10, 0x00, 0x80, 0x00, 0x80, 0xff, 0xa0,
        0x01,
    };
    SPERecord record = spe_encode(&(SPESample) {
        .pc = spe_address(0xffff800080001000, 1, 1), .events = 0x42,
        .traits = INSN_BRANCH | INSN_CONDITIONAL,
        .has_target = true, .target = spe_address(0xffff800080001004, 1, 1),
    });

    g_assert_cmpmem(record.bytes, record.size, expected, sizeof(expected));
}

static void test_largest_record_fits(void)
{
    for (unsigned present = 0; present < 1 << 8; present++) {
        SPESample sample = {
            .traits = present & 1 ? INSN_BRANCH | INSN_LOAD : INSN_LOAD,
            .events = present & 1 ? 0 : 1 << SPE_EVENT_EMPTY_PREDICATE,
            .has_target = (present & 3) == 3,
            .has_previous_target = present & 4,
            .has_context = { present & 8, present & 16 },
            .has_timestamp = present & 32,
            .has_data_va = present & 64, .has_data_pa = present & 128,
        };

        g_assert_cmpuint(spe_encode(&sample).size, <=, 64);
    }
}

static void test_filters(void)
{
    static const struct {
        uint64_t pmsfcr, events, not_events, latency;
        bool kept;
    } rows[] = {
        { 0x00000, 0x80, 0x02, 9, true },
        { 0x20002, 0, 0, 0, true }, { 0x50002, 0, 0, 0, false },
        { 0x00001, 0x02, 0, 0, true }, { 0x00001, 0x82, 0, 0, false },
        { 0x00008, 0, 0x80, 0, true }, { 0x00008, 0, 0x82, 0, false },
        { 0x00004, 0, 0, 1, true }, { 0x00004, 0, 0, 2, false },
        { 0x20007, 0x02, 0, 2, false },
        /* With masks: LD and FP; LD and not FP; not LD; not B, and LD or ST */
        { 0xa0000000a0002, 0, 0, 0, false }, { 0xa000000020002, 0, 0, 0, true },
        { 0x2000000000002, 0, 0, 0, false }, { 0x1000000060002, 0, 0, 0, true },
    };
    SPESample retired_load = { .traits = INSN_LOAD, .events = 0x02 };

    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        SPEFilters filters = {
            .pmsfcr = rows[i].pmsfcr, .pmsevfr = rows[i].events,
            .pmsnevfr = rows[i].not_events, .pmslatfr = rows[i].latency,
        };

        g_assert_cmpint(spe_filters_keep(&filters, &retired_load), ==,
                        rows[i].kept);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/spe/branch-record", test_branch_record);
    g_test_add_func("/spe/largest-record", test_largest_record_fits);
    g_test_add_func("/spe/filters", test_filters);
    return g_test_run();
}
