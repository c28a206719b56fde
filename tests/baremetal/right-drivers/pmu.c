/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A driver's use of the PMU (D13) */
#include "counters.h"
#include "spe/registers.h"

#define NOT_SELECTED        (-1)
#define LOW_WORD            0xfffffffful
#define EVENT_COUNTER_BITS  0x7ffffffful

typedef enum { COUNT, TYPE } Half;

/* The counters that may be in each state, as far as the driver knows */
static uint64_t may_be_enabled, may_interrupt, may_have_flag, may_count_here;
/* A reset clears PMCR.E, and the runtime clears HPME. */
static uint64_t switched_on;
static uint64_t pmcr, last_used, zeroed_by_stop;
static int selected = NOT_SELECTED;

/* The plan of the present profile */
static Counting plan;
static uint64_t governed;       /* the ranges that will be switched on */
static uint64_t zeroed, zeroed_by_start;
static bool starts_by_enables;
/* 0 where no counter can count the driver, whenever the writes take effect */
static Barriers after_stop, before_start;

void pmu_emit_boot(void)
{
    unsigned counters = read_sysreg(pmcr_el0) >> 11 & MDCR_HPMN_MASK;
    unsigned hpmn = top_el == 2 && one_in(2) ? 1 + below(counters) : counters;

    driver.mdcr_el2 |= hpmn;
    first_range = (BIT(hpmn) - 1) | PMU_CYCLE_BIT |
                  (pmu_is_at_least(PMUVER_V3P9) ? PMU_INSN_BIT : 0);
    second_range = driver.el == 2 ? BIT(counters) - BIT(hpmn) : 0;
    may_count_here = first_range | second_range;
    /* F0 resets to 0 in PMCNTEN, PMINTEN and PMOVS (D24.5.6, .17 and .20). */
    may_be_enabled = may_interrupt = may_have_flag =
        may_count_here & ~PMU_INSN_BIT;
}

static uint64_t ranges_of(uint64_t counters)
{
    return (counters & first_range ? first_range : 0) |
           (counters & second_range ? second_range : 0);
}

/* An MSR or MRS of counter @number's register, by its own name */
static uint32_t by_number(unsigned number, Half half, bool reads)
{
    uint32_t msr =
        number == INSN_COUNTER ?
        (half == TYPE ? MSR(PMICFILTR_EL0) : MSR(PMICNTR_EL0)) :
        number == CYCLE_COUNTER ?
        (half == TYPE ? MSR(pmccfiltr_el0) : MSR(pmccntr_el0)) :
        (half == TYPE ? MSR(pmevtyper0_el0) : MSR(pmevcntr0_el0)) + number * 32;

    return msr | (reads ? MRS(pmcr_el0) ^ MSR(pmcr_el0) : 0);
}

/* Like by_number(), but may go through PMSELR, and then adds to @needs. */
static uint32_t by_any_name(unsigned number, Half half, bool reads,
                            Barriers *needs)
{
    if (number > CYCLE_COUNTER - (half == COUNT) || one_in(2)) {
        return by_number(number, half, reads);
    }
    if (selected != (int)number) {
        queue_write(LANE_PMU, MSR(pmselr_el0), number, 0, PMU_SELECT);
        selected = number;
    }
    *needs |= PMU_SELECT;
    if (half == TYPE) {
        return reads ? MRS(pmxevtyper_el0) : MSR(pmxevtyper_el0);
    }
    return reads ? MRS(pmxevcntr_el0) : MSR(pmxevcntr_el0);
}

static uint32_t read_of_flags(void)
{
    return one_in(2) ? MRS(pmovsclr_el0) : MRS(pmovsset_el0);
}

