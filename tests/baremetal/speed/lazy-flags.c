/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A compare only notes its operands. Whatever next reads or writes the flags
 * outside generated code must agree. With "park", stops for the script outside.
 */
#include "hot.h"

enum { V = 1, C = 2, Z = 4, N = 8 };

typedef struct Compare {
    uint64_t left, right;
    unsigned flags;
} Compare;

static const Compare compares[] = {
    { BIT(63), 1, C | V }, { 5, 5, Z | C }, { 1, 2, N }, { 0, BIT(63), N | V },
};

/* Before the compare, each flag has the opposite value. */
static const Frame *run(const void *code, const Compare *c, const void *x3)
{
    return heat_up(spsr_for(1), code, (uint64_t[4]) {
        c->left, c->right, BITS(c->flags ^ 15, 28), (uint64_t)x3,
    });
}

static unsigned flags_of(const Frame *end)
{
    return end->spsr >> 28 & 15;
}

static void check_flags_are_clear(const Frame *end, const char *insn)
{
    check(frame_ec(end) == EC_BRK && !flags_of(end) && !end->x[1],
          "%s clears the flags", insn);
}

static void check_compare(const Compare *c)
{
    static char bytes[2 * PAGE_SIZE] PAGE_ALIGNED;

    check_context("flags %x", c->flags);
    check_eq(flags_of(run(then_brk, c, NULL)), c->flags, "an exception");
    check_flags_are_clear(run(then_rndr, c, NULL), "RNDR");
    /* QEMU uses option A, which SETP marks with a clear C. */
    check_flags_are_clear(run(then_set, c, bytes), "SETP");
    check_eq(frame_ec(run(within_set, c, bytes)),
             c->flags & C ? EC_MOPS : EC_BRK, "SETM reads C");
    check_eq(flags_of(run(then_eret, &(Compare) { 2, 1, c->flags },
                          aarch32_keeps_flags)),
             c->flags, "an ERET to AArch32 sets the flags");
    check_eq(flags_of(run(then_eret, c, aarch32_compares)), Z | C,
             "and so does a compare there");
}

int main(void)
{
    if (has_arg("park")) {
        print("parking\n");
        run(then_park, &compares[0], NULL);
    }
    for (size_t i = 0; i < ARRAY_SIZE(compares); i++) {
        check_compare(&compares[i]);
    }
    return 0;
}
