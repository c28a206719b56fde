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
    }, 64);

    g_assert_cmpmem(record.bytes, record.size, expected, sizeof(expected));
}

/* D18.1.1: bits 5:4 of a header give the size of its payload. */
static bool has_packet(const SPERecord *record, uint8_t header)
{
    for (unsigned i = 0; i < record->size && record->bytes[i] != 0x01;
         i += 1 + (1 << (record->bytes[i] >> 4 & 3))) {
        if (record->bytes[i] == header) {
            return true;
        }
    }
    return false;
}

/* D17.6: nothing but a latency that is fixed may be left out. */
static void assert_whole(const SPESample *s, unsigned largest)
{
    SPERecord r = spe_encode(s, largest);
    bool is_branch = s->traits & INSN_BRANCH;

    g_assert_cmpuint(r.size, <=, largest);
    g_assert_true(has_packet(&r, 0xb0));
    g_assert_true(has_packet(&r, is_branch ? 0x4a : 0x49));
    g_assert_true(has_packet(&r, s->events >> 16 ? 0x62 : 0x52));
    g_assert_cmpint(has_packet(&r, 0x64), ==, s->has_context[0]);
    g_assert_cmpint(has_packet(&r, 0x65), ==, s->has_context[1]);
    g_assert_cmpint(has_packet(&r, 0x71), ==, s->has_timestamp);
    g_assert_cmpint(has_packet(&r, 0xb1), ==, s->has_target);
    g_assert_cmpint(has_packet(&r, 0xb2), ==, s->has_data_va);
    g_assert_cmpint(has_packet(&r, 0xb3), ==, s->has_data_va && s->has_data_pa);
    g_assert_cmpint(has_packet(&r, 0xb4), ==,
                    is_branch && s->has_previous_target);
    g_assert_cmpint(has_packet(&r, 0x9a), ==, s->has_translation);
    g_assert_cmpint(has_packet(&r, 0x43), ==, s->has_source);
    if (largest > 64 || !is_branch || !s->has_data_va) {
        g_assert_true(has_packet(&r, 0x98) && has_packet(&r, 0x99));
    }
}

static void test_every_combination(void)
{
    for (unsigned present = 0; present < 1 << 11; present++) {
        bool is_branch = present & 1;
        SPESample s = {
            .traits = is_branch ? INSN_BRANCH | INSN_LOAD : INSN_LOAD,
            .has_target = is_branch && (present & 2),
            .has_previous_target = present & 4,
            .has_context = { present & 8, present & 16 },
            .has_timestamp = present & 32,
            .has_data_va = present & 64, .has_data_pa = present & 128,
            .has_translation = present & 256, .has_source = present & 512,
            .events = present & 1024 ? 1 << 18 : 0,
        };
        /* A branch has no predicate, so its high events are the model's. */
        bool needs_model = s.has_translation || s.has_source ||
                           (is_branch && s.events);
        bool needs_gcs_and_el2 = is_branch && s.has_data_va && s.has_context[1];

        assert_whole(&s, 128);
        if (!needs_model) {
            g_assert_cmpuint(spe_encode(&s, 64).size, <=, 64);
        }
        if (!needs_model && !needs_gcs_and_el2) {
            assert_whole(&s, 64);
        }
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
    g_test_add_func("/spe/every-combination", test_every_combination);
    g_test_add_func("/spe/filters", test_filters);
    return g_test_run();
}
