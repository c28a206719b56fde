/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The model of BRBE. It also drives the model of the PMU in counters.c. */
#include <glib.h>
#include <inttypes.h>
#include <string.h>
#include "events.h"
#include "model.h"

#define VECTOR_TABLE_SIZE 0x800

void model_reset(Model *m)
{
    m->cpu.el = m->cpu.el3 ? 3 : m->cpu.el2 ? 2 : 1;
    m->cpu.irq_masked = true;
    m->cpu.mdcr2 = EVENT_COUNTERS;
    m->counters.tally = &m->tally;
}

static void count(Model *m, uint64_t active, Event event)
{
    counters_count(&m->counters, &m->cpu, active, event);
}

static bool el3_records(const Model *m)
{
    return m->v1p1 &&
           !(m->cpu.mdcr3 & MDCR_E3BREC) != !(m->cpu.mdcr3 & MDCR_E3BREW);
}

static bool records_at(const Model *m, int el)
{
    uint64_t sbrbe = FIELD(m->cpu.mdcr3, 32, 2);

    if (m->brbfcr & BRBFCR_PAUSED) {
        return false;
    }
    if (el == 3) {
        return el3_records(m);
    }
    if (m->cpu.el3 && (sbrbe == 0 || (sbrbe == 1 && !(m->cpu.scr & SCR_NS)))) {
        return false;
    }
    if (el == 0) {
        return m->brbcr[has_hcr_bit(&m->cpu, HCR_TGE) ? 2 : 1] & BRBCR_E0BRE;
    }
    return m->brbcr[el] & BRBCR_EXBRE;
}

