/*
 * profile-check's findings on the PMU: UNKNOWN state and missing ISBs
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "access.h"
#include "check.h"
#include "counters.h"
#include "../core/unknown.h"

static ProfileRule unknown_state = { "unknown-state" };

static const char *verb_for(bool isread)
{
    return isread ? "is read" : "is written";
}

/*
 * If any of @bits in @word is still UNKNOWN, report the access to @ri and
 * return true. @name is the register that @word holds.
 */
static bool uses_unknown(CPUARMState *env, const ARMCPRegInfo *ri,
                         bool isread, const char *where, const char *name,
                         const uint64_t *word, uint64_t bits)
{
    if (!(profile_unknown_bits(env, word) & bits)) {
        return false;
    }
    profile_report(env, &unknown_state,
                   "%s %s%s while %s is UNKNOWN after reset. First write it.",
                   ri->name, verb_for(isread), where, name);
    return true;
}

/*
 * PMUACR_EL1 governs each counter's own registers and its bit in the masks, but
 * not PMSWINC_EL0 if PMUSERENR_EL0.SW is 1.
 */
static bool uses_pmuacr(const PMURegisters *live, const PMURegister *row)
{
    if (row->writing == WRITE_INCREMENTS) {
        return !FIELD_EX64(live->pmuserenr, PMUSERENR, SW);
    }
    return row->counter || row->writing != WRITE_PLAIN;
}

void pmu_check_access(CPUARMState *env, const ARMCPRegInfo *ri, bool isread)
{
    const PMURegisters *live = pmu_state(env)->live;
    const PMURegister *row = register_row(ri);

    /* With PMUSERENR_EL0 clear, an access at EL0 traps before it uses more. */
    if (arm_current_el(env) == 0 &&
        (row->el0_always ||
         uses_unknown(env, ri, isread, " at EL0", "PMUSERENR_EL0",
                      &live->pmuserenr, R_PMUSERENR_EN_MASK) ||
         !profile_as_written(env, &live->pmuserenr))) {
        return;
    }
    if (row->counter == COUNTER_SELECTED &&
        !uses_unknown(env, ri, isread, "", "PMSELR_EL0", &live->pmselr,
                      UINT64_MAX)) {
        hazard_check_use(env, &(ProfileUse) {
            .subject = ri->name, .verb = verb_for(isread),
            .encoding = ENCODING_INDIRECT,
            .word = &live->pmselr, .bits = UINT64_MAX,
        });
    }
    if (pmu_is_under_pmuacr(env) && uses_pmuacr(live, row)) {
        uses_unknown(env, ri, isread, " at EL0 with PMUSERENR_EL0.UEN,",
                     "PMUACR_EL1", &live->pmuacr, pmu_exposed_counters(env));
    }
}

static const char *type_register(unsigned counter)
{
    return counter < CYCLE_COUNTER ? "PMEVTYPER" :
           counter == CYCLE_COUNTER ? "PMCCFILTR_EL0" : "PMICFILTR_EL0";
}

/*
 * Report counters that start with an UNKNOWN enable, or with an UNKNOWN filter
 * (@untyped). Such a mistake is found in every plan until it is mended, so the
 * reports are keyed by counter and not by PC.
 */
static void check_known_start(CPUARMState *env, uint64_t unknown_enables,
                              uint64_t untyped)
{
    if (unknown_enables) {
        profile_report_by(env, &unknown_state, 0,
                          "the PMU starts with enables that are UNKNOWN after "
                          "reset. First write 0x%" PRIx64 " to PMCNTENCLR_EL0.",
                          unknown_enables);
        return;
    }
    FOR_EACH_COUNTER(counter, untyped) {
        profile_report_by(env, &unknown_state, 1 + counter,
                          "counter %" PRIu64 " starts with a filter that is "
                          "UNKNOWN after reset. First write its %s.", counter,
                          type_register(counter));
    }
}

/* The counters that would count here if every UNKNOWN overflow flag were 0 */
static uint64_t may_count_here(CPUARMState *env, const ProfilePlan *plan)
{
    PMURegisters *c = pmu_state(env)->live;

    SYNC_SUPPOSE(env);
    c->overflowed &= ~profile_unknown_bits(env, &c->overflowed);
    return pmu_counting_here(env, plan);
}

/*
 * A count becomes UNKNOWN if UNKNOWN state decides whether the counter runs. A
 * counter that may run with an UNKNOWN count has an UNKNOWN overflow flag.
 */
static void spread_unknowns(CPUARMState *env, const ProfilePlan *plan,
                            uint64_t started_unknown)
{
    const PMURegisters *c = pmu_state(env)->live;
    uint64_t counting = plan->counting, may_count = counting;

    if (profile_unknown_bits(env, &c->overflowed) &&
        pmu_selected_by(env, PMCR_FZO, MDCR_HPMFZO)) {
        may_count = may_count_here(env, plan);
    }
    FOR_EACH_COUNTER(counter, may_count) {
        const uint64_t *count = &c->count[counter];

        if ((started_unknown | ~counting) & BIT_ULL(counter)) {
            profile_mark_unknown(env, count, UINT32_MAX, *count);
        }
        if (profile_unknown_bits(env, count) & UINT32_MAX) {
            profile_mark_unknown(env, &c->overflowed, BIT_ULL(counter),
                                 c->overflowed);
        }
    }
}

void pmu_check_plan(CPUARMState *env, ProfilePlan *plan)
{
    const PMURegisters *c = pmu_state(env)->live;
    uint64_t enabled = c->enabled & pmu_switched_on(env) &
                       pmu_all_counters(env);
    uint64_t unknown_enables = enabled & profile_unknown_bits(env, &c->enabled);
    uint64_t untyped = 0;

    FOR_EACH_COUNTER(counter, enabled) {
        if (profile_unknown_bits(env, &c->type[counter]) & PMXEVTYPER_P) {
            untyped |= BIT_ULL(counter);
        }
    }
    check_known_start(env, unknown_enables, untyped);
    spread_unknowns(env, plan, unknown_enables | untyped);
    plan->unknown_overflows = profile_unknown_bits(env, &c->overflowed);
}

void pmu_check_increment(CPUARMState *env, uint64_t counters)
{
    PMURegisters *live = pmu_state(env)->live;
    ProfileUse use = {
        .subject = "PMSWINC_EL0", .verb = "is written",
        .encoding = ENCODING_INDIRECT, .word = &live->enabled, .bits = counters,
    };

    hazard_check_use(env, &use);
    use.word = &live->pmcr;
    use.bits = counters & ~profile_el2_counters(env) ? PMCRE : 0;
    hazard_check_use(env, &use);
    use.bits = UINT64_MAX;
    FOR_EACH_COUNTER(counter, counters) {
        use.word = &live->type[counter];
        hazard_check_use(env, &use);
    }
}
