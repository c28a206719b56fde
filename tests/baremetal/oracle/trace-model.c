/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * What the trace unit must trace. Where the architecture leaves a choice, this
 * has the one that docs/conformance.md states: a block runs from branch to
 * branch, and a change of region or context is seen at the next ISB or
 * exception.
 */
#include "trace-model.h"

/* An Exception packet's TYPE is the low bits of BRBE's. */
#define EXCEPTION_TYPE(type) ((type) & 0x1f)

static void write_register(TraceModel *t, const Cpu *cpu, uint32_t reg,
                           uint64_t value)
{
    bool redirects = cpu->el == 2 && (cpu->hcr & HCR_E2H);
    Session *s = &t->session;
    uint64_t if_el2 = cpu->el2 ? value : 0;
    const struct {
        uint32_t reg;
        uint64_t *word, value;
    } places[] = {
        { TRCPRGCTLR, &t->prgctlr, value },
        { TRCCONFIGR, &s->configr, value },
        { TRCRSR, &s->rsr, value },
        { TRCCCCTLR, &s->ccctlr, value },
        { TRCVICTLR, &s->victlr, value },
        { TRCVIIECTLR, &s->viiectlr, value },
        { TRCVISSCTLR, &s->vissctlr, value },
        { TRCRSCTLR(2), &s->rsctlr[0], value },
        { TRCRSCTLR(3), &s->rsctlr[1], value },
        { TRCCIDCVR0, &s->cidcvr, value },
        { TRCCIDCCTLR0, &s->cidcctlr, value },
        { TRCVMIDCVR0, &s->vmidcvr, value },
        { TRCVMIDCCTLR0, &s->vmidcctlr, value },
        { TRBLIMITR_EL1, &s->trblimitr, value },
        { TRFCR_EL1, redirects ? &s->trfcr_el2 : &s->trfcr_el1, value },
        { TRFCR_EL12, &s->trfcr_el1, value },
        { TRFCR_EL2, &s->trfcr_el2, if_el2 },
        { CONTEXTIDR_EL1, &t->contextidr[1 + redirects], value },
        { CONTEXTIDR_EL12, &t->contextidr[1], value },
        { CONTEXTIDR_EL2, &t->contextidr[2], if_el2 },
    };

    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        if (reg == places[i].reg) {
            *places[i].word = places[i].value;
        }
    }
    for (uint32_t i = 0; i < COMPARATORS; i++) {
        if (reg == TRCACVR(i)) {
            s->comparator[i].value = value;
        } else if (reg == TRCACATR(i)) {
            s->comparator[i].type = value & ~(cpu->el2 ? 0 : TRCACATR_VMID);
        }
    }
}

/* Tables D3-1 and D6-3 */
static bool is_allowed(const Session *s, const Cpu *cpu)
{
    bool tge = has_hcr_bit(cpu, HCR_TGE);
    bool el1_owns = !el2_enabled(cpu) || (cpu->mdcr2 & MDCR_E2TB(2));
    bool secure_owns = cpu->el3 && !(cpu->mdcr3 & MDCR_NSTB(2));

    if (cpu->el == 3 || (is_secure(cpu) && !(cpu->mdcr3 & MDCR_STE))) {
        return false;
    }
    if ((s->trblimitr & TRBLIMITR_E) &&
        (secure_owns != is_secure(cpu) ||
         (el1_owns && (cpu->el == 2 || tge)))) {
        return false;
    }
    switch (cpu->el) {
    case 0:
        return (tge ? s->trfcr_el2 : s->trfcr_el1) & TRFCR_E0TRE;
    case 1:
        return s->trfcr_el1 & TRFCR_EXTRE;
    default:
        return s->trfcr_el2 & TRFCR_EXTRE;
    }
}

static void synchronise(TraceModel *t, const Cpu *cpu)
{
    if (t->is_enabled && !t->prgctlr) {
        fwrite(&(TraceElement) { .kind = TRACE_END }, sizeof(TraceElement), 1,
               t->elements);
    }
    if (!t->is_enabled) {
        t->cycles = t->count_is_known = 0;
    }
    t->has_gap |= !t->is_allowed;
    t->is_enabled = t->prgctlr;
    t->is_allowed = t->is_enabled && is_allowed(&t->session, cpu);
    t->shows_vmid = el2_enabled(cpu) && (t->session.trfcr_el2 & TRFCR_CX);
    t->context = (TraceElement) {
        .el = cpu->el, .is_secure = is_secure(cpu),
        .context_id = t->contextidr[1],
        .vmid = t->shows_vmid ? t->contextidr[2] : 0,
    };
}

static bool level_is_excluded(const TraceModel *t, uint64_t exlevel)
{
    return exlevel & BIT(t->context.el + (t->context.is_secure ? 0 : 4));
}

/* The programs use only the low byte of each identifier. */
static bool id_matches(const TraceModel *t)
{
    return (t->session.cidcctlr & 1) ||
           t->context.context_id == t->session.cidcvr;
}

static bool vmid_matches(const TraceModel *t)
{
    return t->shows_vmid && ((t->session.vmidcctlr & 1) ||
                             t->context.vmid == t->session.vmidcvr);
}

static bool comparator_applies(const TraceModel *t, int number)
{
    uint64_t type = t->session.comparator[number].type;

    return !level_is_excluded(t, type >> TRCACATR_EXLEVEL_SHIFT) &&
           (!(type & TRCACATR_CID) || id_matches(t)) &&
           (!(type & TRCACATR_VMID) || vmid_matches(t));
}

