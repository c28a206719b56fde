/*
 * The exact PMU's counters: which ones count, by how much, and until when
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu-features.h"
#include "counters.h"
#include "events.h"
#include "../core/access.h"
#include "../trace.h"

/* A distance that no run reaches, yet too small to wrap a total */
#define NEVER (1ULL << 62)

/*
 * What a cycle with @events events adds to @counter, by PMEVTYPER's TC and TH
 * (D13.8, R_HBWBB). If both fields are 0, the result is @events.
 */
static unsigned weight(const PMUState *pmu, unsigned counter, unsigned events)
{
    unsigned control = FIELD_EX64(pmu->live->type[counter], PMEVTYPER, TC);
    unsigned threshold = FIELD_EX64(pmu->live->type[counter], PMEVTYPER, TH);
    const bool holds[] = {
        events != threshold, events == threshold,
        events >= threshold, events < threshold,
    };

    return holds[control / 2] * (control % 2 ? 1 : events);
}

/*
 * What @events occurrences of SW_INCR or CHAIN add to @counter. The core has no
 * total for those two events, so under a threshold each occurrence takes a
 * cycle of its own.
 */
static uint64_t weigh_own_events(PMUState *pmu, unsigned counter,
                                 uint64_t events)
{
    if (!(pmu->thresholded & BIT_ULL(counter))) {
        return events;
    }
    pmu->cycles_taken[counter] += events;
    return events * weight(pmu, counter, 1);
}

/*
 * Add @count to @counter. On an overflow, set the counter's flag
 * (D13.3, R_QZJKS, R_NTZHW and R_FBGFH) and feed the counter above if it counts
 * CHAIN.
 */
static void advance(CPUARMState *env, unsigned counter, uint64_t count)
{
    PMUState *pmu = pmu_state(env);
    uint64_t *value = &pmu->live->count[counter];
    bool is_wide = pmu->wide & BIT_ULL(counter);
    uint64_t wraps = is_wide ? *value + count < count :
                               ((uint32_t)*value + count) >> 32;

    *value += count;
    if (!wraps) {
        return;
    }
    pmu->unread_overflows |= BIT_ULL(counter) & ~pmu->live->overflowed;
    pmu->live->overflowed |= BIT_ULL(counter);
    trace_pmu_overflow(env_cpu(env)->cpu_index, BIT_ULL(counter));
    if (!is_wide && (pmu->chained & BIT_ULL(counter + 1))) {
        advance(env, counter + 1, weigh_own_events(pmu, counter + 1, wraps));
    }
}

/* The core's totals, as of now, from which @counter is worked out */
static PMUAccounted present_totals(CPUARMState *env, unsigned counter)
{
    const PMUState *pmu = pmu_state(env);
    PMUAccounted now = { .events = profile_total(env, pmu->event[counter]) };

    if (unlikely(pmu->thresholded & BIT_ULL(counter))) {
        now.cycles = profile_total(env, EVENT_CYCLE);
        /* Only MEM_ACCESS can come twice in a cycle. */
        if (pmu->event[counter] == EVENT_ACCESS) {
            now.pairs = profile_total(env, EVENT_LOAD_AND_STORE);
        }
    }
    return now;
}

/*
 * What the cycles since the last account add to @counter under its threshold.
 * The totals tell how many cycles had two events, one event or none. An
 * exception has no cycle of its own, so it takes a cycle that would have had no
 * event; cycles_taken carries over the cycles that are still owed.
 */
static uint64_t weigh_cycles(PMUState *pmu, unsigned counter,
                             const PMUAccounted *now)
{
    const PMUAccounted *before = &pmu->accounted[counter];
    uint64_t cycles = now->cycles - before->cycles;
    uint64_t pairs = now->pairs - before->pairs;
    uint64_t singles = now->events - before->events - 2 * pairs;
    uint64_t taken = singles + pairs + pmu->cycles_taken[counter];

    pmu->cycles_taken[counter] = taken - MIN(taken, cycles);
    return (cycles - MIN(taken, cycles)) * weight(pmu, counter, 0) +
           singles * weight(pmu, counter, 1) + pairs * weight(pmu, counter, 2);
}

void pmu_account(CPUARMState *env)
{
    PMUState *pmu = pmu_state(env);

    FOR_EACH_COUNTER(counter, pmu->running) {
        PMUAccounted now = present_totals(env, counter);
        uint64_t count = now.events - pmu->accounted[counter].events;

        if (unlikely(pmu->thresholded & BIT_ULL(counter))) {
            count = weigh_cycles(pmu, counter, &now);
        }
        pmu->accounted[counter] = now;
        if (pmu->divided & BIT_ULL(counter)) {
            count += pmu->divided_cycles;
            pmu->divided_cycles = count % CYCLE_DIVISOR;
            count /= CYCLE_DIVISOR;
        }
        advance(env, counter, count);
    }
}

static unsigned event_number(const PMUState *pmu, unsigned counter)
{
    return counter == CYCLE_COUNTER ? CPU_CYCLES :
           pmu->live->type[counter] & PMXEVTYPER_EVTCOUNT;
}

