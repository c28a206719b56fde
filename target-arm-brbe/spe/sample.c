/*
 * SPE: choosing an instruction, and describing what it did
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu.h"
#include "internals.h"
#include "accel/tcg/probe.h"
#include "exec/target_page.h"
#include "spe.h"
#include "../pmu/counters.h"
#include "../tcg/profile-helper.h"

/*
 * Unsampled instructions run as ever, up to the clock's limit. The sampled one
 * gets a TB of its own, which notes what it does; the next TB's entry, or an
 * exception, then finishes the record.
 */

#define MIN_INTERVAL 256
#define FILL_MODE_DISCARD 2

static bool is_sampling(CPUARMState *env)
{
    SPEState *spe = &env->profile.spe;
    int el = arm_current_el(env);
    int owner;
    bool tge;

    if (!FIELD_EX64(spe->pmblimitr, PMBLIMITR, E) ||
        FIELD_EX64(spe->pmbsr, PMBSR, S) || !is_a64(env) ||
        !spe_state_owns_buffer(env)) {
        return false;
    }
    owner = spe_owning_el(env);
    tge = arm_hcr_el2_eff(env) & HCR_TGE;
    if (el > owner || (tge && owner == 1)) {
        return false;
    }
    return (el == 2 || tge ? spe->pmscr_el2 : spe->pmscr_el1) &
           (el ? R_PMSCR_EXSPE_MASK : R_PMSCR_E0SPE_MASK);
}

static void reload_interval(CPUARMState *env)
{
    SPEState *spe = &env->profile.spe;

    spe->pmsicr = MAX(spe->pmsirr & R_PMSIRR_INTERVAL_MASK, MIN_INTERVAL);
    if (FIELD_EX64(spe->pmsirr, PMSIRR, RND)) {
        spe->pmsicr |= profile_random(env) & 0xff;
    }
    spe->accounted = env->profile.clock.retired;
}

static TimestampSource timestamp_source(CPUARMState *env, int owner)
{
    SPEState *spe = &env->profile.spe;
    unsigned pct = FIELD_EX64(spe->pmscr_el1, PMSCR, PCT);

    if (arm_is_el2_enabled(env)) {
        unsigned pct_el2 = FIELD_EX64(spe->pmscr_el2, PMSCR, PCT);

        /* EL1's choice stands if EL2 allows it all, or if it is virtual. */
        if (owner == 2 || (pct_el2 != PCT_PHYSICAL && pct != PCT_VIRTUAL)) {
            pct = pct_el2;
        }
    }
    if (pct == PCT_OFFSET_PHYSICAL) {
        return TIMESTAMP_OFFSET_PHYSICAL;
    }
    /* A host's virtual time has no offset. */
    return pct == PCT_PHYSICAL || el_is_in_host(env, arm_current_el(env)) ?
           TIMESTAMP_PHYSICAL : TIMESTAMP_VIRTUAL;
}

void HELPER(spe_begin_sample)(CPUARMState *env)
{
    SPEState *spe = &env->profile.spe;
    int el = arm_current_el(env);
    int owner = spe_owning_el(env);
    bool el2 = arm_is_el2_enabled(env);
    uint64_t owners = owner == 2 ? spe->pmscr_el2 : spe->pmscr_el1;

    spe->sample = (SPESample) {
        .in_flight = true,
        .retires_at = env->profile.clock.retired,
        .pc = env->pc,
        .el = el,
        .space = arm_security_space(env),
        .previous_target = spe->last_target,
        .wants_pa = FIELD_EX64(owners, PMSCR, PA) &&
                    (!el2 || FIELD_EX64(spe->pmscr_el2, PMSCR, PA)),
        .has_context = {
            FIELD_EX64(spe->pmscr_el1, PMSCR, CX) && el < 2 &&
            !(arm_hcr_el2_eff(env) & HCR_TGE),
            FIELD_EX64(spe->pmscr_el2, PMSCR, CX) && el2,
        },
        .context = { env->cp15.contextidr_el[1], env->cp15.contextidr_el[2] },
        .has_timestamp = FIELD_EX64(owners, PMSCR, TS),
    };
    if (spe->sample.has_timestamp) {
        spe->sample.timestamp =
            profile_timestamp(env, timestamp_source(env, owner));
    }
    reload_interval(env);
    spe_plan(env);
    profile_publish(env);
}