static void add_to_block(TraceModel *t, uint64_t pc)
{
    Session *s = &t->session;
    unsigned addresses = 0, ranges = 0;

    for (int i = 0; i < COMPARATORS; i++) {
        if (pc == s->comparator[i].value && comparator_applies(t, i)) {
            addresses |= BIT(i);
        }
        if (i % 2 && pc >= s->comparator[i - 1].value &&
            pc <= s->comparator[i].value && comparator_applies(t, i - 1)) {
            ranges |= BIT(i / 2);
        }
    }
    if (!t->length++) {
        t->start = pc;
        t->addresses = t->ranges = t->was_started = 0;
        t->whole_ranges = ranges;
    }
    t->addresses |= addresses;
    t->ranges |= ranges;
    t->whole_ranges &= ranges;

    s->victlr |= addresses & s->vissctlr ? TRCVICTLR_SSSTATUS : 0;
    t->was_started |= !!(s->victlr & TRCVICTLR_SSSTATUS);
    s->victlr &= ~(addresses & s->vissctlr >> 16 ? TRCVICTLR_SSSTATUS : 0);
}

static bool selector_fires(const TraceModel *t, uint64_t control)
{
    const unsigned groups[] = {
        [GROUP_ADDRESSES] = t->addresses, [GROUP_RANGES] = t->ranges,
        [GROUP_CID] = id_matches(t), [GROUP_VMID] = vmid_matches(t),
    };

    return !(groups[FIELD(control, 16, 3)] & control) ==
           !!(control & TRCRSCTLR_INV);
}

static bool event_fires(const TraceModel *t, uint8_t event)
{
    const uint64_t *pair = t->session.rsctlr;

    if (event == SELECTOR_PAIR(1)) {
        return (selector_fires(t, pair[0]) && selector_fires(t, pair[1])) !=
               !!(pair[0] & TRCRSCTLR_PAIRINV);
    }
    return event == SELECTOR_TRUE || selector_fires(t, pair[event - 2]);
}

static bool block_is_viewed(const TraceModel *t)
{
    const Session *s = &t->session;
    uint8_t includes = s->viiectlr;

    return t->was_started && (!includes || (includes & t->ranges)) &&
           !(s->viiectlr >> 16 & t->whole_ranges) &&
           !level_is_excluded(t, s->victlr >> TRCVICTLR_EXLEVEL_SHIFT) &&
           event_fires(t, s->victlr);
}

/* @is_p0 is false for the range that an exception implies. */
static void expect(TraceModel *t, TraceKind kind, uint64_t start, uint64_t end,
                   unsigned detail, bool is_p0)
{
    const Session *s = &t->session;
    TraceElement element = t->context;

    element.kind = kind;
    element.start = start;
    element.end = end;
    element.detail = detail;
    element.context_id *= !!(s->configr & TRCCONFIGR_CID);
    element.vmid *= !!(s->configr & TRCCONFIGR_VMID);
    element.follows_gap = t->has_gap;
    element.cycles = NO_CYCLE_COUNT;
    if (is_p0 && (s->configr & TRCCONFIGR_CCI) && t->cycles >= s->ccctlr) {
        element.cycles = t->count_is_known && t->cycles < BIT(20) ?
                         t->cycles : UNKNOWN_CYCLE_COUNT;
        t->count_is_known = true;
        t->cycles = 0;
    }
    fwrite(&element, sizeof(element), 1, t->elements);
    t->has_gap = false;
}

static void end_block(TraceModel *t, bool taken, bool is_p0)
{
    if (block_is_viewed(t)) {
        expect(t, TRACE_RANGE, t->start, t->start + 4 * t->length, taken,
               is_p0);
        t->session.rsr |= TRCRSR_TA;
    } else {
        t->has_gap = true;
        t->session.rsr &= ~TRCRSR_TA;
    }
    t->length = 0;
}

void trace_retire(TraceModel *t, const Cpu *cpu, const Execution *execution,
                  uint64_t next_pc)
{
    const Insn *insn = execution->insn;
    bool is_branch = insn->kind == INSN_BRANCH;
    bool is_isb = insn->kind == INSN_BARRIER && insn->barrier == ISB_SPEC;

    t->cycles++;
    if (t->is_allowed) {
        add_to_block(t, insn->pc);
    }
    if (t->is_allowed && (is_branch || is_isb)) {
        end_block(t, is_isb || insn->type != TYPE_CONDITIONAL ||
                  next_pc == insn->target, true);
    }
    if (insn->kind == INSN_WRITE) {
        write_register(t, cpu, insn->sysreg, execution->operand);
    }
    if (is_isb || (is_branch && insn->type == TYPE_ERET)) {
        synchronise(t, cpu);
    }
}

void trace_exception(TraceModel *t, const Cpu *cpu, RecordType type,
                     uint64_t return_address)
{
    bool is_forced = type == TYPE_SERROR &&
                     (t->session.victlr & TRCVICTLR_TRCERR);
    bool is_active;

    if (t->length) {
        end_block(t, true, false);
    }
    is_active = t->session.rsr & TRCRSR_TA;
    t->has_gap |= !is_active;
    if (t->is_allowed && (is_active || is_forced)) {
        expect(t, TRACE_EXCEPTION, 0, return_address & ~3ULL,
               EXCEPTION_TYPE(type), true);
    }
    t->has_gap |= !is_active;
    synchronise(t, cpu);
}
