/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Random writes to the controls of BRBE, the PMU and SPE. */
#include "controls.h"

static void write_brbcr(Program *p, uint32_t reg)
{
    uint64_t enables = BRBCR_E0BRE | BRBCR_EXBRE | BRBCR_CC | BRBCR_MPRED |
                       BRBCR_ERTN | BRBCR_EXCEPTION;

    emit_write(p, reg, some_of(p, enables, 82) | some_of(p, BRBCR_FZP, 50) |
                       BRBCR_TS_VIRTUAL);
}

static void write_brbfcr(Program *p)
{
    uint64_t types = some_of(p, BRBFCR_ALL, chance(p, 50) ? 100 : 60);

    emit_write(p, BRBFCR_EL1,
               (chance(p, 25) ? types ^ BRBFCR_ALL ^ BRBFCR_ENI : types) |
               some_of(p, BRBFCR_PAUSED, 6) | some_of(p, BRBFCR_BANK(1), 50));
}

static void inject(Program *p)
{
    static const RecordType types[] = {
        TYPE_DIRECT, TYPE_RETURN, TYPE_CONDITIONAL, TYPE_CALL, TYPE_IRQ,
    };
    uint64_t fields = BRBINF_CCU | BRBINF_CC | BRBINF_EL | BRBINF_MPRED;

    emit_write(p, BRBINFINJ_EL1,
               some_of(p, fields, 50) | (1 + below(p, 3)) |
               ONE_OF(p, types) << BRBINF_TYPE_SHIFT);
    emit_write(p, BRBSRCINJ_EL1, some_of(p, BIT(48) - 4, 50));
    emit_write(p, BRBTGTINJ_EL1, some_of(p, BIT(48) - 4, 50));
    emit(p, MSR | BRB_INJ << 5 | X_SP);
}

static uint64_t random_filter(Program *p)
{
    return chance(p, 60) ? PMEVTYPER_NSH : some_of(p, PMEVTYPER_FILTERS, 40);
}

static void write_event_type(Program *p, unsigned counter)
{
    Event event = all_events[below(p, chance(p, 30) ? BASIC_EVENTS :
                                                      ALL_EVENTS)];

    emit_write(p, PMEVTYPER_EL0(0) + counter, event | random_filter(p));
}

static void write_pmcr(Program *p)
{
    emit_write(p, PMCR_EL0, some_of(p, PMCR_E, 85) |
               some_of(p, PMCR_P | PMCR_C, 5) |
               some_of(p, PMCR_DP | PMCR_LC | PMCR_LP, 30));
}

/* A value that wraps 32 bits, or all 64, at the @events'th event */
static uint64_t short_of_wrap(Program *p, unsigned events)
{
    return (chance(p, 70) ? 0 : BIT(32)) - events;
}

static void write_counter(Program *p, unsigned counter)
{
    emit_write(p, PMEVCNTR_EL0(0) + counter,
               short_of_wrap(p, 1 + below(p, chance(p, 60) ? 4 : 200)));
}

void emit_overflow_soon(Program *p, Event event)
{
    unsigned counter = below(p, EVENT_COUNTERS);

    if (chance(p, 30)) {
        emit_write(p, PMCNTENSET_EL0, BIT(counter));
        emit_write(p, PMEVTYPER_EL0(0) + counter, event | PMEVTYPER_NSH);
        emit_write(p, PMEVCNTR_EL0(0) + counter, short_of_wrap(p, 1));
    }
}

/* Counting and sampling also change the generated code. */
static void disturb(Program *p)
{
    const uint64_t discard_samples = 5;

    switch (below(p, 9)) {
    case 0:
        write_event_type(p, below(p, EVENT_COUNTERS));
        break;
    case 1:
        emit_write(p, PMCNTENSET_EL0, some_of(p, ALL_COUNTERS, 60));
        write_pmcr(p);
        break;
    case 2:
        emit_write(p, PMCNTENCLR_EL0, some_of(p, ALL_COUNTERS, 60));
        break;
    case 3:
        emit_write(p, PMCCFILTR_EL0, random_filter(p));
        emit_write(p, PMCCNTR_EL0, short_of_wrap(p, 1 + below(p, 100)));
        break;
    case 4 ... 6:
        write_counter(p, below(p, EVENT_COUNTERS));
        break;
    case 7:
        emit_overflow_soon(p, SW_INCR);
        emit_write(p, PMSWINC_EL0, some_of(p, EVENT_COUNTER_BITS, 80));
        break;
    default:
        emit_write(p, PMSIRR_EL1, 0x100);
        emit_write(p, PMBLIMITR_EL1, discard_samples);
        emit_write(p, PMSCR_EL1, below(p, 4));
    }
}

/*
 * Enables @counter's overflow interrupt, unless the program has had its share
 * since the last dump. Too many interrupts in a row would be a storm, which the
 * emulator holds back.
 */
