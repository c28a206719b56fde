/*
 * The classification of A64 instructions
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include "isa/classify.h"
#include "spe/packet.h"

/* Encodings from GNU as; payloads from SPE's operation packet, at 256 bits */
static const struct {
    uint32_t insn;
    unsigned access, payload;
    const char *text;
} rows[] = {
    { 0xf9400020, INSN_LOAD, 0x00, "ldr x0, [x1]" },
    { 0x38001c20, INSN_STORE, 0x01, "strb w0, [x1, #1]!" },
    { 0xb8a26820, INSN_LOAD, 0x00, "ldrsw x0, [x1, x2]" },
    { 0x58000000, INSN_LOAD, 0x00, "ldr x0, ." },
    { 0xa94007e0, INSN_LOAD, 0x00, "ldp x0, x1, [sp]" },
    { 0xad0007e0, INSN_STORE, 0x05, "stp q0, q1, [sp]" },
    { 0x3d800020, INSN_STORE, 0x05, "str q0, [x1]" },
    { 0x3dc00020, INSN_LOAD, 0x04, "ldr q0, [x1]" },
    { 0x4c407000, INSN_LOAD, 0x04, "ld1 {v0.16b}, [x0]" },
    { 0xf8200420, INSN_LOAD, 0x00, "ldraa x0, [x1]" },
    { 0xc85f7c20, INSN_LOAD, 0x0a, "ldxr x0, [x1]" },
    { 0xc802fc20, INSN_STORE, 0x1b, "stlxr w2, x0, [x1]" },
    { 0xc87f8820, INSN_LOAD, 0x1a, "ldaxp x0, x2, [x1]" },
    { 0xc8dffc20, INSN_LOAD, 0x12, "ldar x0, [x1]" },
    { 0xf8bfc020, INSN_LOAD, 0x12, "ldapr x0, [x1]" },
    { 0xd9000020, INSN_STORE, 0x13, "stlur x0, [x1]" },
    { 0xc8a07c22, INSN_MEMORY, 0x06, "cas x0, x2, [x1]" },
    { 0x4860fc82, INSN_MEMORY, 0x16, "caspal x0, x1, x2, x3, [x4]" },
    { 0xf8200022, INSN_MEMORY, 0x06, "ldadd x0, x2, [x1]" },
    { 0xf8a08022, INSN_MEMORY, 0x16, "swpa x0, x2, [x1]" },
    { 0xd9200820, INSN_STORE, 0x11, "stg x0, [x1]" },
    { 0xd9600020, INSN_LOAD, 0x10, "ldg x0, [x1]" },
    { 0x19010440, INSN_MEMORY, 0x10, "cpyfp [x0]!, [x1]!, x2!" },
    { 0x19c20420, INSN_STORE, 0x11, "setp [x0]!, x1!, x2" },
    { 0xa400a000, INSN_LOAD, 0x3c, "ld1b z0.b, p0/z, [x0]" },
    { 0xe5e0e000, INSN_STORE, 0x3d, "st1d z0.d, p0, [x0]" },
    { 0xe1200000, INSN_STORE, 0x11, "str za[w12, 0], [x0]" },
    { 0xd50b7420, INSN_STORE, 0x11, "dc zva, x0" },
    { 0xf820003f, INSN_STORE, 0x07, "stadd x0, [x1]" },
    { 0xf8a0003f, INSN_STORE, 0x07, "ldadda x0, xzr, [x1]" },
    { 0xc8bf7c22, INSN_STORE, 0x07, "cas xzr, x2, [x1]" },
    { 0xf820803f, INSN_MEMORY, 0x06, "swp x0, xzr, [x1]" },
    { 0xd9200020, INSN_STORE, 0x11, "stzgm x0, [x1]" },
    { 0xd9a00020, INSN_STORE, 0x11, "stgm x0, [x1]" },
    { 0xd9e00020, INSN_LOAD, 0x10, "ldgm x0, [x1]" },
    { 0xd50b7460, INSN_STORE, 0x11, "dc gva, x0" },
    { 0xf9800020, 0, 0x00, "prfm pldl1keep, [x1]" },
    { 0x1e620c20, 0, 0x01, "fcsel d0, d1, d2, eq" },
    { 0x1e611400, 0, 0x01, "fccmp d0, d1, #0, ne" },
    { 0x9a820020, 0, 0x01, "csel x0, x1, x2, eq" },
    { 0xfa411800, 0, 0x01, "ccmp x0, #1, #0, ne" },
    { 0x8b020020, 0, 0x00, "add x0, x1, x2" },
    { 0x04220020, 0, 0x38, "add z0.b, z1.b, z2.b" },
    { 0xd50b7e20, 0, 0x00, "dc civac, x0" },
};