static bool both_allow(const Model *m, uint64_t bit)
{
    return m->brbcr[1] & bit && (!m->cpu.el2 || m->brbcr[2] & bit);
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

/* Where a transfer of control came from, and what was counting there */
typedef struct Origin {
    uint64_t address;
    int el;
    uint64_t active;
} Origin;

static Origin origin_here(const Model *m, uint64_t address)
{
    return (Origin) { address, m->cpu.el,
                      counters_active(&m->counters, &m->cpu) };
}

static void note_transfer(Model *m, RecordType type, const Origin *from,
                          uint64_t target, uint64_t esr)
{
    Transfer transfer = {
        from->address, target, m->insns, esr, type, from->el, m->cpu.el,
    };

    if (m->transfers) {
        fwrite(&transfer, sizeof(transfer), 1, m->transfers);
    }
}

/* Records a transfer of control to the present EL, if either end may be. */
static void capture(Model *m, RecordType type, const Origin *from,
                    uint64_t target, bool mispredicted)
{
    uint64_t info = (records_at(m, from->el) ? BRBINF_SOURCE : 0) |
                    (records_at(m, m->cpu.el) ? BRBINF_TARGET : 0);

    if (!info) {
        return;
    }
    info |= type << BRBINF_TYPE_SHIFT | m->cpu.el << BRBINF_EL_SHIFT;
    info |= m->cycles_known ? encode_cycles(m->cycles) << BRBINF_CC_SHIFT
                            : BRBINF_CCU;
    if (mispredicted && both_allow(m, BRBCR_MPRED)) {
        info |= BRBINF_MPRED;
    }
    push(m, (Record) { info, from->address, target, .unread = true });
    count(m, from->active, BRB_FILTRATE);
    m->cycles = 0;
    m->cycles_known = true;
}

/*
 * Applies the rules that hold between any two instructions: an overflow freezes
 * BRBE, and the cycle count is lost while cycles are not recorded.
 */
static void settle(Model *m)
{
    uint64_t el2 = el2_counters(&m->cpu);
    uint64_t watched =
        (m->brbcr[1] & BRBCR_FZP ? EVENT_COUNTER_BITS & ~el2 : 0) |
        (m->brbcr[2] & BRBCR_FZP ? el2 : 0);

    if (m->counters.overflows & watched && records_at(m, m->cpu.el)) {
        m->brbfcr |= BRBFCR_PAUSED;
    }
    if (!records_at(m, m->cpu.el) || !both_allow(m, BRBCR_CC)) {
        m->cycles_known = false;
    }
}

static bool boundary_is_recorded(const Model *m, int higher_el, uint64_t bit)
{
    return higher_el == 3 ? el3_records(m) : m->brbcr[higher_el] & bit;
}

static void exception_return(Model *m, const Origin *from, uint64_t target)
{
    int to_el = (int)FIELD(m->spsr[from->el], 2, 2);
    bool illegal = to_el > from->el || (to_el == 2 && !el2_enabled(&m->cpu)) ||
                   (to_el == 1 && has_hcr_bit(&m->cpu, HCR_TGE));

    m->cpu.el = illegal ? from->el : to_el;
    m->cpu.irq_masked = m->spsr[from->el] & SPSR_I;
    m->in_exclusive_pair = false;
    count(m, from->active, EXC_RETURN);
    if (boundary_is_recorded(m, from->el, BRBCR_ERTN)) {
        capture(m, TYPE_ERET, from, target, false);
    }
}

static void count_branch(Model *m, uint64_t active, RecordType type, bool taken,
                         bool mispredicted)
{
    count(m, active, BR_PRED);
    count(m, active, BR_RETIRED);
    count(m, active, PC_WRITE_SPEC);
    if (taken) {
        count(m, active, PC_WRITE_RETIRED);
    }
    if (type == TYPE_DIRECT || type == TYPE_DIRECT_CALL ||
        type == TYPE_CONDITIONAL) {
        count(m, active, BR_IMMED_RETIRED);
        count(m, active, BR_IMMED_SPEC);
    } else {
        count(m, active, BR_IND_RETIRED);
        count(m, active, BR_INDIRECT_SPEC);
    }
    if (type == TYPE_RETURN) {
        count(m, active, BR_RETURN_RETIRED);
        count(m, active, BR_RETURN_ANY_RETIRED);
        count(m, active, BR_RETURN_SPEC);
    }
    if (mispredicted) {
        count(m, active, BR_MIS_PRED);
        count(m, active, BR_MIS_PRED_RETIRED);
    }
}

static void branch(Model *m, const Insn *insn, const Origin *from,
                   uint64_t next_pc)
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
    /* The programs have no conditional branch to the next instruction. */
    bool taken = !conditional || next_pc == insn->target;
    bool mispredicted = conditional && taken == (insn->target > insn->pc);

    g_assert(taken || next_pc == insn->pc + 4);
    count_branch(m, from->active, insn->type, taken, mispredicted);
    if (insn->type == TYPE_ERET) {
        exception_return(m, from, next_pc);
    } else if (taken && !(m->brbfcr & filter_bits[insn->type]) !=
                        !(m->brbfcr & BRBFCR_ENI)) {
        capture(m, insn->type, from, next_pc, mispredicted);
    }
    if (taken) {
        note_transfer(m, insn->type, from, next_pc, 0);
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

static void write_register(Model *m, uint32_t reg, uint64_t value)
{
    switch (reg) {
    case BRBCR_EL1:
        m->brbcr[1 + (m->cpu.el == 2 && m->cpu.hcr & HCR_E2H)] = value;
        break;
    case BRBCR_EL12:
        m->brbcr[1] = value;
        break;
    case BRBCR_EL2:
        m->brbcr[2] = m->cpu.el2 ? value : 0;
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
    case HCR_EL2:
        m->cpu.hcr = value;
        break;
    case MDCR_EL2:
        m->cpu.mdcr2 = m->cpu.el2 ? value : 0;
        break;
    case SCR_EL3:
        m->cpu.scr = value;
        break;
    case MDCR_EL3:
        m->cpu.mdcr3 = value;
        break;
    /* Every handler writes its SPSR just before it returns. */
    case SPSR_EL1:
    case SPSR_EL2:
    case SPSR_EL3:
        m->spsr[m->cpu.el] = value;
        break;
    case VBAR_EL1:
    case VBAR_EL2:
    case VBAR_EL3:
        m->vbar[reg == VBAR_EL1 ? 1 : reg == VBAR_EL2 ? 2 : 3] = value;
        break;
    default:
        counters_write(&m->counters, &m->cpu, reg, value);
    }
}

static uint64_t read_record(Model *m, uint32_t reg)
{
    Record *r = &m->records[FIELD(reg, 3, 4) + 16 * FIELD(reg, 2, 1) +
                            (m->brbfcr & BRBFCR_BANK(1) ? 32 : 0)];
    const uint64_t fields[4] = { r->info, r->source, r->target };

    m->tally.records += r->unread;
    r->unread = false;
    return fields[FIELD(reg, 0, 2)];
}

static void read_register(Model *m, uint32_t reg)
{
    const uint64_t *counter = counters_register(&m->counters, reg);
    uint64_t value;

    if (counter) {
        value = *counter;
    } else if (reg == BRBFCR_EL1) {
        value = m->brbfcr;
    } else if (reg >= BRBINF_EL1(0) && reg <= BRBTGT_EL1(31)) {
        value = read_record(m, reg);
    } else {
        return;
    }
    value = GUINT64_TO_LE(value);
    fwrite(&value, sizeof(value), 1, m->log);
}

/* The programs leave SCR_EL3.IRQ clear. */
static bool interrupt_is_due(const Model *m)
{
    const Cpu *cpu = &m->cpu;
    int target = has_hcr_bit(cpu, HCR_IMO | HCR_TGE) ? 2 : 1;
    bool in_host = has_hcr_bit(cpu, HCR_E2H) && has_hcr_bit(cpu, HCR_TGE);
    bool maskable = target == 1 || cpu->el == 2 || in_host;

    return counters_interrupt(&m->counters, cpu) && cpu->el <= target &&
           !(maskable && cpu->irq_masked);
}

static void expect_no_interrupt(const Model *m, uint64_t pc)
{
    /* docs/pmu.md lets the interrupt wait for a pair that is being retried. */
    if (m->in_exclusive_pair && m->exclusive_failed[m->cpu.el]) {
        return;
    }
    if (interrupt_is_due(m)) {
        g_error("the PMU's interrupt was due before 0x%" PRIx64, pc);
    }
}

static void expect_interrupt(Model *m, uint64_t pc)
{
    if (!interrupt_is_due(m)) {
        if (!has_hcr_bit(&m->cpu, HCR_VI)) {
            g_error("no interrupt was due before 0x%" PRIx64, pc);
        }
    } else if (m->tally.overflows > m->overflows_before) {
        m->tally.prompt_interrupts++;
        m->tally.aborts_put_off += pc % 4 || pc > LOG_BASE;
    }
}

void model_retire(Model *m, const Execution *execution, uint64_t next_pc)
{
    const Insn *insn = execution->insn;
    Origin here;

    expect_no_interrupt(m, insn->pc);
    m->overflows_before = m->tally.overflows;
    m->cycles++;
    m->insns++;
    if (insn->kind == INSN_READ) {
        read_register(m, insn->sysreg);
    } else if (insn->kind == INSN_WRITE) {
        write_register(m, insn->sysreg, execution->operand);
    } else if (insn->kind == INSN_UNMASK) {
        m->cpu.irq_masked = false;
    } else if (insn->kind == INSN_LOAD_EXCLUSIVE) {
        m->in_exclusive_pair = true;
    } else if (insn->kind == INSN_STORE_EXCLUSIVE) {
        m->in_exclusive_pair = false;
        m->exclusive_failed[m->cpu.el] = !execution->stored;
    }

    /* A write takes effect before its own instruction is counted. */
    here = origin_here(m, insn->pc);
    if (insn->kind == INSN_BRANCH) {
        branch(m, insn, &here, next_pc);
    }
    count_instruction(&m->counters, &m->cpu, here.active, execution);
    settle(m);
    if (m->trace.elements) {
        trace_retire(&m->trace, &m->cpu, execution, next_pc);
    }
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
    switch (FIELD(esr, 26, 6)) {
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
    unsigned slot = FIELD(vector, 7, 2);
    RecordType type = slot ? asynchronous[slot] :
                             synchronous_type(esr, completed);
    Origin from = origin_here(m, return_address);

    if (type == TYPE_IRQ) {
        expect_interrupt(m, return_address);
    } else if (!slot && type != TYPE_CALL) {
        expect_no_interrupt(m, return_address);
    }
    m->overflows_before = m->tally.overflows;
    count(m, from.active, EXC_TAKEN);
    count(m, from.active,
          exception_event(&m->cpu, model_vector_el(m, vector), type, esr));
    settle(m);

    m->cpu.el = model_vector_el(m, vector);
    m->cpu.irq_masked = true;
    note_transfer(m, type, &from, vector, esr);
    if (boundary_is_recorded(m, m->cpu.el, BRBCR_EXCEPTION)) {
        capture(m, type, &from, vector, false);
    }
    settle(m);
    if (m->trace.elements) {
        trace_exception(&m->trace, &m->cpu, type, return_address);
    }
}