static bool enable_interrupt(Program *p, unsigned counter)
{
    if (!p->interrupts_left) {
        return false;
    }
    p->interrupts_left--;
    emit_write(p, PMOVSCLR_EL0, ALL_COUNTERS);
    emit_write(p, PMCNTENSET_EL0, BIT(counter));
    emit_write(p, PMINTENSET_EL1, BIT(counter));
    emit(p, UNMASK_IRQ);
    return true;
}

void piece_interrupt(Program *p)
{
    unsigned counter = below(p, EVENT_COUNTERS);

    if (enable_interrupt(p, counter)) {
        write_event_type(p, counter);
        write_counter(p, counter);
    }
}

void emit_interrupt_after(Program *p, unsigned instructions)
{
    unsigned counter = below(p, EVENT_COUNTERS);

    if (enable_interrupt(p, counter)) {
        emit_write(p, PMEVTYPER_EL0(0) + counter, INST_RETIRED | PMEVTYPER_NSH);
        emit_write(p, PMEVCNTR_EL0(0) + counter,
                   short_of_wrap(p, 1 + instructions));
    }
}

void piece_control(Program *p)
{
    static const uint32_t brbcrs[] = { BRBCR_EL1, BRBCR_EL2, BRBCR_EL12 };
    /* The MMU is off. Only the first three names count as events. */
    static const uint32_t contexts[] = {
        TTBR0_EL1, TTBR1_EL1, CONTEXTIDR_EL1,
        TTBR0_EL2, TTBR1_EL12, CONTEXTIDR_EL2, CONTEXTIDR_EL12,
    };

    switch (below(p, 17)) {
    case 0 ... 2:
        write_brbcr(p, ONE_OF(p, brbcrs));
        break;
    case 3 ... 5:
        write_brbfcr(p);
        break;
    case 6:
        emit(p, MSR | BRB_IALL << 5 | X_SP);
        break;
    case 7:
        inject(p);
        break;
    case 8:
        emit_write(p, PMOVSSET_EL0, some_of(p, ALL_COUNTERS, 20));
        break;
    case 9 ... 10:
        emit_overflow_soon(p, chance(p, 50) ? TTBR_WRITE_RETIRED :
                                              CID_WRITE_RETIRED);
        emit_write(p, ONE_OF(p, contexts), below(p, 2));
        break;
    default:
        disturb(p);
    }
}

/* Who owns the trace buffer, and whether Secure state may be traced */
static uint64_t trace_controls(Program *p, int el)
{
    if (!p->is_traced) {
        return 0;
    }
    return el == 2 ? MDCR_E2TB(chance(p, 70) ? 0 : 2 + below(p, 2)) :
                     MDCR_NSTB(below(p, 4)) | some_of(p, MDCR_STE, 80);
}

static void write_trfcr(Program *p)
{
    static const uint32_t names[] = { TRFCR_EL1, TRFCR_EL2, TRFCR_EL12 };

    emit_write(p, ONE_OF(p, names), TRFCR_TS(1 + below(p, 3)) |
               some_of(p, TRFCR_E0TRE | TRFCR_EXTRE | TRFCR_CX, 85));
}

void piece_el2_control(Program *p)
{
    if (p->is_traced) {
        write_trfcr(p);
    }
    if (chance(p, 50)) {
        emit_write(p, MDCR_EL2, (1 + below(p, EVENT_COUNTERS)) | MDCR_E2PB(3) |
                   some_of(p, MDCR_HPME | MDCR_TDE, 50) | trace_controls(p, 2) |
                   some_of(p, MDCR_HPMD | MDCR_HCCD | MDCR_HLP, 25));
    } else {
        emit_write(p, HCR_EL2, HCR_FIXED | some_of(p, HCR_ROUTING, 80) |
                   some_of(p, HCR_E2H, 50) |
                   some_of(p, HCR_VIRTUAL | HCR_TGE | HCR_TSC, 25));
    }
}

void piece_el3_control(Program *p)
{
    if (chance(p, 50)) {
        emit_write(p, SCR_EL3, SCR_FIXED | some_of(p, SCR_NS | SCR_EEL2, 60));
    } else {
        emit_write(p, MDCR_EL3, MDCR_NSPB(3) | some_of(p, MDCR_SCCD, 25) |
                   some_of(p, MDCR_SBRBE(3) | MDCR_SPME, 80) |
                   some_of(p, MDCR_E3BREC | MDCR_E3BREW, 50) |
                   trace_controls(p, 3));
    }
}

void emit_new_controls(Program *p)
{
    p->interrupts_left = 2;
    emit_write(p, PMOVSCLR_EL0, chance(p, 90) ? UINT32_MAX : 0);
    write_brbfcr(p);
    if (chance(p, 30)) {
        write_brbcr(p, BRBCR_EL1);
    }
    if (chance(p, 30)) {
        piece_el3_control(p);
    }
    if (chance(p, 30)) {
        piece_el2_control(p);
        write_brbcr(p, chance(p, 70) ? BRBCR_EL2 : BRBCR_EL12);
    }
}
