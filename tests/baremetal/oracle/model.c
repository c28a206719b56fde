/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <glib.h>
#include <inttypes.h>
#include <string.h>
#include "model.h"

#define VECTOR_TABLE_SIZE 0x800

void model_reset(Model *m)
{
    m->el = m->el3 ? 3 : m->el2 ? 2 : 1;
    m->hpmn = EVENT_COUNTERS;
}

static bool is_secure(const Model *m)
{
    return m->el3 && !(m->scr & SCR_NS);
}

static bool el2_enabled(const Model *m)
{
    return m->el2 && (!is_secure(m) || m->scr & SCR_EEL2);
}

static bool has_hcr_bit(const Model *m, uint64_t bit)
{
    return el2_enabled(m) && m->hcr & bit;
}

static bool el3_records(const Model *m)
{
    return m->v1p1 && !(m->mdcr3 & MDCR3_E3BREC) != !(m->mdcr3 & MDCR3_E3BREW);
}

static bool records_at(const Model *m, int el)
{
    uint64_t sbrbe = BITS(m->mdcr3, 32, 2);

    if (m->brbfcr & BRBFCR_PAUSED) {
        return false;
    }
    if (el == 3) {
        return el3_records(m);
    }
    if (m->el3 && (sbrbe == 0 || (sbrbe == 1 && is_secure(m)))) {
        return false;
    }
    if (el == 0) {
        return m->brbcr[has_hcr_bit(m, HCR_TGE) ? 2 : 1] & BRBCR_E0BRE;
    }
    return m->brbcr[el] & BRBCR_EXBRE;
}

static bool both_allow(const Model *m, uint64_t bit)
{
    return m->brbcr[1] & bit && (!m->el2 || m->brbcr[2] & bit);
}

static uint64_t encode_cycles(uint64_t cycles)
{
    uint64_t exponent = 1;

    if (cycles < 256) {
        return cycles;
    }
    if (cycles >= BIT(20)) {
        return BRBINF_CC >> BRBINF_CC_SHIFT;
    }
    for (; cycles >= 512; cycles /= 2) {
        exponent++;
    }
    return exponent << 8 | (cycles - 256);
}

/* Clears the fields that the record's other fields make RES0. */
static void push(Model *m, Record r)
{
    if (!(r.info & BRBINF_SOURCE)) {
        r.source = 0;
        r.info &= ~BRBINF_MPRED;
    }
    if (!(r.info & BRBINF_TARGET)) {
        r.target = 0;
        r.info &= ~BRBINF_EL;
    }
    if (BRBINF_TYPE(r.info) & BIT(5)) {
        r.info &= ~BRBINF_MPRED;
    }
    if (r.info & BRBINF_CCU) {
        r.info &= ~BRBINF_CC;
    }
    memmove(m->records + 1, m->records, (m->size - 1) * sizeof(r));
    m->records[0] = r;
}

/* A transfer of control from @from_el to the present EL. */
static void capture(Model *m, RecordType type, int from_el, uint64_t source,
                    uint64_t target, bool mispredicted)
{
    uint64_t info = (records_at(m, from_el) ? BRBINF_SOURCE : 0) |
                    (records_at(m, m->el) ? BRBINF_TARGET : 0);

    if (!info) {
        return;
    }
    info |= type << BRBINF_TYPE_SHIFT | m->el << BRBINF_EL_SHIFT;
    info |= m->cycles_known ? encode_cycles(m->cycles) << BRBINF_CC_SHIFT
                            : BRBINF_CCU;
    if (mispredicted && both_allow(m, BRBCR_MPRED)) {
        info |= BRBINF_MPRED;
    }
    push(m, (Record) { info, source, target, .unread = true });
    m->cycles = 0;
    m->cycles_known = true;
}

/* The rules that hold between any two instructions. */
static void settle(Model *m)
{
    uint64_t all = BIT(EVENT_COUNTERS) - 1;
    uint64_t guest = m->el2 ? BIT(m->hpmn) - 1 : all;
    uint64_t watched = (m->brbcr[1] & BRBCR_FZP ? guest : 0) |
                       (m->brbcr[2] & BRBCR_FZP ? all & ~guest : 0);

    if (m->overflows & watched && records_at(m, m->el)) {
        m->brbfcr |= BRBFCR_PAUSED;
    }
    if (!records_at(m, m->el) || !both_allow(m, BRBCR_CC)) {
        m->cycles_known = false;
    }
}

