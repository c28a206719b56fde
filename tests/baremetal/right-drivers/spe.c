/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A driver's use of SPE (D17) */
#include "driver.h"
#include "spe/spe.h"

#define PMBSR_CHECKED   (PMBSR_EC(0x3f) | PMBSR_DL | PMBSR_EA | PMBSR_S | 0x3f)
#define PMBSR_FULL      (PMBSR_S | 1)
#define MAX_JITTER      255

/* One profile's buffer, and what it has to hold in the end */
typedef struct Samples {
    uint8_t memory[BUFFER_SIZE] PAGE_ALIGNED;
    uint8_t *start;
    const uint64_t *pointer, *status; /* as observed */
    unsigned fewest, most;
    int el;
    bool repeats, must_fill;
} Samples;

static Samples buffers[MAX_PROFILES];
static unsigned buffers_used;

/* A reset clears PMBLIMITR_EL1.E, and leaves all else UNKNOWN. */
static bool is_pmscr_clear[3], is_status_clear;

/* The plan of the present profile */
static Samples *samples;
static uint64_t pmsirr, pmsfcr, pmscr_options;
static bool starts_by_buffer;

static uint64_t limit_of(const Samples *s)
{
    return (uint64_t)s->memory + BUFFER_SIZE;
}

static void write_pmscr(int el, uint64_t value, Barriers needs, Barriers leaves)
{
    if (value || !is_pmscr_clear[el]) {
        queue_write(LANE_SPE, el == 2 ? MSR(PMSCR_EL2) : MSR(PMSCR_EL1), value,
                    needs, leaves);
    }
    is_pmscr_clear[el] = !value;
}

static void clear_status(void)
{
    if (!is_status_clear) {
        queue_write(LANE_SPE, MSR(PMBSR_EL1), 0, SPE_DISABLE, SPE_SETUP);
    }
    is_status_clear = true;
}

void spe_emit_boot(void)
{
    if (driver.has_spe && driver.el < top_el) {
        driver.mdcr_el2 |= MDCR_E2PB(3);
        emit_write(MSR(PMSCR_EL2), 0);
    }
    /* PMBSR_EL1.S alone drives the interrupt (R_TSJRP). */
    if (driver.takes_spe_interrupt) {
        emit_write(MSR(PMBSR_EL1), 0);
        is_status_clear = true;
        owe(START);
    }
}

/* With no filter, every instruction that is selected leaves a record. */
static void plan_number_of_records(const Profile *p, unsigned period)
{
    unsigned length = p->workload.length;
    unsigned jitter = pmsirr & PMSIRR_RND ? MAX_JITTER : 0;

    samples->fewest = pmsfcr || waits_for_interrupt(p) ||
                      p->buffer_full_from != NEVER_REACHED ?
                      samples->must_fill : length / (period + jitter);
    samples->most = is_repeatable(p) ? (length + 1) / (period - 1) :
                                       MAX_RECORDS;
}

/* Table D24-2 does not have PMBSR_EL1, so each look needs an ISB at least. */
static void plan_polling(Profile *p)
{
    const unsigned s = __builtin_ctz(PMBSR_S);

    if (one_in(2)) {
        p->poll = (Poll) { { INSN("isb"), MRS(PMBSR_EL1) }, s, true };
    } else {
        p->poll = (Poll) {
            { INSN("isb"), INSN("psb csync"), INSN("dsb nsh"), INSN("isb"),
              MRS(PMBSR_EL1) }, s, true,
        };
    }
}

static void spe_plan(Profile *p)
{
    unsigned interval = 256 * (1 + below(3)), room = BUFFER_SIZE - below(64);

    samples = &buffers[buffers_used++];
    samples->el = p->el;
    samples->must_fill = p->wait == WAIT_BUFFER ||
                         p->wait == WAIT_SPE_INTERRUPT;
    pmsirr = interval | (one_in(4) ? PMSIRR_RND : 0);
    pmsfcr = samples->must_fill || !one_in(3) ? 0 :
             one_in(2) ? PMSFCR_FT | PMSFCR_B : PMSFCR_FL;
    pmscr_options = any_bits() & PMSCR_PA;
    samples->repeats = is_repeatable(p) && !(pmsirr & PMSIRR_RND);
    starts_by_buffer = one_in(2);

    if (samples->must_fill || (!driver.takes_spe_interrupt && one_in(2))) {
        room = largest_record() + below(3 * largest_record());
        p->buffer_full_from = room / largest_record() * interval - LEAD_IN;
        p->buffer_freezes_counters = p->uses_pmu && !one_in(3);
    }
    samples->start = samples->memory + BUFFER_SIZE - room;
    plan_number_of_records(p, interval + 1);

    if (p->wait == WAIT_SPE_INTERRUPT) {
        p->interrupted_from = p->buffer_full_from;
    } else if (p->wait == WAIT_BUFFER) {
        plan_polling(p);
    }
}

static void write_setting(uint32_t msr, uint64_t value)
{
    queue_write(LANE_SPE, msr, value, 0, SPE_SETUP);
}

