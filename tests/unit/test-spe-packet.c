/*
 * SPE's record format and filters
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include "spe/packet.h"

static void test_branch_record(void)
{
    static const uint8_t expected[] = {
        0xb0, 0x00, 0x10, 0x00, 0x80, 0x00, 0x80, 0xff, 0xa0,
        0x4a, 0x01, 0x52, 0x42, 0x00, 0x99, 0x00, 0x00, 0x98, 0x01, 0x00,
        0xb1, 0x04, 0x10, 0x00, 0x80, 0x00, 0x80, 0xff, 0xa0,
        0x01,
    };
    SPESample sample = {
        .pc = 0xffff800080001000, .el = 1, .space = 1, .events = 0x42,
        .operation = OP_BRANCH | OP_CONDITIONAL,
    };
    SPEOutcome outcome = {
        .has_target = true, .target = spe_address(sample.pc + 4, 1, 1),
    };
    SPERecord record = spe_encode(&sample, &outcome);

    g_assert_cmpmem(record.bytes, record.size, expected, sizeof(expected));
}

static void test_largest_record_fits(void)
{
    SPESample sample = {
        .has_context = { true, true }, .has_timestamp = true,
        .has_data_va = true, .previous_target = 4,
    };
    SPEOutcome outcome = { .has_target = true, .has_pa = true };

    for (sample.operation = 0; sample.operation < 0x800; sample.operation++) {
        g_assert_cmpuint(spe_encode(&sample, &outcome).size, <=, 64);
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
    };
    SPESample retired_load = { .operation = OP_LOAD, .events = 0x02 };

    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        SPEState spe = {
            .pmsfcr = rows[i].pmsfcr, .pmsevfr = rows[i].events,
            .pmsnevfr = rows[i].not_events, .pmslatfr = rows[i].latency,
        };

        g_assert_cmpint(spe_filters_keep(&spe, &retired_load), ==,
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