static void test_operations(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        uint32_t traits = a64_classify(rows[i].insn, false).traits;
        SPERecord packet = {};

        g_test_message("%s", rows[i].text);
        spe_add_operation(&packet, &(SPESample) {
            .traits = traits, .vector_bits = 256,
        });
        g_assert_cmphex(traits & INSN_MEMORY, ==, rows[i].access);
        g_assert_cmphex(packet.bytes[1], ==, rows[i].payload);
    }
}

/* From the instructions' pages in the Arm ARM; GNU as 2.40 lacks them. */
static void test_guarded_stack(void)
{
    static const struct {
        uint32_t insn, access;
        int offset;
    } gcs[] = {
        { 0x94000001, INSN_STORE, -8 },     /* BL */
        { 0xd73f0801, INSN_STORE, -8 },     /* BLRAA */
        { 0xd65f0bff, INSN_LOAD, 0 },       /* RETAA */
        { 0xd508779f, INSN_STORE, -32 },    /* GCSPUSHX */
        { 0xd50877bf, INSN_LOAD, 0 },       /* GCSPOPCX */
        { 0xd50877df, INSN_LOAD, 0 },       /* GCSPOPX */
    };
    const uint32_t gcsstr = 0xd91f0c20, br = 0xd61f0000, eret = 0xd69f03e0;

    for (size_t i = 0; i < G_N_ELEMENTS(gcs); i++) {
        A64Insn on = a64_classify(gcs[i].insn, true);

        g_assert_cmphex(on.traits & INSN_MEMORY, ==, gcs[i].access);
        g_assert_cmpint(on.address.base, ==, REG_GCSPR);
        g_assert_cmpint(on.address.offset, ==, gcs[i].offset);
        g_assert_false(a64_classify(gcs[i].insn, false).traits & INSN_MEMORY);
    }
    g_assert_true(a64_classify(gcsstr, false).traits & INSN_STORE);
    g_assert_false(a64_classify(br, true).traits & INSN_MEMORY);
    g_assert_false(a64_classify(eret, true).traits & INSN_MEMORY);
}

/*
 * Cases that no bare-metal trace has: LSE128, which GNU as 2.40 lacks, and near
 * misses.
 */
static void test_details(void)
{
    const uint32_t atomic_load = 1 << DETAIL_ATOMIC | 1 << DETAIL_ATOMIC_LOAD;
    const uint32_t ordered = 1 << DETAIL_ACQUIRE | 1 << DETAIL_RELEASE;
    const struct {
        uint32_t insn, details;
    } cases[] = {
        { 0x19211040, atomic_load },            /* LDCLRP */
        { 0x19e18040, atomic_load | ordered },  /* SWPPAL */
        { 0xd5182080, 0 },                      /* MSR S3_0_C2_C0_4 */
        { 0xd51e2000, 0 },                      /* MSR TTBR0_EL3 */
        { 0xd518d080, 0 },                      /* MSR TPIDR_EL1 */
        { 0xd50322df, 0 },                      /* CLRBHB */
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_assert_cmphex(a64_classify(cases[i].insn, false).details, ==,
                        cases[i].details);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/classify/operations", test_operations);
    g_test_add_func("/classify/guarded-stack", test_guarded_stack);
    g_test_add_func("/classify/details", test_details);
    return g_test_run();
}
