/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Random settings of the trace unit, for trace-handlers.S */
#include <stdlib.h>
#include "emit.h"
#include "layout.h"
#include "sysregs.h"
#include "trace-sessions.h"

#define LEVELS 0x7f
#define RANGES 0xf
#define MOST_DUMPS 60

static int by_value(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* The start/stop function needs distinct addresses, in order. */
static void choose_comparators(Program *p, Session *s, size_t program_size)
{
    for (int i = 0; i < COMPARATORS; i++) {
        uint32_t offset = below(p, (int32_t)(program_size / 32)) * 32 + i * 4;

        s->comparator[i].value = chance(p, 20) ?
            HANDLERS_BASE + offset % 0x3000 : PROGRAM_BASE + offset;
    }
    qsort(s->comparator, COMPARATORS, sizeof(s->comparator[0]), by_value);
    /* Both comparators of a range must have the same attributes. */
    for (int i = 0; i < COMPARATORS; i += 2) {
        s->comparator[i].type = s->comparator[i + 1].type =
            some_of(p, TRCACATR_CID | TRCACATR_VMID, 15) |
            some_of(p, LEVELS, 10) << TRCACATR_EXLEVEL_SHIFT;
    }
    s->cidcvr = below(p, 2);
    s->vmidcvr = below(p, 2);
    /* A byte that is ignored must be 0. */
    s->cidcctlr = some_of(p, 0xf & ~s->cidcvr, 30);
    s->vmidcctlr = some_of(p, 0xf & ~s->vmidcvr, 30);
}

static uint64_t choose_selector(Program *p)
{
    unsigned group = GROUP_ADDRESSES + below(p, 4);
    unsigned members = group == GROUP_ADDRESSES ? 0xff :
                       group == GROUP_RANGES ? RANGES : 1;

    return TRCRSCTLR_GROUP(group) | some_of(p, members, 70) |
           some_of(p, TRCRSCTLR_INV, 50);
}

static void choose_filters(Program *p, Session *s)
{
    s->victlr = SELECTOR_TRUE | TRCVICTLR_SSSTATUS;
    if (chance(p, 25)) {
        s->victlr |= some_of(p, LEVELS, 40) << TRCVICTLR_EXLEVEL_SHIFT |
                     some_of(p, TRCVICTLR_TRCERR, 50);
    }
    if (chance(p, 25)) {
        s->viiectlr = some_of(p, RANGES, 40) | some_of(p, RANGES, 25) << 16;
    }
    if (chance(p, 20)) {
        uint64_t starts = some_of(p, 0xff, 50);

        s->vissctlr = starts | some_of(p, 0xff & ~starts, 50) << 16;
        s->victlr ^= some_of(p, TRCVICTLR_SSSTATUS, 50);
    }
    if (chance(p, 20)) {
        s->rsctlr[0] = choose_selector(p) | some_of(p, TRCRSCTLR_PAIRINV, 50);
        s->rsctlr[1] = choose_selector(p);
        s->victlr ^= SELECTOR_TRUE ^
                     (chance(p, 50) ? SELECTOR_PAIR(1) : 2 + below(p, 2));
    }
}

static Session choose_session(Program *p, size_t program_size)
{
    bool wraps = chance(p, 20);
    Session s = {
        .dumps = wraps ? MOST_DUMPS : 1 + below(p, MOST_DUMPS / 3),
        .configr = some_of(p, TRCCONFIGR_BB | TRCCONFIGR_CCI, 25) |
            some_of(p, TRCCONFIGR_CID | TRCCONFIGR_VMID | TRCCONFIGR_TS, 50),
        .rsr = some_of(p, TRCRSR_TA, 50),
        .syncpr = wraps ? 8 + below(p, 3) :
                  chance(p, 20) ? 0 : 8 + below(p, 13),
        .ccctlr = 1 + below(p, chance(p, 70) ? 30 : 0xfff),
        .trblimitr = TRBLIMITR_E | TRBLIMITR_TM(TRB_CARRY_ON) |
            TRBLIMITR_FM(chance(p, 70) ? 1 + 2 * below(p, 2) : TRB_STOP) |
            some_of(p, TRBLIMITR_NVM, 50) |
            (TRACE_BUFFER + (wraps ? 0x1000 : TRACE_BUFFER_SIZE)),
        .trfcr_el1 = TRFCR_TS(1) | some_of(p, TRFCR_E0TRE | TRFCR_EXTRE, 90),
        .trfcr_el2 = some_of(p, TRFCR_E0TRE | TRFCR_EXTRE | TRFCR_CX, 90),
    };

    if (chance(p, 50) && (s.configr & TRCCONFIGR_BB)) {
        s.bbctlr = 1 | some_of(p, RANGES | TRCBBCTLR_INCLUDE, 50);
    }
    choose_comparators(p, &s, program_size);
    choose_filters(p, &s);
    return s;
}

GArray *generate_sessions(guint32 seed, unsigned dumps, size_t program_size)
{
    GArray *sessions = g_array_new(false, false, sizeof(Session));
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    Program chooser = { .rand = rand };

    /* The program rounds its dumps up. */
    for (uint64_t covered = 0; covered < dumps + 200;) {
        Session session = choose_session(&chooser, program_size);

        g_array_append_val(sessions, session);
        covered += session.dumps;
    }
    return sessions;
}