static bool boundary_is_recorded(const Model *m, int higher_el, uint64_t bit)
{
    return higher_el == 3 ? el3_records(m) : m->brbcr[higher_el] & bit;
}

static void exception_return(Model *m, uint64_t source, uint64_t target)
{
    int from_el = m->el, to_el = (int)BITS(m->spsr, 2, 2);
    bool illegal = to_el > from_el || (to_el == 2 && !el2_enabled(m)) ||
                   (to_el == 1 && has_hcr_bit(m, HCR_TGE));

    m->el = illegal ? from_el : to_el;
    if (boundary_is_recorded(m, from_el, BRBCR_ERTN)) {
        capture(m, TYPE_ERET, from_el, source, target, false);
    }
}

static void branch(Model *m, const Insn *insn, uint64_t next_pc)
{
    static const uint64_t filter_bits[] = {
        [TYPE_DIRECT] = BRBFCR_DIRECT,
        [TYPE_INDIRECT] = BRBFCR_INDIRECT,
        [TYPE_DIRECT_CALL] = BRBFCR_DIRCALL,
        [TYPE_INDIRECT_CALL] = BRBFCR_INDCALL,
        [TYPE_RETURN] = BRBFCR_RTN,
        [TYPE_CONDITIONAL] = BRBFCR_CONDDIR,
    };
    bool conditional = insn->type == TYPE_CONDITIONAL;

    if (insn->type == TYPE_ERET) {
        exception_return(m, insn->pc, next_pc);
        return;
    }
    /* The programs have no conditional branch to the next instruction. */
    if (conditional && next_pc != insn->target) {
        g_assert(next_pc == insn->pc + 4);
        return;
    }
    if (!(m->brbfcr & filter_bits[insn->type]) != !(m->brbfcr & BRBFCR_ENI)) {
        capture(m, insn->type, m->el, insn->pc, next_pc,
                conditional && next_pc > insn->pc);
    }
}

static void inject(Model *m)
{
    if (m->injection.info & (BRBINF_SOURCE | BRBINF_TARGET)) {
        push(m, m->injection);
        m->cycles_known = false;
    }
    m->injection = (Record) { 0 };
}

static uint64_t reachable_counters(const Model *m)
{
    return BIT(m->el < 2 && el2_enabled(m) ? m->hpmn : EVENT_COUNTERS) - 1;
}

static void write_register(Model *m, uint32_t reg, uint64_t value)
{
    switch (reg) {
    case BRBCR_EL1:
        m->brbcr[m->el == 2 && has_hcr_bit(m, HCR_E2H) ? 2 : 1] = value;
        break;
    case BRBCR_EL12:
        m->brbcr[1] = value;
        break;
    case BRBCR_EL2:
        m->brbcr[2] = m->el2 ? value : 0;
        break;
    case BRBFCR_EL1:
        m->brbfcr = value;
        break;
    case BRBINFINJ_EL1:
        m->injection.info = value & BRBINF_DEFINED;
        break;
    case BRBSRCINJ_EL1:
        m->injection.source = value;
        break;
    case BRBTGTINJ_EL1:
        m->injection.target = value;
        break;
    case BRB_INJ:
        inject(m);
        break;
    case BRB_IALL:
        memset(m->records, 0, sizeof(m->records));
        m->cycles_known = false;
        break;
    case PMCR_EL0:
        m->pmcr = value;
        break;
    case PMCNTENSET_EL0:
        m->counters_enabled |= value;
        break;
    case PMCNTENCLR_EL0:
        m->counters_enabled &= ~value;
        break;
    case PMEVCNTR0_EL0:
        m->instructions = value;
        break;
    case PMOVSSET_EL0:
        m->overflows |= value & reachable_counters(m);
        break;
    case PMOVSCLR_EL0:
        m->overflows &= ~(value & reachable_counters(m));
        break;
    case HCR_EL2:
        m->hcr = value;
        break;
    case MDCR_EL2:
        m->hpmn = BITS(value, 0, 5);
        break;
    case SCR_EL3:
        m->scr = value;
        break;
    case MDCR_EL3:
        m->mdcr3 = value;
        break;
    /* Every handler writes its SPSR just before it returns. */
    case SPSR_EL1:
    case SPSR_EL2:
    case SPSR_EL3:
        m->spsr = value;
        break;
    case VBAR_EL1:
    case VBAR_EL2:
    case VBAR_EL3:
        m->vbar[reg == VBAR_EL1 ? 1 : reg == VBAR_EL2 ? 2 : 3] = value;
        break;
    default:
        break;
    }
}