static void plan_polling(Profile *p)
{
    unsigned leader = plan.counter->number;
    /*
     * Table D24-2 lets a loop without an ISB see what an event does to a count
     * or a flag. It does not cover PMSWINC's writes, or PMICNTR_EL0.
     */
    bool needs_isb = plan.counter->event == SW_INCR ||
                     (p->wait == WAIT_COUNT && leader == INSN_COUNTER);
    uint32_t first = needs_isb ? INSN("isb") : INSN("nop");

    switch (p->wait) {
    case WAIT_FLAG:
        p->poll = (Poll) { { first, read_of_flags() }, leader, true };
        break;
    case WAIT_COUNT:
        /* The count is a little below a multiple of 2^32 until it wraps. */
        p->poll = (Poll) {
            { first, by_number(leader, COUNT, true) }, 31, false,
        };
        break;
    case WAIT_PAUSED:
        p->poll = (Poll) {
            { INSN("isb"), MRS(BRBFCR_EL1) },
            __builtin_ctz(BRBFCR_PAUSED), true,
        };
        break;
    case WAIT_PMU_INTERRUPT:
        /* A sleeping CPU counts nothing, so the overflow has to be sure. */
        if (p->interrupted_from + LEAD_IN < p->workload.length && one_in(2)) {
            p->poll.insn[0] = program_is_right() ? INSN("wfi") : INSN("nop");
        }
        break;
    default:
        break;
    }
}

static void pmu_plan(Profile *p)
{
    bool is_quiet;

    counting_draw(&plan, p);
    plan_polling(p);
    governed = switched_on | ranges_of(plan.used);
    starts_by_enables = switched_on || one_in(2);
    is_quiet = !p->is_own_el && !(may_count_here & governed &
                                  (plan.used | may_be_enabled | last_used));
    after_stop = is_quiet ? 0 : PMU_STOP;
    before_start = is_quiet ? 0 : PMU_SETUP;
}

/* Drivers write either just the bits that matter, or all of the low word. */
static void clear_bits(uint32_t msr, uint64_t *may_be_set, uint64_t bits,
                       uint64_t spared, Barriers needs, Barriers leaves)
{
    bits &= *may_be_set;
    if (bits) {
        bits |= one_in(2) ? LOW_WORD & ~spared : 0;
        queue_write(LANE_PMU, msr, bits, needs, leaves);
        *may_be_set &= ~bits;
    }
}

static uint64_t zeroed_by_pmcr(uint64_t resets)
{
    return (resets & PMCR_P ? EVENT_COUNTER_BITS : 0) |
           (resets & PMCR_C ? PMU_CYCLE_BIT : 0);
}

static void zero_counters(void)
{
    uint64_t wanted = 0, by_pmcr;

    for (unsigned i = 0; i < plan.count; i++) {
        wanted |= plan.counter[i].initial ? 0 : BIT(plan.counter[i].number);
    }
    by_pmcr = (wanted & EVENT_COUNTER_BITS ? PMCR_P : 0) |
              (wanted & PMU_CYCLE_BIT ? PMCR_C : 0);
    zeroed = zeroed_by_start = 0;
    if (!by_pmcr || one_in(3)) {
        return;
    }
    if (pmu_is_at_least(PMUVER_V3P9) && one_in(2)) {
        zeroed = wanted;
        queue_write(LANE_PMU, MSR(PMZR_EL0), wanted, after_stop,
                    PMU_ZERO | before_start);
    } else if (wanted == plan.used && !starts_by_enables &&
               !(wanted & second_range)) {
        zeroed = wanted & ~PMU_INSN_BIT;
        zeroed_by_start = by_pmcr;
    } else {
        zeroed = zeroed_by_pmcr(by_pmcr);
        queue_write(LANE_PMU, MSR(pmcr_el0), pmcr | by_pmcr, after_stop,
                    PMU_ZERO | before_start);
    }
}

static void set_up_count(const Counter *counter)
{
    uint64_t bit = BIT(counter->number);
    Barriers needs = after_stop |
                     ((zeroed | zeroed_by_stop) & bit ? PMU_ZERO : 0);
    uint32_t msr = 0, mrs;

    if (counter->initial || !(zeroed & bit)) {
        msr = by_any_name(counter->number, COUNT, false, &needs);
        queue_write(LANE_PMU, msr, counter->initial, needs,
                    PMU_OTHER_NAME | before_start);
    }
    if (!zeroed_by_start && one_in(3)) {
        mrs = by_any_name(counter->number, COUNT, true, &needs);
        queue_read(LANE_PMU, mrs,
                   exactly("a count before the start", UINT64_MAX,
                           counter->initial),
                   needs | (msr && (mrs ^ msr) & 0xfffff ? PMU_OTHER_NAME : 0),
                   0);
    }
}

