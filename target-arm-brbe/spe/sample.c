/*
 * SPE: describing what the sampled instruction did
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * Unsampled instructions run normally, up to the clock's limit. The sampled
 * instruction gets a TB of its own, which notes what the instruction does in an
 * SPEFlight. The next TB's entry, or an exception, then finishes the record.
 */

#include "qemu/osdep.h"
#include "accel/tcg/probe.h"
#include "exec/target_page.h"
#include "address.h"
#include "buffer.h"
#include "memory.h"
#include "predicate.h"
#include "sample.h"
#include "../core/context.h"
#include "../core/update.h"

/* The time that the PCT fields choose, when EL @owner owns the buffer */
static TimestampSource timestamp_source(CPUARMState *env, int owner)
{
    const SPERegisters *c = spe_state(env)->live;
    unsigned pct = FIELD_EX64(c->pmscr_el1, PMSCR, PCT);

    if (arm_is_el2_enabled(env)) {
        unsigned pct_el2 = FIELD_EX64(c->pmscr_el2, PMSCR, PCT);

        /* EL1's PCT decides if EL2's is physical, or if EL1's is virtual. */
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

/* Collect what PMSCR asks for: context IDs, time and the physical address. */
static void note_context(CPUARMState *env, SPEFlight *flight)
{
    const SPERegisters *c = spe_state(env)->live;
    SPESample *s = &flight->sample;
    int owner = buffer_owning_el(env, spe_state(env)->buffer.kind);
    bool el2 = arm_is_el2_enabled(env);
    uint64_t owners = owner == 2 ? c->pmscr_el2 : c->pmscr_el1;

    flight->wants_pa = FIELD_EX64(owners, PMSCR, PA) &&
                       (!el2 || FIELD_EX64(c->pmscr_el2, PMSCR, PA));
    s->has_context[0] = FIELD_EX64(c->pmscr_el1, PMSCR, CX) && flight->el < 2 &&
                        !(arm_hcr_el2_eff(env) & HCR_TGE);
    s->has_context[1] = FIELD_EX64(c->pmscr_el2, PMSCR, CX) && el2;
    s->context[0] = env->cp15.contextidr_el[1];
    s->context[1] = env->cp15.contextidr_el[2];
    s->has_timestamp = FIELD_EX64(owners, PMSCR, TS);
    if (s->has_timestamp) {
        s->timestamp = profile_timestamp(env, timestamp_source(env, owner));
    }
}

void spe_begin_sample(CPUARMState *env, uint32_t word)
{
    A64Insn insn = a64_classify(word, EX_TBFLAG_A64(env->hflags, GCS_EN));
    SPEFlight *flight = &spe_state(env)->flight;
    uint64_t previous = env->profile.spe.last_target;
    unsigned el = arm_current_el(env), space = arm_security_space(env);

    *flight = (SPEFlight) {
        .active = true, .el = el, .data_el = el, .space = space,
        .retires_at = clock_now(env),
        .address = insn.address,
        .predicate = insn.predicate,
        .sample = {
            .is_v1p4 = spe_is_v1p4(env),
            .traits = insn.traits,
            .vector_bits = sve_vq(env) * 128,
            /* Always 1 where nothing speculative is sampled (D18.2.6) */
            .events = BIT(SPE_EVENT_RETIRED),
            .pc = spe_address(env->pc, el, space),
            .has_previous_target = previous,
            .previous_target = spe_address(QEMU_ALIGN_DOWN(previous, 4), el,
                                           space),
        },
    };
    env->profile.access = (ModelAccess) {};
    note_context(env, flight);
    if (insn.traits & INSN_PREDICATED) {
        flight->sample.events |= spe_predicate_events(env, &insn.predicate);
    }
    if (insn.traits & INSN_MEMORY) {
        spe_locate_before(env, flight);
    } else if ((insn.traits & ~INSN_FP) == INSN_CONDITIONAL &&
               !a64_condition_holds(pstate_read(env) >> 28, insn.condition)) {
        flight->sample.events |= BIT(SPE_EVENT_NOT_TAKEN);
    }
}

void spe_note_branch(CPUARMState *env, bool taken, bool mispredicted)
{
    spe_state(env)->flight.sample.events |=
        !taken << SPE_EVENT_NOT_TAKEN | mispredicted << SPE_EVENT_MISPREDICTED;
}

/* The address is EL2's, and hidden unless EL2 is sampled (D17.6.4.2). */
void spe_note_vncr_access(CPUARMState *env, uint64_t address, uint32_t traits)
{
    SPEFlight *flight = &spe_state(env)->flight;

    flight->data_el = 2;
    flight->sample.traits = traits;
    flight->sample.data_va = address;
    flight->sample.has_data_va = spe_samples_at(env, 2);
}

/* Translate without PAN, which would hide an unprivileged access's page. */
static void find_data_pa(CPUARMState *env, SPEFlight *flight)
{
    int mmu_idx = arm_to_core_mmu_idx(profile_regime(env, flight->data_el));
    SPESample *s = &flight->sample;
    CPUTLBEntryFull *full;
    void *host;

    probe_access_full_mmu(env, s->data_va, 0, MMU_DATA_LOAD, mmu_idx,
                          &host, &full);
    s->has_data_pa = full;
    if (full) {
        s->data_pa =
            spe_address(full->phys_addr | (s->data_va & ~TARGET_PAGE_MASK), 0,
                        full->attrs.space);
    }
}

/*
 * Add what is known only after the instruction: its target and data addresses.
 */
static void note_outcome(CPUARMState *env, SPEFlight *flight)
{
    SPESample *s = &flight->sample;
    int el = arm_current_el(env);

    /* An ERET may have gone where sampling is not allowed. */
    s->has_target = (s->traits & INSN_BRANCH) &&
                    (el == flight->el || spe_samples_here(env));
    s->target = spe_address(env->pc, el, flight->space);
    if (s->traits & INSN_MEMORY) {
        spe_locate_after(env, flight);
    }
    if (flight->wants_pa && s->has_data_va) {
        find_data_pa(env, flight);
    }
}

/* A bit for each SampleEvent that @s counts as, before it is filtered */
static uint32_t feed_events(const SPEFilters *f, const SPESample *s)
{
    unsigned failed = spe_failed_filters(f, s);
    bool asks_for_type = f->pmsfcr & (PMSFCR_TYPES | PMSFCR_MASKS);

    return BIT(SAMPLE_TAKEN) |
           !!(s->traits & INSN_BRANCH) << SAMPLE_OF_BRANCH |
           !!(s->traits & INSN_LOAD) << SAMPLE_OF_LOAD |
           !!(s->traits & INSN_STORE) << SAMPLE_OF_STORE |
           !!(s->traits & INSN_FP) << SAMPLE_OF_FP |
           !!(s->traits & INSN_SIMD) << SAMPLE_OF_SIMD |
           (asks_for_type && !(failed & PMSFCR_FT)) << SAMPLE_PASSES_TYPE |
           !(failed & (PMSFCR_FE | PMSFCR_FNE)) << SAMPLE_PASSES_EVENTS |
           !(failed & PMSFCR_FL) << SAMPLE_PASSES_LATENCY |
           (s->has_source && !(failed & PMSFCR_FDS)) << SAMPLE_PASSES_SOURCE;
}

/*
 * End the sample in flight: count it, filter it and write its record.
 * @has_outcome is false if the instruction took an exception, so that the
 * registers tell nothing of its result.
 */
static void finish(CPUARMState *env, bool has_outcome)
{
    SPEState *spe = spe_state(env);
    SPEFlight *flight = &spe->flight;
    SPERecord record;

    flight->active = false;
    if (profile_models_memory(env_archcpu(env))) {
        spe_describe_access(&flight->sample, &env->profile.access);
    } else {
        spe_warn_if_filters_need_model(&spe->live->filters);
    }
    profile_count_from(env, SAMPLE_EVENT(0),
                       feed_events(&spe->live->filters, &flight->sample));
    if (!spe_filters_keep(&spe->live->filters, &flight->sample)) {
        return;
    }
    profile_add(env, SAMPLE_EVENT(SAMPLE_KEPT), 1);
    if (spe_discards(spe)) {
        return;
    }
    if (has_outcome) {
        note_outcome(env, flight);
    }
    record = spe_encode(&flight->sample, spe_largest_record(env));
    spe_write_record(env, &record);
}

void spe_finish_retired(CPUARMState *env)
{
    SPEFlight *flight = &spe_state(env)->flight;

    if (flight->active && clock_now(env) >= flight->retires_at) {
        finish(env, true);
    }
}

void spe_before_exception(CPUARMState *env, const ProfileTransfer *transfer)
{
    SPEFlight *flight = &spe_state(env)->flight;
    SPESample *s = &flight->sample;

    if (!flight->active) {
        return;
    }
    if (transfer->cuts_short || transfer->kind == TRANSFER_CALL) {
        /*
         * An instruction that takes an exception is not a branch (D17.6.3). We
         * record it as an access only if the access caused the exception.
         */
        s->events = BIT(SPE_EVENT_RETIRED) | BIT(SPE_EVENT_EXCEPTION);
        s->traits &= ~(INSN_BRANCH | INSN_INDIRECT | INSN_CONDITIONAL);
        if (transfer->kind != TRANSFER_DATA_FAULT &&
            transfer->kind != TRANSFER_DATA_DEBUG) {
            s->traits = 0;
            s->has_data_va = false;
        }
        finish(env, false);
    } else if (clock_now(env) >= flight->retires_at) {
        finish(env, true);
    } else if (flight->address.mode == ADDRESS_BULK_REST) {
        /* A copy or set that has begun is sampled as retired (D17.6.4.3). */
        profile_add(env, SAMPLE_EVENT(SAMPLE_POPULATION), 1);
        finish(env, true);
    } else {
        /* The instruction has yet to run, and PMSICR_EL1 still stands at 1. */
        flight->active = false;
    }
}