static uint64_t read_record(Model *m, uint32_t reg)
{
    Record *r = &m->records[BITS(reg, 3, 4) + 16 * BITS(reg, 2, 1) +
                            (m->brbfcr & BRBFCR_BANK1 ? 32 : 0)];
    const uint64_t fields[4] = { r->info, r->source, r->target };

    m->records_read += r->unread;
    r->unread = false;
    return fields[BITS(reg, 0, 2)];
}

static void read_register(Model *m, uint32_t reg)
{
    uint64_t value;

    if (reg == BRBFCR_EL1) {
        value = m->brbfcr;
    } else if (reg >= BRBINF0_EL1 && reg <= BRBTGT31_EL1) {
        value = read_record(m, reg);
    } else {
        return;
    }
    value = GUINT64_TO_LE(value);
    fwrite(&value, sizeof(value), 1, m->log);
}

void model_retire(Model *m, const Insn *insn, uint64_t operand,
                  uint64_t next_pc)
{
    m->cycles++;
    switch (insn->kind) {
    case INSN_BRANCH:
        branch(m, insn, next_pc);
        break;
    case INSN_READ:
        read_register(m, insn->sysreg);
        break;
    case INSN_WRITE:
        write_register(m, insn->sysreg, operand);
        break;
    default:
        break;
    }
    /* A write takes effect before its own instruction is counted. */
    if (m->pmcr & PMCR_E && m->counters_enabled & 1 && !++m->instructions) {
        m->overflows |= 1;
    }
    settle(m);
}

int model_vector_el(const Model *m, uint64_t vector)
{
    for (int el = 1; el <= 3; el++) {
        if (vector - m->vbar[el] < VECTOR_TABLE_SIZE) {
            return el;
        }
    }
    g_error("0x%" PRIx64 " is in no vector table", vector);
}

static RecordType synchronous_type(uint64_t esr, bool completed)
{
    switch (BITS(esr, 26, 6)) {
    case 0x00:      /* UNDEFINED */
    case 0x07:      /* FP trap */
    case 0x0e:      /* illegal state */
    case 0x18:      /* system register trap */
        return TYPE_TRAP;
    case 0x15 ... 0x17:
        return completed ? TYPE_CALL : TYPE_TRAP;
    case 0x1c:      /* failed authentication */
    case 0x24 ... 0x25:
        return TYPE_DATA_FAULT;
    case 0x20 ... 0x21:
        return TYPE_INSN_FAULT;
    case 0x22:
        return TYPE_ALIGNMENT;
    case 0x3c:
        return TYPE_INSN_DEBUG;
    default:
        g_error("no program should cause ESR 0x%" PRIx64, esr);
    }
}

void model_exception(Model *m, uint64_t return_address, uint64_t vector,
                     uint64_t esr, bool completed)
{
    static const RecordType asynchronous[] = {
        [1] = TYPE_IRQ, TYPE_FIQ, TYPE_SERROR,
    };
    unsigned slot = BITS(vector, 7, 2);
    int from_el = m->el;

    m->el = model_vector_el(m, vector);
    if (boundary_is_recorded(m, m->el, BRBCR_EXCEPTION)) {
        capture(m, slot ? asynchronous[slot] : synchronous_type(esr, completed),
                from_el, return_address, vector, false);
    }
    settle(m);
}
