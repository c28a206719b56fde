/*
 * BRBE's rules against the architecture's tables
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include "brbe/rules.h"

/* The architecture's own wording: halve until below 512. */
static uint32_t cycles_by_halving(uint64_t cycles)
{
    uint32_t exponent = 1;

    if (cycles < 256) {
        return cycles;
    }
    if (cycles >= 1 << 20) {
        return 0x3fff;
    }
    for (; cycles >= 512; cycles /= 2) {
        exponent++;
    }
    return exponent * 256 + cycles % 256;
}

static void test_cycle_code(void)
{
    for (uint64_t cycles = 0; cycles < (1 << 20) + 2; cycles++) {
        uint32_t code = brbe_encode_cycles(cycles);

        g_assert_cmphex(code, ==, cycles_by_halving(cycles));
        g_assert_cmpuint(brbe_decode_cycles(code), <=, cycles);
        g_assert_cmpuint(cycles - brbe_decode_cycles(code), <=, cycles / 256);
    }
    g_assert_cmphex(brbe_encode_cycles(1ULL << 32), ==, 0x3fff);
}

static void test_filter(void)
{
    static const struct {
        BranchKind kind;
        int bit, type;
    } rows[] = {
        { BRANCH_DIRECT, 17, 0 }, { BRANCH_INDIRECT, 18, 1 },
        { BRANCH_RETURN, 19, 5 }, { BRANCH_INDIRECT_CALL, 20, 3 },
        { BRANCH_DIRECT_CALL, 21, 2 }, { BRANCH_CONDITIONAL, 22, 8 },
    };

    for (uint64_t setting = 0; setting < 128; setting++) {
        uint64_t brbfcr = setting << 16;

        for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
            g_assert_cmpint(brbfcr_kept_kinds(brbfcr) >> rows[i].kind & 1, ==,
                            (brbfcr >> rows[i].bit & 1) != (setting & 1));
            g_assert_cmpint(brbe_branch_type(rows[i].kind), ==, rows[i].type);
        }
    }
}

static void test_prohibited_regions(void)
{
    /* By SBRBE, then Non-secure and Secure */
    static const bool sbrbe_allows[4][2] = {
        { 0, 0 }, { 1, 0 }, { 1, 1 }, { 1, 1 },
    };

    for (uint64_t bits = 0; bits < 1 << 12; bits++) {
        uint64_t sbrbe = bits >> 4 & 3, e3 = bits >> 6 & 3;
        BRBERegionInputs c = {
            .brbcr_el1 = bits & 3, .brbcr_el2 = bits >> 2 & 3,
            .mdcr_el3 = sbrbe << 32 | e3 << 37,
            .have_el3 = bits >> 8 & 1, .v1p1 = bits >> 9 & 1,
            .secure = bits >> 10 & 1, .tge = bits >> 11 & 1,
        };
        bool lower = !c.have_el3 || sbrbe_allows[sbrbe][c.secure];
        bool allowed[4] = {
            lower && (bits & (c.tge ? 4 : 1)),
            lower && (bits & 2),
            lower && (bits & 8),
            c.v1p1 && (e3 == 1 || e3 == 2),
        };

        for (int el = 0; el < 4; el++) {
            g_assert_cmpint(!brbe_prohibition(&c, el), ==, allowed[el]);
        }
    }
}

static void test_freeze_mask(void)
{
    const uint64_t fzp = 1 << 8;
    const uint64_t from_3 = 0x7ffffff8;

    g_assert_cmphex(brbe_freeze_mask(0, 0, from_3), ==, 0);
    g_assert_cmphex(brbe_freeze_mask(fzp, 0, from_3), ==, 0x100000007);
    g_assert_cmphex(brbe_freeze_mask(0, fzp, from_3), ==, 0x7ffffff8);
    g_assert_cmphex(brbe_freeze_mask(fzp, 0, 0x7fffffff), ==, 0x100000000);
    g_assert_cmphex(brbe_freeze_mask(fzp, fzp, 0), ==, 0x17fffffff);
}

static void test_res0_fields(void)
{
    static const uint64_t rows[][4] = {
        /* BRBINF as given and as kept; whether source and target stay */
        { 0x0000001200000ae0, 0, 0, 0 },
        { 0x00000012000007e1, 0x00000012000007c1, 0, 1 },
        { 0x00000012000007e2, 0x0000001200000722, 1, 0 },
        { 0x00004012000008e3, 0x00004000000008e3, 1, 1 },
        { 0x0000001200002e63, 0x0000001200002e43, 1, 1 },
        { 0xffff8000ffffc01f, 0x0000000000000003, 1, 1 },
    };

    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        BRBERecord r = brbe_mask_record((BRBERecord) { rows[i][0], 1, 1 });

        g_assert_cmphex(r.inf, ==, rows[i][1]);
        g_assert_cmphex(r.source, ==, rows[i][2]);
        g_assert_cmphex(r.target, ==, rows[i][3]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rules/cycle-code", test_cycle_code);
    g_test_add_func("/rules/filter", test_filter);
    g_test_add_func("/rules/prohibited-regions", test_prohibited_regions);
    g_test_add_func("/rules/freeze-mask", test_freeze_mask);
    g_test_add_func("/rules/res0-fields", test_res0_fields);
    return g_test_run();
}
