/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Draws what to count, and works out the counts from the workload (D13) */
#include "counters.h"
#include "spe/registers.h"

#define LONGEST_WAIT 6000

uint64_t first_range, second_range;

bool pmu_is_at_least(unsigned version)
{
    return (read_sysreg(id_aa64dfr0_el1) >> 8 & 0xf) >= version;
}

/* A cycle is an instruction on this machine. */
static uint32_t flag_of(unsigned event)
{
    return event == SW_INCR ? INCREMENTS : event == LD_RETIRED ? LOADS :
           event == ST_RETIRED ? STORES : event == BR_RETIRED ? BRANCHES :
           RETIRES;
}

static unsigned any_of(uint64_t counters)
{
    unsigned number;

    do {
        number = below(INSN_COUNTER + 1);
    } while (!(counters & BIT(number)));
    return number;
}

static Counter *add_counter(Counting *c, const Profile *p, unsigned number)
{
    static const unsigned events[] = {
        INST_RETIRED, CPU_CYCLES, LD_RETIRED, ST_RETIRED, BR_RETIRED, SW_INCR,
    };
    /* Lower levels cannot increment the counters from HPMN up. */
    bool is_hidden = !p->is_own_el && second_range & BIT(number);
    Counter *counter = &c->counter[c->count++];

    *counter = (Counter) {
        .number = number,
        .event = number >= CYCLE_COUNTER ? INST_RETIRED :
                 events[below(ARRAY_SIZE(events) - is_hidden)],
        .initial = one_in(2) ? 0 : any_bits() & ~(BIT(31) | BIT(30)),
    };
    c->used |= BIT(number);
    return counter;
}

static bool is_wide(const Counting *c, unsigned number)
{
    return number == INSN_COUNTER ||
           (number == CYCLE_COUNTER ? c->pmcr & PMCR_LC :
            second_range & BIT(number) ? c->mdcr_el2 & MDCR_HLP :
                                         c->pmcr & PMCR_LP);
}

static void overflow_after_events(Counting *c, Counter *counter,
                                  unsigned events)
{
    counter->initial = is_wide(c, counter->number) ? -(uint64_t)events :
                       (any_bits() << 32) - events;
    c->overflowing |= BIT(counter->number);
}

/* The counters that the profiled code can wait for */
static uint64_t possible_leaders(const Counting *c, const Profile *p)
{
    uint64_t counters = first_range | second_range;

    if (p->wait == WAIT_PAUSED) {
        counters &= ~PMU_CYCLE_BIT;
    }
    if (!p->is_own_el && (p->wait == WAIT_FLAG || p->wait == WAIT_COUNT)) {
        counters &= ~second_range;
        counters &= ~(p->el == 0 && !c->el0_uses_pmuacr ? PMU_INSN_BIT : 0);
    }
    return counters;
}

static bool waits_for_leader(const Profile *p)
{
    return p->wait >= WAIT_FLAG && p->wait <= WAIT_PMU_INTERRUPT;
}

/* How much of the workload is counted before SPE can interrupt or freeze it */
static unsigned undisturbed_length(const Profile *p)
{
    return lesser(lesser(p->workload.length, p->interrupted_from),
                  p->buffer_freezes_counters ? p->buffer_full_from :
                                               NEVER_REACHED);
}

static void plan_overflow(Counting *c, Profile *p)
{
    const Workload *w = &p->workload;
    Counter *leader = c->counter;
    unsigned place = 1 + below(undisturbed_length(p));

    if (waits_for_leader(p) && !p->buffer_freezes_counters && one_in(3)) {
        leader->event = INST_RETIRED;
        place = w->length + 1 + below(LONGEST_WAIT);
        overflow_after_events(c, leader, place);
    } else {
        if (!workload_count(w, flag_of(leader->event), place)) {
            leader->event = INST_RETIRED;
        }
        while (!(w->trace[place - 1].does & flag_of(leader->event))) {
            place--;
        }
        overflow_after_events(c, leader,
                              workload_count(w, flag_of(leader->event), place));
    }
    p->overflow_by = place;
    p->overflow_from = place - lesser(place, p->is_own_el ? LEAD_IN : 1);
}

/* The cycle counter's overflow freezes nothing (D13.5.2.1, D19.3). */
static void plan_freezes(Counting *c, Profile *p)
{
    unsigned number = c->counter->number;

    p->overflow_is_for_el2 = second_range & BIT(number);
    if (number == CYCLE_COUNTER) {
        return;
    }
    p->overflow_freezes_records = p->wait == WAIT_PAUSED ||
                                  (p->uses_brbe && one_in(3));
    c->leader_freezes_counters = pmu_is_at_least(PMUVER_V3P7) && one_in(2);
    if (c->leader_freezes_counters && p->overflow_is_for_el2) {
        c->mdcr_el2 |= MDCR_HPMFZO;
    } else if (c->leader_freezes_counters) {
        c->pmcr |= PMCR_FZO;
    }
}