/* The increment obeys the controls in effect now, even if reads see it late. */
void pmu_increment(CPUARMState *env, uint64_t counters)
{
    PMUState *pmu = pmu_state(env);

    FOR_EACH_COUNTER(counter, counters & pmu->counting) {
        if (event_number(pmu, counter) == SW_INCR) {
            profile_complete_writes(env, &pmu->live->count[counter]);
            advance(env, counter, weigh_own_events(pmu, counter, 1));
            profile_note_effect(env, "PMSWINC_EL0", &pmu->live->count[counter],
                                0);
        }
    }
}

static bool has_pmuv3p5(CPUARMState *env)
{
    return cpu_isar_feature(any_pmuv3p5, env_archcpu(env));
}

/*
 * The counters that MDCR_EL3.SPME and MPMX stop here (D13.5.4, R_JDWFF and
 * R_GNGCW; R_CSRMB for the instruction counter)
 */
static uint64_t prohibited_by_el3(CPUARMState *env)
{
    uint64_t mdcr = profile_mdcr_el3(env);

    if (!arm_feature(env, ARM_FEATURE_EL3) || !arm_is_secure(env)) {
        return 0;
    }
    if (!(mdcr & MDCR_MPMX) || !pmu_is_at_least(env, ID_PMU_V3P7)) {
        return mdcr & MDCR_SPME ? 0 : UINT64_MAX;
    }
    if (arm_current_el(env) < 3) {
        return 0;
    }
    return (mdcr & MDCR_SPME) && arm_feature(env, ARM_FEATURE_EL2) ?
           ~(profile_el2_counters(env) | INSN_COUNTER_BIT) : UINT64_MAX;
}

/* The counters that MDCR_EL2.HPMD stops here (D13.5.4, R_MMZLZ) */
static uint64_t prohibited_by_el2(CPUARMState *env)
{
    return arm_current_el(env) == 2 && (profile_mdcr_el2(env) & MDCR_HPMD) &&
           cpu_isar_feature(aa64_pmuv3p1, env_archcpu(env)) ?
           ~profile_el2_counters(env) : 0;
}

/*
 * The counters that FZO and HPMFZO stop. The ranges below and above HPMN each
 * freeze on their own overflow flags (D13.5.2.1, R_FGSDP and R_BHFSF).
 */
static uint64_t frozen_by_overflow(CPUARMState *env)
{
    uint64_t flags = pmu_state(env)->live->overflowed & ~CYCLE_COUNTER_BIT;
    uint64_t el2 = profile_el2_counters(env);

    if (!flags || !pmu_is_at_least(env, ID_PMU_V3P7)) {
        return 0;
    }
    return pmu_selected_by(env, PMCR_FZO, MDCR_HPMFZO) &
           ((flags & ~el2 ? ~el2 : 0) | (flags & el2 ? el2 : 0));
}

/* The counters that FZS and HPMFZS stop along with SPE (D13.5.2.2, R_HSGZX) */
static uint64_t frozen_by_spe(CPUARMState *env, const ProfilePlan *plan)
{
    bool dpfzs = FIELD_EX64_IDREG(&env_archcpu(env)->isar, ID_AA64DFR1, DPFZS);

    if (!plan->buffer_stops_counters) {
        return 0;
    }
    return pmu_selected_by(env, PMCR_FZS, MDCR_HPMFZS) &
           (dpfzs ? UINT64_MAX : ~CYCLE_COUNTER_BIT);
}

/* Whether HCCD, SCCD or MCCD stops the cycle counter (D13.5.4, R_GKPZH) */
static bool cycles_are_disabled(CPUARMState *env)
{
    int el = arm_current_el(env);
    uint64_t mdcr_el3 = profile_mdcr_el3(env);

    return has_pmuv3p5(env) &&
           ((el == 2 && (profile_mdcr_el2(env) & MDCR_HCCD)) ||
            ((mdcr_el3 & MDCR_SCCD) && arm_is_secure(env)) ||
            (el == 3 && (mdcr_el3 & MDCR_MCCD) &&
             pmu_is_at_least(env, ID_PMU_V3P7)));
}

/*
 * The counters that are prohibited or frozen here. The cycle counter stops with
 * the event counters only if PMCR.DP is 1 (D13.5.4, R_GKPZH).
 */
static uint64_t stopped_counters(CPUARMState *env, const ProfilePlan *plan)
{
    uint64_t counters = prohibited_by_el3(env) | prohibited_by_el2(env) |
                        frozen_by_overflow(env) | frozen_by_spe(env, plan);

    if (!(pmu_state(env)->live->pmcr & PMCRDP)) {
        counters &= ~CYCLE_COUNTER_BIT;
    }
    return counters | (cycles_are_disabled(env) ? CYCLE_COUNTER_BIT : 0);
}

/*
 * The bits of PMEVTYPER whose parity decides whether a counter counts here.
 * Each EL has a filter bit, and some Security states have a second bit that
 * inverts the first.
 */
