/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The architecture's rules for records, applied to a trace. */
#include "records.h"

/* The state outside BRBE's own registers that the rules depend on. */
typedef struct Context {
    bool el2, el3, v1p1, secure, tge;
} Context;

static Context read_context(void)
{
    Context c = {
        .el2 = have_el(2),
        .el3 = have_el(3),
        .v1p1 = have_brbe_v1p1(),
        .secure = security_state() == SECURE,
    };

    c.tge = c.el2 && (read_sysreg(hcr_el2) & HCR_TGE) &&
            (!c.secure || (read_sysreg(scr_el3) & SCR_EEL2));
    return c;
}

static bool el3_records(const Context *c, const Recording *r)
{
    return c->v1p1 &&
           !(r->mdcr_el3 & MDCR_E3BREC) != !(r->mdcr_el3 & MDCR_E3BREW);
}

static bool allowed(const Context *c, const Recording *r, const Step *step)
{
    unsigned sbrbe = r->mdcr_el3 >> 32 & 3;

    if (step->aarch32 || (r->brbfcr & BRBFCR_PAUSED)) {
        return false;
    }
    if (step->el == 3) {
        return el3_records(c, r);
    }
    if (c->el3 && (sbrbe == 0 || (sbrbe == 1 && c->secure))) {
        return false;
    }
    if (step->el == 0) {
        return (c->tge ? r->brbcr_el2 : r->brbcr_el1) & BRBCR_E0BRE;
    }
    return (step->el == 2 ? r->brbcr_el2 : r->brbcr_el1) & BRBCR_EXBRE;
}

static bool set_in_both(const Context *c, const Recording *r, uint64_t bit)
{
    return (r->brbcr_el1 & bit) && (!c->el2 || (r->brbcr_el2 & bit));
}

static bool level_asks_for(const Context *c, const Recording *r, int el,
                           uint64_t bit)
{
    if (el == 3) {
        return el3_records(c, r);
    }
    return (el == 2 ? r->brbcr_el2 : r->brbcr_el1) & bit;
}

static bool selected(const Context *c, const Recording *r, const Step *step)
{
    static const uint64_t filter[] = {
        [TYPE_DIRECT] = BRBFCR_DIRECT,
        [TYPE_INDIRECT] = BRBFCR_INDIRECT,
        [TYPE_CALL] = BRBFCR_DIRCALL,
        [TYPE_INDIRECT_CALL] = BRBFCR_INDCALL,
        [TYPE_RETURN] = BRBFCR_RTN,
        [TYPE_CONDITIONAL] = BRBFCR_CONDDIR,
    };
    unsigned type = step->what & TYPE_MASK;

    if (step->what & EXCEPTION) {
        return level_asks_for(c, r, step[1].el, BRBCR_EXCEPTION);
    }
    if (!(step->what & TAKEN)) {
        return false;
    }
    if (type == TYPE_ERET) {
        return level_asks_for(c, r, step->el, BRBCR_ERTN);
    }
    return !(r->brbfcr & filter[type]) != !(r->brbfcr & BRBFCR_ENI);
}

/* Traces are too short to saturate the count. */
static uint64_t encode_cycles(unsigned cycles)
{
    int exponent = cycles < 256 ? 0 : 24 - __builtin_clz(cycles);

    return exponent ? exponent << 8 | (cycles >> (exponent - 1) & 0xff)
                    : cycles;
}

static Record make_record(const Step *step, bool from, bool to, bool mpred)
{
    Record record = { .info = INF_TYPE(step->what & TYPE_MASK) };

    if (from) {
        record.source = step->pc;
        record.info |= INF_SOURCE_VALID;
        record.info |= mpred && (step->what & MISPREDICTED) ? INF_MPRED : 0;
    }
    if (to) {
        record.target = step[1].pc;
        record.info |= INF_TARGET_VALID | INF_EL(step[1].el);
    }
    return record;
}

int expect_records(Path *path, int steps, const Recording *recording,
                   Record want[MAX_RECORDS])
{
    Context c = read_context();
    Recording r = *recording;
    Record ring[MAX_RECORDS];
    int total = 0, kept = brbe_size();
    unsigned cycles = 0;
    bool known = false;

    for (Step *step = path->steps; step < path->steps + steps; step++) {
        bool from, to;

        r.brbcr_el1 = step->what & WRITES_BRBCR ? step->value : r.brbcr_el1;
        r.brbfcr = step->what & WRITES_BRBFCR ? step->value : r.brbfcr;
        if (step->what & INVALIDATES) {
            total = 0;
            known = false;
        }
        from = allowed(&c, &r, step);
        known = known && from && set_in_both(&c, &r, BRBCR_CC);
        cycles += !!(step->what & RETIRES);
        step->what &= ~CAPTURED;
        if (!selected(&c, &r, step)) {
            continue;
        }
        to = allowed(&c, &r, step + 1);
        if (from || to) {
            Record *record = &ring[total++ % MAX_RECORDS];

            *record = make_record(step, from, to,
                                  set_in_both(&c, &r, BRBCR_MPRED));
            record->info |= known ? INF_CC(encode_cycles(cycles)) : INF_CCU;
            step->what |= CAPTURED;
            known = true;
            cycles = 0;
        }
    }
    kept = total < kept ? total : kept;
    for (int i = 0; i < kept; i++) {
        want[i] = ring[(total - 1 - i) % MAX_RECORDS];
    }
    return kept;
}

bool brbe_holds_path(Path *path, int steps, const Recording *recording)
{
    Record want[MAX_RECORDS];

    return brbe_holds(want, expect_records(path, steps, recording, want));
}

bool records_match(const Probe *probe)
{
    Path *path = probe_plan(probe);

    return probe_run(probe, path) &&
           brbe_holds_path(path, path->length, probe->recording);
}