static void set_up_type(const Profile *p, const Counter *counter)
{
    static const uint64_t only_el[] = {
        PMEVTYPER_P, PMEVTYPER_U, PMEVTYPER_P | PMEVTYPER_U | PMEVTYPER_NSH,
    };
    uint64_t bit = BIT(counter->number);
    Barriers needs = after_stop;
    uint32_t msr = by_any_name(counter->number, TYPE, false, &needs);

    queue_write(LANE_PMU, msr, only_el[p->el] |
                (counter->number < CYCLE_COUNTER ? counter->event : 0),
                needs, before_start);
    may_count_here = (may_count_here & ~bit) | (p->is_own_el ? bit : 0);
}

static void enable_counters(Barriers needs, Barriers leaves)
{
    queue_write(LANE_PMU, MSR(pmcntenset_el0), plan.used, needs, leaves);
    may_be_enabled |= plan.used;
}

/* Setting and clearing different bits needs no barrier between. */
static void set_up_enables(void)
{
    uint64_t kept = starts_by_enables || one_in(2) ? 0 : plan.used;

    clear_bits(MSR(pmcntenclr_el0), &may_be_enabled, governed & ~kept, kept, 0,
               before_start | (kept ? 0 : PMU_SET_CLEAR));
    if (starts_by_enables) {
        return;
    }
    enable_counters(after_stop | PMU_SET_CLEAR, before_start | PMU_SET_CLEAR);
    if (!kept && one_in(3)) {
        queue_read(LANE_PMU, MRS(pmcntenset_el0),
                   exactly("PMCNTENSET_EL0", governed, plan.used),
                   PMU_SET_CLEAR, 0);
    }
}

/*
 * An unused counter's flag or its interrupt enable may stay UNKNOWN, but not
 * both. Any flag causes a freeze.
 */
static void set_up_interrupts(const Profile *p)
{
    bool freezes = plan.leader_freezes_counters || p->overflow_freezes_records;
    uint64_t flags = freezes || one_in(2) ? governed : plan.used;

    clear_bits(MSR(pmovsclr_el0), &may_have_flag, flags, 0, after_stop,
               PMU_FLAGS);
    clear_bits(MSR(pmintenclr_el1), &may_interrupt,
               (plan.used | (may_have_flag & governed)) & ~plan.interrupting,
               plan.interrupting, 0, PMU_FLAGS);
    if (plan.interrupting) {
        queue_write(LANE_PMU, MSR(pmintenset_el1), plan.interrupting,
                    switched_on ? PMU_FLAGS : PMU_STOP, START);
        may_interrupt |= plan.interrupting;
    }
}

/* These writes need no ISB: the exception return synchronises them. */
static void set_up_el0(void)
{
    if (plan.el0_uses_pmuacr) {
        queue_write(LANE_PMU, MSR(PMUACR_EL1), plan.used, 0, 0);
    }
    queue_write(LANE_PMU, MSR(pmuserenr_el0),
                plan.el0_uses_pmuacr ? PMUSERENR_UEN : PMUSERENR_EN, 0, 0);
}

static void set_up_part(Profile *p, unsigned part)
{
    if (part < plan.count) {
        set_up_count(&plan.counter[part]);
    } else if (part < 2 * plan.count) {
        set_up_type(p, &plan.counter[part - plan.count]);
    } else if (part == 2 * plan.count) {
        set_up_enables();
    } else if (part == 2 * plan.count + 1) {
        set_up_interrupts(p);
    } else if (p->el == 0) {
        set_up_el0();
    }
}

static void pmu_set_up(Profile *p)
{
    zero_counters();
    in_any_order(set_up_part, p, 2 * plan.count + 3);
}

/* Writes the options and global enables of @ranges. */
static void write_controls(uint64_t ranges, bool on, uint64_t resets,
                           Barriers needs, Barriers leaves)
{
    const uint64_t of_el2 = MDCR_HPME | MDCR_HLP | MDCR_HPMFZO | MDCR_HPMFZS;

    if (ranges & first_range) {
        pmcr = plan.pmcr | (on ? PMCR_E : 0);
        queue_write(LANE_PMU, MSR(pmcr_el0), pmcr | resets, needs, leaves);
    }
    if (ranges & second_range) {
        driver.mdcr_el2 = (driver.mdcr_el2 & ~of_el2) | plan.mdcr_el2 |
                          (on ? MDCR_HPME : 0);
        queue_write(LANE_PMU, MSR(mdcr_el2), driver.mdcr_el2, needs, leaves);
    }
    switched_on = on ? switched_on | ranges : switched_on & ~ranges;
}

