/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The code that the drivers profile */
#include "workload.h"

static void add_word(Workload *w, uint32_t insn)
{
    w->code[w->words++] = insn;
}

static void add_executed(Workload *w, uint32_t does, unsigned word,
                         unsigned target)
{
    w->trace[w->length++] = (Executed) { RETIRES | does, word, target };
}

static void add_plain(Workload *w, uint32_t insn, uint32_t does)
{
    add_executed(w, does, w->words, 0);
    add_word(w, insn);
}

static void add_piece(Workload *w, bool may_increment)
{
    unsigned first = w->words;

    switch (below(8)) {
    case 0:
        add_plain(w, INSN("ldr x0, [x23]"), LOADS);
        break;
    case 1:
        add_plain(w, INSN("str x0, [x23]"), STORES);
        break;
    case 2:
        add_plain(w, INSN("cbnz xzr, ."), BRANCHES);
        break;
    case 3:
        add_executed(w, JUMP(TYPE_DIRECT), first, first + 2);
        add_word(w, INSN("b . + 8"));
        add_word(w, INSN("udf #0"));
        break;
    case 4:
        add_executed(w, JUMP(TYPE_CALL), first, first + 2);
        add_executed(w, JUMP(TYPE_RETURN), first + 2, first + 1);
        add_executed(w, JUMP(TYPE_DIRECT), first + 1, first + 3);
        add_word(w, INSN("bl . + 8"));
        add_word(w, INSN("b . + 8"));
        add_word(w, INSN("ret"));
        break;
    case 5:
        if (may_increment) {
            add_plain(w, INSN("msr pmswinc_el0, x24"), INCREMENTS);
            break;
        }
        /* fall through */
    default:
        add_plain(w, INSN("add x0, x0, #1"), 0);
    }
}

void workload_draw(Workload *w, bool may_increment)
{
    unsigned pieces = 1 + below(MAX_BODY / 4), lap, laps;

    w->words = w->length = 0;
    add_plain(w, INSN("movz x1, #0"), 0);
    while (pieces--) {
        add_piece(w, may_increment);
    }
    add_plain(w, INSN("subs x1, x1, #1"), 0);
    add_executed(w, JUMP(TYPE_CONDITIONAL), w->words, 1);
    add_word(w, INSN("b.ne .") | ((1 - w->words) & 0x7ffff) << 5);

    lap = w->length - 1;
    laps = 1 + (below((MAX_TRACE - 1) / lap) >> (one_in(3) ? 4 : 0));
    w->code[0] |= laps << 5;
    for (; w->length < 1 + laps * lap; w->length++) {
        w->trace[w->length] = w->trace[w->length - lap];
    }
    w->trace[w->length - 1].does &= ~TAKEN;
}

unsigned workload_count(const Workload *w, uint32_t does, unsigned length)
{
    unsigned count = 0;

    for (unsigned i = 0; i < length && i < w->length; i++) {
        count += !!(w->trace[i].does & does);
    }
    return count;
}

void workload_emit_operands(uint64_t incremented)
{
    static uint64_t data;

    emit_move(23, (uint64_t)&data);
    emit_move(24, incremented);
}

void workload_emit(Workload *w)
{
    w->address = here();
    for (unsigned i = 0; i < w->words; i++) {
        emit(w->code[i]);
    }
}
