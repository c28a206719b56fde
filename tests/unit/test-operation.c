/*
 * The classification of A64 instructions
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include "operation.h"

/* Encodings from GNU as; payloads from SPE's operation packet */
static const struct {
    uint32_t insn;
    unsigned access, payload;
    const char *text;
} rows[] = {
    { 0xf9400020, OP_LOAD, 0x00, "ldr x0, [x1]" },
    { 0x38001c20, OP_STORE, 0x01, "strb w0, [x1, #1]!" },
    { 0xb8a26820, OP_LOAD, 0x00, "ldrsw x0, [x1, x2]" },
    { 0x58000000, OP_LOAD, 0x00, "ldr x0, ." },
    { 0xa94007e0, OP_LOAD, 0x00, "ldp x0, x1, [sp]" },
    { 0xad0007e0, OP_STORE, 0x05, "stp q0, q1, [sp]" },
    { 0x3d800020, OP_STORE, 0x05, "str q0, [x1]" },
    { 0x3dc00020, OP_LOAD, 0x04, "ldr q0, [x1]" },
    { 0x4c407000, OP_LOAD, 0x04, "ld1 {v0.16b}, [x0]" },
    { 0xf8200420, OP_LOAD, 0x00, "ldraa x0, [x1]" },
    { 0xc85f7c20, OP_LOAD, 0x0a, "ldxr x0, [x1]" },
    { 0xc802fc20, OP_STORE, 0x1b, "stlxr w2, x0, [x1]" },
    { 0xc87f8820, OP_LOAD, 0x1a, "ldaxp x0, x2, [x1]" },
    { 0xc8dffc20, OP_LOAD, 0x12, "ldar x0, [x1]" },
    { 0xf8bfc020, OP_LOAD, 0x12, "ldapr x0, [x1]" },
    { 0xd9000020, OP_STORE, 0x13, "stlur x0, [x1]" },
    { 0xc8a07c22, OP_MEMORY, 0x06, "cas x0, x2, [x1]" },
    { 0x4860fc82, OP_MEMORY, 0x16, "caspal x0, x1, x2, x3, [x4]" },
    { 0xf8200022, OP_MEMORY, 0x06, "ldadd x0, x2, [x1]" },
    { 0xf8a08022, OP_MEMORY, 0x16, "swpa x0, x2, [x1]" },
    { 0xd9200820, OP_STORE, 0x15, "stg x0, [x1]" },
    { 0xd9600020, OP_LOAD, 0x14, "ldg x0, [x1]" },
    { 0x19010440, OP_MEMORY, 0x20, "cpyfp [x0]!, [x1]!, x2!" },
    { 0x19c20420, OP_STORE, 0x25, "setp [x0]!, x1!, x2" },
    { 0xa400a000, OP_LOAD, 0x10, "ld1b z0.b, p0/z, [x0]" },
    { 0xe5e0e000, OP_STORE, 0x11, "st1d z0.d, p0, [x0]" },
    { 0xe1200000, OP_STORE, 0x11, "str za[w12, 0], [x0]" },
    { 0xd50b7420, OP_STORE, 0x11, "dc zva, x0" },
    { 0x9a820020, 0, 0x01, "csel x0, x1, x2, eq" },
    { 0xfa411800, 0, 0x01, "ccmp x0, #1, #0, ne" },
    { 0x8b020020, 0, 0x00, "add x0, x1, x2" },
    { 0x04220020, 0, 0x00, "add z0.b, z1.b, z2.b" },
    { 0xd50b7e20, 0, 0x00, "dc civac, x0" },
};

static void test_operations(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_test_message("%s", rows[i].text);
        g_assert_cmphex(a64_operation(rows[i].insn), ==,
                        rows[i].access | rows[i].payload);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/operation/a64", test_operations);
    return g_test_run();
}