/* Without PAN, which would hide the page of an unprivileged access */
static bool find_data_pa(CPUARMState *env, const SPESample *s, uint64_t *pa)
{
    int mmu_idx = arm_to_core_mmu_idx(profile_regime(env, s->el));
    CPUTLBEntryFull *full;
    void *host;

    probe_access_full_mmu(env, s->data_va, 0, MMU_DATA_LOAD, mmu_idx,
                          &host, &full);
    if (full) {
        *pa = spe_address(full->phys_addr | (s->data_va & ~TARGET_PAGE_MASK),
                          0, full->attrs.space);
    }
    return full;
}

static void finish_sample(CPUARMState *env, uint32_t events)
{
    SPEState *spe = &env->profile.spe;
    SPESample *s = &spe->sample;
    SPEOutcome outcome = {};
    SPERecord record;

    s->in_flight = false;
    s->events |= events;
    pmu_count(env, BIT(PMU_SAMPLE));
    if (!spe_filters_keep(spe, s)) {
        return;
    }
    pmu_count(env, BIT(PMU_SAMPLE_KEPT));
    /* The sampled instruction may itself have handed the buffer down. */
    if (FIELD_EX64(spe->pmblimitr, PMBLIMITR, FM) == FILL_MODE_DISCARD ||
        spe_owning_el(env) < s->el) {
        return;
    }

    if (events & BIT(SPE_EVENT_RETIRED)) {
        /* An ERET may have gone where sampling is not allowed. */
        outcome.has_target = arm_current_el(env) == s->el || is_sampling(env);
        outcome.target = spe_address(env->pc, arm_current_el(env), s->space);
        outcome.has_pa = s->wants_pa && s->has_data_va &&
                         (s->operation & OP_MEMORY) &&
                         find_data_pa(env, s, &outcome.pa);
    }
    record = spe_encode(s, &outcome);
    spe_write_record(env, &record);
}

static bool sample_has_retired(CPUARMState *env)
{
    return env->profile.clock.retired >= env->profile.spe.sample.retires_at;
}

void spe_exception(CPUARMState *env, bool is_call, bool is_asynchronous)
{
    if (sample_has_retired(env)) {
        finish_sample(env, BIT(SPE_EVENT_RETIRED) |
                           is_call << SPE_EVENT_EXCEPTION);
    } else if (is_asynchronous) {
        /* The instruction was put off, and has done nothing to report. */
        env->profile.spe.sample.in_flight = false;
    } else {
        finish_sample(env, BIT(SPE_EVENT_EXCEPTION));
    }
}

uint64_t spe_interval_left(CPUARMState *env)
{
    SPEState *spe = &env->profile.spe;
    uint64_t now = env->profile.clock.retired;

    /* The clock steps back when the sampled instruction faults. */
    return spe->tb_flags && now > spe->accounted ?
           spe->pmsicr - (now - spe->accounted) : spe->pmsicr;
}

void spe_account(CPUARMState *env)
{
    SPEState *spe = &env->profile.spe;

    if (spe->sample.in_flight && sample_has_retired(env)) {
        finish_sample(env, BIT(SPE_EVENT_RETIRED));
    }
    spe->pmsicr = spe_interval_left(env);
    spe->accounted = env->profile.clock.retired;
}

void spe_plan(CPUARMState *env)
{
    SPEState *spe = &env->profile.spe;
    uint64_t now = env->profile.clock.retired;
    int el = arm_current_el(env);

    spe->tb_flags = is_sampling(env) ?
        PROFILE_TB_COUNT | PROFILE_TB_SPE | PROFILE_TB_PREDICT : 0;
    /* Another EL's branch target is not this one's to see. */
    if (!spe->tb_flags || el != spe->el) {
        spe->last_target = 0;
    }
    spe->el = el;
    if (!spe->tb_flags) {
        return;
    }

    if (!spe->pmsicr) {
        reload_interval(env);
    }
    if (spe->sample.in_flight) {
        spe->limit = spe->sample.retires_at;
    } else if (spe->pmsicr == 1) {
        spe->tb_flags |= PROFILE_TB_SAMPLE;
        spe->limit = now + 1;
    } else {
        spe->limit = now + spe->pmsicr - 1;
    }
}
