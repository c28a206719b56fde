/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Compares QEMU's branch history with the model's list of transfers. */
#include <inttypes.h>
#include "history.h"
#include "history/record.h"
#include "sysregs.h"
#include "tally.h"

/* The last transfers may differ: the traced guest exits, the other stays. */
#define MAX_DIFFERENT_ENDING 2

static const RecordType types[] = {
    [HISTORY_DIRECT] = TYPE_DIRECT, [HISTORY_INDIRECT] = TYPE_INDIRECT,
    [HISTORY_RETURN] = TYPE_RETURN, [HISTORY_CONDITIONAL] = TYPE_CONDITIONAL,
    [HISTORY_DIRECT_CALL] = TYPE_DIRECT_CALL,
    [HISTORY_INDIRECT_CALL] = TYPE_INDIRECT_CALL,
    [HISTORY_ERET] = TYPE_ERET, [HISTORY_CALL] = TYPE_CALL,
    [HISTORY_TRAP] = TYPE_TRAP, [HISTORY_INSN_DEBUG] = TYPE_INSN_DEBUG,
    [HISTORY_ALIGNMENT] = TYPE_ALIGNMENT, [HISTORY_SERROR] = TYPE_SERROR,
    [HISTORY_INSN_FAULT] = TYPE_INSN_FAULT,
    [HISTORY_DATA_FAULT] = TYPE_DATA_FAULT,
    [HISTORY_IRQ] = TYPE_IRQ, [HISTORY_FIQ] = TYPE_FIQ,
};

size_t compare_history(GBytes *transfers, GBytes *history)
{
    gsize size, history_size;
    const Transfer *want = g_bytes_get_data(transfers, &size);
    const HistoryRecord *got = g_bytes_get_data(history, &history_size);
    const HistoryRecord *end = got + history_size / sizeof(*got);
    size_t count = size / sizeof(*want) - MAX_DIFFERENT_ENDING;

    for (size_t i = 0; i < count; i++, want++, got++) {
        g_assert_true(got + 1 < end);
        g_assert_cmpuint(history_kind(got), <, G_N_ELEMENTS(types));
        g_assert_cmphex(got->source, ==, want->source);
        g_assert_cmphex(got->target, ==, want->target);
        g_assert_cmphex(types[history_kind(got)], ==, want->type);
        g_assert_cmpuint(history_source_el(got), ==, want->source_el);
        g_assert_cmpuint(history_target_el(got), ==, want->target_el);
        g_assert_cmpuint(history_insns(got), ==, want->insns);
        if (history_has_syndrome(history_kind(got))) {
            got++;
            g_assert_cmpuint(history_kind(got), ==, HISTORY_SYNDROME);
            g_assert_cmphex(got->source, ==, want->esr);
        }
    }
    return count;
}