enum {
    PART_INTERVAL, PART_COUNTER, PART_FILTER, PART_LATENCY, PART_POINTER,
    PART_STATUS, PART_PMSCR_EL1, PART_PMSCR_EL2, PARTS,
};

static void set_up_pmscr(const Profile *p, int el)
{
    if (el == enabling_el(p)) {
        write_pmscr(el, starts_by_buffer ? pmscr_options | enabling_bit(p) : 0,
                    SPE_DISABLE, SPE_SETUP);
    } else if (el == driver.el) {
        write_pmscr(el, 0, 0, SPE_SETUP);
    }
}

static void set_up_part(Profile *p, unsigned part)
{
    switch (part) {
    case PART_INTERVAL:
        write_setting(MSR(PMSIRR_EL1), pmsirr);
        break;
    case PART_COUNTER:
        write_setting(MSR(PMSICR_EL1), 0);
        break;
    case PART_FILTER:
        write_setting(MSR(PMSFCR_EL1), pmsfcr);
        break;
    case PART_LATENCY:
        if (pmsfcr & PMSFCR_FL) {
            write_setting(MSR(PMSLATFR_EL1), 1);
        }
        break;
    case PART_POINTER:
        queue_write(LANE_SPE, MSR(PMBPTR_EL1), (uint64_t)samples->start,
                    SPE_DISABLE, SPE_SETUP);
        break;
    case PART_STATUS:
        clear_status();
        break;
    default:
        set_up_pmscr(p, part == PART_PMSCR_EL1 ? 1 : 2);
    }
}

static void spe_set_up(Profile *p)
{
    in_any_order(set_up_part, p, PARTS);
}

/*
 * The pointer is synchronised before the buffer is enabled, even if sampling
 * starts later. D17.7.4 lets that barrier go, but known issue R24557 does not.
 */
static void spe_start(Profile *p)
{
    queue_write(LANE_SPE, MSR(PMBLIMITR_EL1), limit_of(samples) | PMBLIMITR_E |
                (p->buffer_freezes_counters ? PMBLIMITR_PMFZ : 0),
                SPE_SETUP, START);
    if (!starts_by_buffer) {
        write_pmscr(enabling_el(p), pmscr_options | enabling_bit(p), SPE_SETUP,
                    START);
    }
}

static void collect_part(Profile *p, unsigned part)
{
    static const Expected judged_later = { .mask = 0 };

    if (part == 0) {
        /*
         * Disabling the buffer ends a freeze, so the counters must have
         * stopped.
         */
        queue_write(LANE_SPE, MSR(PMBLIMITR_EL1), 0,
                    p->buffer_freezes_counters && p->is_own_el ? PMU_STOP : 0,
                    SPE_DISABLE);
    } else if (part == 1) {
        samples->pointer = queue_read(LANE_SPE, MRS(PMBPTR_EL1), judged_later,
                                      SPE_DRAIN, 0);
    } else {
        samples->status = queue_read(LANE_SPE, MRS(PMBSR_EL1), judged_later,
                                     SPE_DRAIN, 0);
    }
}

static void spe_stop(Profile *p)
{
    bool is_stopped_by_event = samples->must_fill && one_in(2);

    if (p->is_own_el && !is_stopped_by_event) {
        write_pmscr(enabling_el(p), 0, 0, SPE_STOP);
    }
    queue_barrier(LANE_SPE, INSN("psb csync"), SPE_PSB,
                  SPE_STOP | (is_stopped_by_event ? READ_ORDER : 0), SPE_DRAIN);
    if (p->is_discarded) {
        collect_part(p, 0);
    } else {
        queue_barrier(LANE_SPE, INSN("dsb nsh"), SPE_DSB, 0, SPE_DRAIN);
        in_any_order(collect_part, p, 3);
    }
    is_status_clear = p->buffer_full_from == NEVER_REACHED;
    if (p->wait == WAIT_SPE_INTERRUPT) {
        clear_status();
    }
}

static void judge_buffer(const Samples *s)
{
    uint64_t start = (uint64_t)s->start, end = *s->pointer;
    bool is_full = end > limit_of(s) - largest_record();
    unsigned wrong_before = wrong_results, count;

    judge(end, between("PMBPTR_EL1", start, limit_of(s)));
    judge(*s->status, exactly("PMBSR_EL1", PMBSR_CHECKED,
                              is_full || s->must_fill ? PMBSR_FULL : 0));
    if (wrong_results != wrong_before) {
        return;
    }
    count = decode(s->start, end - start);
    judge(count, between("the number of samples", s->fewest, s->most));
    for (const Record *r = records; r < records + count; r++) {
        judge(r->pc, between("a sample's PC", code_address(NULL, s->el),
                             code_address((void *)CODE_END, s->el)));
    }
    for (uint64_t at = start; s->repeats && at < end; at++) {
        add_to_digest(*(uint8_t *)at);
    }
}

void spe_judge_buffers(void)
{
    for (const Samples *s = buffers; s < buffers + buffers_used; s++) {
        if (s->pointer) {
            judge_buffer(s);
        }
    }
}

const Unit spe_unit = {
    .plan = spe_plan, .set_up = spe_set_up, .start = spe_start,
    .collect = spe_stop,
};