static void pmu_start(Profile *p)
{
    uint64_t ranges = ranges_of(plan.used);

    write_controls(ranges & switched_on, true, 0, after_stop,
                   before_start | START);
    write_controls(ranges & ~switched_on, true, zeroed_by_start,
                   before_start | PMU_FLAGS, START);
    if (starts_by_enables) {
        enable_counters(before_start | after_stop | PMU_FLAGS | PMU_SET_CLEAR,
                        START);
    }
    may_have_flag |= plan.overflowing;
    last_used = plan.used;
}

/* A freeze has happened once its cause has been seen (I_LMSFT, S_JCHLT). */
static void pmu_inspect(Profile *p)
{
    const Counter *leader = plan.counter;
    bool is_full = p->wait == WAIT_BUFFER || p->wait == WAIT_SPE_INTERRUPT;
    bool is_frozen = plan.leader_freezes_counters ||
        (p->buffer_freezes_counters && is_full &&
         leader->number != CYCLE_COUNTER);

    if ((plan.leader_freezes_counters || p->overflow_freezes_records) &&
        p->wait != WAIT_FLAG && p->wait != WAIT_PAUSED) {
        queue_read(LANE_PMU, read_of_flags(),
                   exactly("the flag that freezes", BIT(leader->number),
                           BIT(leader->number)), EVENTS, READ_ORDER);
    }
    if (p->overflow_freezes_records && p->wait != WAIT_PAUSED) {
        queue_read(LANE_PMU, MRS(BRBFCR_EL1),
                   exactly("PAUSED after a freeze", BRBFCR_PAUSED,
                           BRBFCR_PAUSED), READ_ORDER, READ_ORDER);
    }
    if (is_frozen && p->is_own_el) {
        uint32_t mrs = by_number(leader->number, COUNT, true);

        queue(LANE_PMU, mrs | 1, READ_ORDER, READ_ORDER);
        queue(LANE_PMU, mrs, READ_ORDER, 0);
        queue_read(LANE_PMU, INSN("sub x0, x0, x1"),
                   exactly("what a frozen counter adds", UINT64_MAX, 0), 0, 0);
    }
}

static void read_part(Profile *p, unsigned part)
{
    Barriers needs = p->is_own_el ? PMU_STOP : 0;

    if (part < plan.count) {
        const Counter *counter = &plan.counter[part];
        uint32_t mrs = by_any_name(counter->number, COUNT, true, &needs);

        queue_read(LANE_PMU, mrs, counter->final, needs, 0);
    } else {
        queue_read(LANE_PMU, read_of_flags(),
                   exactly("the overflow flags", plan.used, plan.overflowing),
                   needs, 0);
    }
}

static void stop(const Profile *p)
{
    /* One write may stop the counters and zero those that nobody will read. */
    uint64_t resets = p->is_discarded && !(plan.used & second_range) ?
                      any_bits() & (PMCR_P | PMCR_C) : 0;

    if (one_in(2)) {
        zeroed_by_stop = zeroed_by_pmcr(resets);
        write_controls(switched_on, false, resets, 0,
                       PMU_STOP | (resets ? PMU_ZERO : 0));
    } else {
        clear_bits(MSR(pmcntenclr_el0), &may_be_enabled, plan.used, 0, 0,
                   PMU_STOP | PMU_SET_CLEAR);
    }
}

static void pmu_collect(Profile *p)
{
    /* Counters of a lower level stand still while the driver runs. */
    bool reads_first = !p->is_own_el && one_in(2);

    if (!reads_first) {
        stop(p);
    }
    if (!p->is_discarded) {
        in_any_order(read_part, p, plan.count + 1);
    }
    if (reads_first) {
        stop(p);
    }
    if (plan.interrupting) {
        clear_bits(MSR(pmovsclr_el0), &may_have_flag, plan.interrupting, 0, 0,
                   PMU_FLAGS);
    }
}

const Unit pmu_unit = {
    .plan = pmu_plan, .set_up = pmu_set_up, .start = pmu_start,
    .inspect = pmu_inspect, .collect = pmu_collect,
};