static uint64_t filter_bits_here(CPUARMState *env)
{
    static const uint32_t own[] = {
        PMXEVTYPER_U, PMXEVTYPER_P, PMXEVTYPER_NSH, PMXEVTYPER_P | PMXEVTYPER_M,
    };
    static const uint32_t inverting[4][4] = {
        [ARMSS_NonSecure] = { PMXEVTYPER_NSU, PMXEVTYPER_NSK },
        [ARMSS_Secure] = { [2] = PMXEVTYPER_SH },
        [ARMSS_Realm] = { PMXEVTYPER_RLU, PMXEVTYPER_RLK, PMXEVTYPER_RLH },
    };
    int el = arm_current_el(env);

    return own[el] | (arm_feature(env, ARM_FEATURE_EL3) ?
                      inverting[arm_security_space(env)][el] : 0);
}

uint64_t pmu_counting_here(CPUARMState *env, const ProfilePlan *plan)
{
    const PMURegisters *c = pmu_state(env)->live;
    uint64_t counters = c->enabled & pmu_switched_on(env) &
                        pmu_all_counters(env);
    uint64_t filter;

    if (!counters) {
        return 0;
    }
    counters &= ~stopped_counters(env, plan);
    filter = filter_bits_here(env);
    FOR_EACH_COUNTER(counter, counters) {
        /* NSH includes EL2, whereas U and P exclude their ELs. */
        if (ctpop64(c->type[counter] & filter) % 2 !=
            !!(filter & PMXEVTYPER_NSH)) {
            counters &= ~BIT_ULL(counter);
        }
    }
    return counters;
}

static uint64_t events_until_overflow(const PMUState *pmu, unsigned counter)
{
    uint64_t room = ~pmu->live->count[counter];
    uint64_t count = 1 + (pmu->wide & BIT_ULL(counter) ? MIN(room, NEVER) :
                                                         (uint32_t)room);

    if (pmu->divided & BIT_ULL(counter)) {
        return count * CYCLE_DIVISOR - pmu->divided_cycles;
    }
    return count;
}

/* Start @counter from the present totals, and end @plan at its overflow. */
static void plan_counter(CPUARMState *env, ProfilePlan *plan, unsigned counter)
{
    PMUState *pmu = pmu_state(env);
    unsigned number = event_number(pmu, counter);
    ProfileEvent event = pmu_event(env_archcpu(env), number);
    bool counts_idle_cycles = false;
    uint64_t room;

    if (event == EVENT_NOT_IMPLEMENTED) {
        pmu_warn_of_event(number);
        return;
    }
    if (number == CHAIN && counter % 2) {
        pmu->chained |= BIT_ULL(counter);
    }
    if (unlikely(pmu->live->type[counter] >> R_PMEVTYPER_TH_SHIFT) &&
        counter < CYCLE_COUNTER) {
        pmu->thresholded |= BIT_ULL(counter);
        counts_idle_cycles = weight(pmu, counter, 0);
    }
    if (event == EVENT_NEVER && !counts_idle_cycles) {
        return;
    }
    pmu->running |= BIT_ULL(counter);
    pmu->event[counter] = event;
    pmu->accounted[counter] = present_totals(env, counter);
    /* Under a threshold these limits may come early, but never late. */
    room = events_until_overflow(pmu, counter);
    plan_limit(plan, event, pmu->accounted[counter].events + room);
    if (counts_idle_cycles) {
        plan_limit(plan, EVENT_CYCLE, pmu->accounted[counter].cycles + room);
    }
    plan->tb_flags |= PROFILE_TB_COUNT | pmu_event_tb_flags(event);
    plan->wants_mispredictions |= event == EVENT_BRANCH_MISS;
}

void pmu_plan_counters(CPUARMState *env, ProfilePlan *plan)
{
    PMUState *pmu = pmu_state(env);
    uint64_t pmcr = pmu->live->pmcr;

    pmu->counting = pmu_counting_here(env, plan);
    pmu->running = 0;
    pmu->chained = 0;
    pmu->thresholded = 0;
    if (!pmu->counting) {
        return;
    }
    pmu->wide = (has_pmuv3p5(env) ? pmu_selected_by(env, PMCRLP, MDCR_HLP) &
                                    EVENT_COUNTER_BITS : 0) |
                (pmcr & PMCRLC ? CYCLE_COUNTER_BIT : 0) | INSN_COUNTER_BIT;
    pmu->divided = pmcr & PMCRD ? CYCLE_COUNTER_BIT & ~pmu->wide : 0;
    FOR_EACH_COUNTER(counter, pmu->counting) {
        plan_counter(env, plan, counter);
    }
}

void pmu_forget_cycles_taken(CPUARMState *env, const uint64_t *word)
{
    PMUState *pmu = pmu_state(env);
    size_t counter = word - pmu->live->type;

    if (counter < ARRAY_SIZE(pmu->cycles_taken)) {
        pmu->cycles_taken[counter] = 0;
    }
}
