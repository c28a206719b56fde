/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Decodes ESR_ELx: the class, and the ISS of aborts, traps and calls. */
#include "report/syndrome.h"

#include <glib.h>
#include <stdbool.h>

enum {
    EC_SVC = 0x15,
    EC_HVC = 0x16,
    EC_SMC = 0x17,
    EC_SYSTEM_REGISTER = 0x18,
    EC_FETCH_ABORT_FROM_BELOW = 0x20,
    EC_FETCH_ABORT = 0x21,
    EC_DATA_ABORT_FROM_BELOW = 0x24,
    EC_DATA_ABORT = 0x25,
    EC_BRK = 0x3c,
};

#define BITS(value, start, length) \
    (unsigned)((value) >> (start) & ((1U << (length)) - 1))

static const char *const classes[64] = {
    [0x00] = "undefined instruction, or no exception yet",
    [0x01] = "trapped WFI or WFE",
    [0x03] = "trapped AArch32 register access",
    [0x07] = "trapped FP or SIMD instruction",
    [0x09] = "trapped pointer authentication",
    [0x0d] = "branch target exception",
    [0x0e] = "illegal execution state",
    [0x11] = "AArch32 SVC",
    [EC_SVC] = "SVC",
    [EC_HVC] = "HVC",
    [EC_SMC] = "SMC",
    [EC_SYSTEM_REGISTER] = "trapped",
    [0x19] = "trapped SVE instruction",
    [0x1a] = "trapped ERET",
    [0x1c] = "pointer authentication failure",
    [0x1d] = "trapped SME instruction",
    [0x1e] = "granule protection check",
    [EC_FETCH_ABORT_FROM_BELOW] = "instruction abort from a lower EL",
    [EC_FETCH_ABORT] = "instruction abort",
    [0x22] = "misaligned PC",
    [EC_DATA_ABORT_FROM_BELOW] = "data abort from a lower EL",
    [EC_DATA_ABORT] = "data abort",
    [0x26] = "misaligned SP",
    [0x27] = "memory copy or set exception",
    [0x2c] = "floating-point exception",
    [0x2d] = "guarded control stack exception",
    [0x2f] = "SError",
    [0x30 ... 0x31] = "breakpoint",
    [0x32 ... 0x33] = "software step",
    [0x34 ... 0x35] = "watchpoint",
    [0x38] = "AArch32 BKPT",
    [EC_BRK] = "BRK",
};

static void describe_fault(GString *text, unsigned status)
{
    static const char *const by_level[] = {
        "address size", "translation", "access flag", "permission",
    };
    static const char *const others[64] = {
        [0x10] = "external abort",
        [0x11] = "tag check fault",
        [0x13 ... 0x17] = "external abort in a table walk",
        [0x21] = "alignment fault",
        [0x23 ... 0x28] = "granule protection fault",
        [0x29] = "address size fault at level -1",
        [0x2b] = "translation fault at level -1",
        [0x30] = "TLB conflict",
    };

    if (status / 4 < G_N_ELEMENTS(by_level)) {
        g_string_append_printf(text, ", %s fault at level %u",
                               by_level[status / 4], status % 4);
    } else if (others[status]) {
        g_string_append_printf(text, ", %s", others[status]);
    }
}

char *syndrome_describe(uint64_t esr)
{
    unsigned class = BITS(esr, 26, 6);
    GString *text = g_string_new(classes[class] ?: "unknown class");

    switch (class) {
    case EC_DATA_ABORT_FROM_BELOW:
    case EC_DATA_ABORT:
        g_string_append(text, BITS(esr, 6, 1) ? " on a write" : " on a read");
        G_GNUC_FALLTHROUGH;
    case EC_FETCH_ABORT_FROM_BELOW:
    case EC_FETCH_ABORT:
        describe_fault(text, BITS(esr, 0, 6));
        break;
    case EC_SYSTEM_REGISTER:
        g_string_append_printf(text, " %s S%u_%u_C%u_C%u_%u",
                               BITS(esr, 0, 1) ? "read of" : "write to",
                               BITS(esr, 20, 2), BITS(esr, 14, 3),
                               BITS(esr, 10, 4), BITS(esr, 1, 4),
                               BITS(esr, 17, 3));
        break;
    case EC_SVC ... EC_SMC:
    case EC_BRK:
        g_string_append_printf(text, " #0x%x", BITS(esr, 0, 16));
        break;
    default:
        break;
    }
    return g_string_free(text, false);
}
