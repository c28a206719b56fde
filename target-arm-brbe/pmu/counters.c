/*
 * The exact PMU's counters
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu-features.h"
#include "counters.h"
#include "events.h"
#include "../core/access.h"
#include "../trace.h"

/* Far enough never to come, and near enough not to wrap a total */
#define NEVER (1ULL << 62)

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
        advance(env, counter + 1, wraps);
    }
}

void pmu_account(CPUARMState *env)
{
    PMUState *pmu = pmu_state(env);

    FOR_EACH_COUNTER(counter, pmu->running) {
        uint64_t total = profile_total(env, pmu->event[counter]);
        uint64_t count = total - pmu->accounted[counter];

        pmu->accounted[counter] = total;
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

/* It acts under the controls in effect now, whenever it may be seen. */
void pmu_increment(CPUARMState *env, uint64_t counters)
{
    PMUState *pmu = pmu_state(env);

    FOR_EACH_COUNTER(counter, counters & pmu->counting) {
        if (event_number(pmu, counter) == SW_INCR) {
            profile_land_writes(env, &pmu->live->count[counter]);
            advance(env, counter, 1);
            profile_note_effect(env, "PMSWINC_EL0", &pmu->live->count[counter],
                                0);
        }
    }
}

static bool has_pmuv3p5(CPUARMState *env)
{
    return cpu_isar_feature(any_pmuv3p5, env_archcpu(env));
}

static uint64_t prohibited_counters(CPUARMState *env)
{
    uint64_t mdcr_el2 = arm_current_el(env) == 2 ? profile_mdcr_el2(env) : 0;
    uint64_t mdcr_el3 = arm_is_secure(env) ? profile_mdcr_el3(env) : MDCR_SPME;
    uint64_t counters = (mdcr_el2 & MDCR_HPMD ? ~profile_el2_counters(env) : 0)
                        | (mdcr_el3 & MDCR_SPME ? 0 : UINT64_MAX);

    if (!(pmu_state(env)->live->pmcr & PMCRDP)) {
        counters &= ~CYCLE_COUNTER_BIT;
    }
    if (((mdcr_el2 & MDCR_HCCD) || (mdcr_el3 & MDCR_SCCD)) &&
        has_pmuv3p5(env)) {
        counters |= CYCLE_COUNTER_BIT;
    }
    return counters;
}

/* Each EL has a filter bit, and some Security states another to invert it. */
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
                        pmu_counter_mask(env);
    uint64_t filter;

    if (!counters) {
        return 0;
    }
    counters &= ~prohibited_counters(env);
    if (plan->buffer_stops_counters) {
        counters &= ~pmu_selected_by(env, PMCR_FZS, MDCR_HPMFZS) |
                    CYCLE_COUNTER_BIT;
    }
    filter = filter_bits_here(env);
    FOR_EACH_COUNTER(counter, counters) {
        /* EL2's bit includes it, where the others' exclude. */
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

static void plan_counter(CPUARMState *env, ProfilePlan *plan, unsigned counter)
{
    PMUState *pmu = pmu_state(env);
    unsigned number = event_number(pmu, counter);
    unsigned event = pmu_event(env_archcpu(env), number);

    if (number == CHAIN && counter % 2) {
        pmu->chained |= BIT_ULL(counter);
    }
    if (event >= EVENT_COUNT) {
        return;
    }
    pmu->running |= BIT_ULL(counter);
    pmu->event[counter] = event;
    pmu->accounted[counter] = profile_total(env, event);
    plan_limit(plan, event,
               pmu->accounted[counter] + events_until_overflow(pmu, counter));
    plan->tb_flags |= PROFILE_TB_COUNT | pmu_event_tb_flags(event);
}

void pmu_plan_counters(CPUARMState *env, ProfilePlan *plan)
{
    PMUState *pmu = pmu_state(env);
    uint64_t pmcr = pmu->live->pmcr;

    pmu->counting = pmu_counting_here(env, plan);
    pmu->running = 0;
    pmu->chained = 0;
    if (!pmu->counting) {
        return;
    }
    pmu->wide = (has_pmuv3p5(env) ? pmu_selected_by(env, PMCRLP, MDCR_HLP) &
                                    EVENT_COUNTER_BITS : 0) |
                (pmcr & PMCRLC ? CYCLE_COUNTER_BIT : 0);
    pmu->divided = pmcr & PMCRD ? CYCLE_COUNTER_BIT & ~pmu->wide : 0;
    FOR_EACH_COUNTER(counter, pmu->counting) {
        plan_counter(env, plan, counter);
    }
}