static bool freezes_with_leader(const Counting *c, unsigned number)
{
    if (second_range & BIT(number)) {
        return c->mdcr_el2 & MDCR_HPMFZO;
    }
    return c->pmcr & PMCR_FZO && (number != CYCLE_COUNTER || c->pmcr & PMCR_DP);
}

/* Whether the code around the workload counts @event at the profiled level */
static bool is_counted_outside(const Profile *p, unsigned event)
{
    switch (event) {
    case SW_INCR:
    case LD_RETIRED:
        return false;
    case ST_RETIRED:
        return p->is_own_el;
    case BR_RETIRED:
        return p->wait != WAIT_NOTHING;
    default:
        return !is_repeatable(p);
    }
}

static void expect_final_count(const Counting *c, const Profile *p,
                               Counter *counter)
{
    const Workload *w = &p->workload;
    uint32_t flag = flag_of(counter->event);
    bool freezes = freezes_with_leader(c, counter->number);
    bool is_loose = is_counted_outside(p, counter->event);
    /* The call that leaves a lower level retires there. */
    unsigned call = is_repeatable(p) && flag == RETIRES;
    unsigned sure = lesser(undisturbed_length(p),
                           freezes ? p->overflow_from : NEVER_REACHED);
    uint64_t least = workload_count(w, flag, sure) +
                     (sure == w->length && !freezes &&
                      !p->buffer_freezes_counters ? call : 0);
    uint64_t most = workload_count(w, flag, w->length) + call +
                    (is_loose ? LEAD_OUT : 0);

    if (freezes && p->overflow_by + MAX_SKID < w->length) {
        most = workload_count(w, flag, p->overflow_by + MAX_SKID) +
               (is_loose ? LEAD_IN : 0);
    }
    if (c->overflowing & BIT(counter->number) &&
        least < (uint32_t)-counter->initial) {
        least = (uint32_t)-counter->initial;
    }
    counter->final = between("a count", counter->initial + least,
                             counter->initial + most);
}

static void add_chained_counter(Counting *c)
{
    unsigned even = c->counter->number;
    uint64_t range = second_range & BIT(even) ? second_range : first_range;
    uint64_t initial = below(1000);

    if (even % 2 == 0 && even + 1 < CYCLE_COUNTER && !is_wide(c, even) &&
        range & ~c->used & BIT(even + 1) && !c->leader_freezes_counters) {
        c->counter[c->count++] = (Counter) {
            even + 1, CHAIN, initial,
            exactly("a chained count", UINT64_MAX, initial + 1),
        };
        c->used |= BIT(even + 1);
    }
}

static void add_followers(Counting *c, const Profile *p)
{
    bool may_overflow = !c->leader_freezes_counters &&
                        !p->overflow_freezes_records;

    for (unsigned left = below(ARRAY_SIZE(c->counter) - 1); left; left--) {
        uint64_t unused = (first_range | second_range) & ~c->used;
        Counter *counter;
        unsigned events;

        if (!unused) {
            return;
        }
        counter = add_counter(c, p, any_of(unused));
        events = workload_count(&p->workload, flag_of(counter->event),
                                undisturbed_length(p));
        if (may_overflow && events && one_in(4)) {
            overflow_after_events(c, counter, 1 + below(events));
        }
    }
}

void counting_draw(Counting *c, Profile *p)
{
    bool leader_overflows = waits_for_leader(p) || one_in(2);

    *c = (Counting) {
        .pmcr = any_bits() & (PMCR_LP | PMCR_LC | PMCR_DP),
        .mdcr_el2 = driver.el == 2 ? any_bits() & MDCR_HLP : 0,
        .el0_uses_pmuacr = pmu_is_at_least(PMUVER_V3P9) && one_in(2),
    };
    if (p->buffer_freezes_counters) {
        c->pmcr |= PMCR_FZS;
        c->mdcr_el2 |= driver.el == 2 ? MDCR_HPMFZS : 0;
    }
    add_counter(c, p, any_of(possible_leaders(c, p)));
    if (leader_overflows) {
        plan_overflow(c, p);
        plan_freezes(c, p);
    }
    if (p->wait == WAIT_PMU_INTERRUPT) {
        c->interrupting = c->overflowing;
        p->interrupted_from = p->overflow_from;
    }
    add_followers(c, p);
    for (Counter *counter = c->counter; counter < c->counter + c->count;
         counter++) {
        expect_final_count(c, p, counter);
        p->incremented |= counter->event == SW_INCR ? BIT(counter->number) : 0;
    }
    if (leader_overflows && one_in(2)) {
        add_chained_counter(c);
    }
}
