/*
 * When BRBE records, and the records that C code makes
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu.h"
#include "cpregs.h"
#include "internals.h"
#include "record.h"
#include "check.h"
#include "pmu/counters.h"
#include "trace.h"

BRBEControls brbe_controls(CPUARMState *env)
{
    return (BRBEControls) {
        .brbcr_el1 = env->profile.brbe.brbcr_el1,
        .brbcr_el2 = env->profile.brbe.brbcr_el2,
        .mdcr_el3 = env->cp15.mdcr_el3,
        .have_el3 = arm_feature(env, ARM_FEATURE_EL3),
        .v1p1 = profile_prop(env, PROP_BRBE_V1P1),
        .secure = arm_is_secure_below_el3(env),
        .tge = (env->cp15.hcr_el2 & HCR_TGE) && arm_is_el2_enabled(env),
    };
}

static BRBEProhibition prohibition_at(CPUARMState *env, int el)
{
    BRBEControls controls = brbe_controls(env);

    return brbe_prohibition(&controls, el);
}

BRBEProhibition brbe_current_prohibition(CPUARMState *env)
{
    return is_a64(env) ? prohibition_at(env, arm_current_el(env)) :
                         BRBE_PROHIBITED_AARCH32;
}

static bool is_paused(CPUARMState *env)
{
    return env->profile.brbe.brbfcr & BRBFCR_PAUSED;
}

bool brbe_is_recording(CPUARMState *env)
{
    return !is_paused(env) && !brbe_current_prohibition(env);
}

static TimestampSource freeze_timestamp_source(const BRBEState *brbe)
{
    uint64_t ts = brbe->brbcr_el2 & BRBCR_TS ?: brbe->brbcr_el1 & BRBCR_TS;

    switch (ts >> BRBCR_TS_SHIFT) {
    case 2:
        return TIMESTAMP_OFFSET_PHYSICAL;
    case 3:
        return TIMESTAMP_PHYSICAL;
    default:
        return TIMESTAMP_VIRTUAL;
    }
}

static bool freeze_if_due(CPUARMState *env)
{
    BRBEState *brbe = &env->profile.brbe;
    /* Without pmu-exact, the main loop's timer sets the flags. */
    uint32_t overflowed = qatomic_read(&env->cp15.c9_pmovsr) &
        brbe_freeze_mask(brbe->brbcr_el1, brbe->brbcr_el2, profile_hpmn(env));

    if (!overflowed || !on_own_vcpu(env) || !brbe_is_recording(env)) {
        return false;
    }
    brbe->brbfcr |= BRBFCR_PAUSED;
    brbe->brbts = profile_timestamp(env, freeze_timestamp_source(brbe));
    brbe->frozen_by = overflowed;
    trace_brbe_freeze(env_cpu(env)->cpu_index, overflowed, brbe->brbts);
    return true;
}

void brbe_poll_freeze(CPUARMState *env)
{
    if (profile_prop(env, PROP_BRBE) && on_own_vcpu(env) &&
        freeze_if_due(env)) {
        brbe_plan(env);
        profile_publish(env);
    }
}

uint64_t brbe_el0_ttbr(CPUARMState *env)
{
    return env->cp15.ttbr0_el[el_is_in_host(env, 0) ? 2 : 1];
}

/* Lets the monitor tell which EL0 records belong to another process. */
static void note_el0_address_space(CPUARMState *env)
{
    BRBEState *brbe = &env->profile.brbe;
    uint64_t ttbr = brbe_el0_ttbr(env);

    if (ttbr != brbe->el0_ttbr) {
        brbe->el0_ttbr = ttbr;
        brbe->el0_first_record = ring_next_number(&brbe->ring);
    }
}

void brbe_plan(CPUARMState *env)
{
    BRBEState *brbe = &env->profile.brbe;
    uint64_t agreed = brbe->brbcr_el1 &
        (arm_feature(env, ARM_FEATURE_EL2) ? brbe->brbcr_el2 : UINT64_MAX);
    bool was_counting = brbe->ring.counts_cycles;
    bool recording;

    freeze_if_due(env);
    recording = brbe_is_recording(env);
    ring_set_controls(&brbe->ring, (agreed & BRBCR_CC) && pmu_is_exact(env),
                      agreed & BRBCR_MPRED);
    /* After migration the count goes on from where it was. */
    if (!was_counting && on_own_vcpu(env)) {
        ring_restart_count(&brbe->ring);
    }
    if (!recording) {
        ring_restart_count(&brbe->ring);
        brbe->tb_flags = 0;
        return;
    }

    brbe->tb_flags = PROFILE_TB_RECORD | brbfcr_kept_kinds(brbe->brbfcr) |
                     (brbe->ring.counts_cycles ? PROFILE_TB_COUNT : 0) |
                     (brbe->ring.marks_mispredicts ? PROFILE_TB_PREDICT : 0);
    if (arm_current_el(env) == 0) {
        note_el0_address_space(env);
    }
    if (brbe_checking(env)) {
        brbe_check_recording(env);
    }
}

/* @enable is BRBCR's EXCEPTION or ERTN. */
static bool records_el_changes(CPUARMState *env, int el, uint64_t enable)
{
    BRBEState *brbe = &env->profile.brbe;

    if (el == 3) {
        return !prohibition_at(env, 3);
    }
    return (el == 2 ? brbe->brbcr_el2 : brbe->brbcr_el1) & enable;
}

/* The CPU is at the target by now. */
static void record_el_change(CPUARMState *env, const ProfileException *change)
{
    BRBERing *ring = &env->profile.brbe.ring;
    uint64_t now = env->profile.clock.retired;
    BRBERecord record = {
        .inf = (change->source_recordable ? BRBINF_SOURCE_VALID : 0) |
               (brbe_is_recording(env) ? BRBINF_TARGET_VALID : 0),
        .source = change->source,
        .source_el = change->source_el,
        .target = env->pc,
    };

    if (record.inf) {
        record.inf |= change->type << BRBINF_TYPE_SHIFT |
                      arm_current_el(env) << BRBINF_EL_SHIFT |
                      ring_cycle_fields(ring, ring_next_number(ring), now);
        ring_push(ring, brbe_mask_record(record), now);
        pmu_count(env, BIT(PMU_RECORD));
    }
}

void brbe_record_exception(CPUARMState *env, const ProfileException *excp)
{
    if (is_a64(env) &&
        records_el_changes(env, arm_current_el(env), BRBCR_EXCEPTION)) {
        record_el_change(env, excp);
    }
}

void brbe_record_return(CPUARMState *env, int from_el, uint64_t from_pc)
{
    if (records_el_changes(env, from_el, BRBCR_ERTN)) {
        record_el_change(env, &(ProfileException) {
            .source = from_pc,
            .source_el = from_el,
            .type = BRBE_ERET,
            .source_recordable = !is_paused(env) &&
                                 !prohibition_at(env, from_el),
        });
    }
}

static uint64_t unknown_value(CPUARMState *env)
{
    switch (profile_prop(env, PROP_BRBE_UNKNOWN)) {
    case BRBE_UNKNOWN_ONES:
        return UINT64_MAX;
    case BRBE_UNKNOWN_RANDOM:
        return profile_random(env);
    default:
        return 0;
    }
}

static void forget_injection_registers(CPUARMState *env)
{
    BRBEState *brbe = &env->profile.brbe;

    brbe->inject_inf = unknown_value(env) & BRBINF_DEFINED;
    brbe->inject_source = unknown_value(env);
    brbe->inject_target = unknown_value(env);
}

static void push_injected(CPUARMState *env, uint64_t inf, uint64_t source,
                          uint64_t target)
{
    BRBERing *ring = &env->profile.brbe.ring;
    BRBERecord record = { inf, source, target, BRBE_EL_UNKNOWN };

    /* An invalid record would hide the older ones from software. */
    if (inf & BRBINF_VALID) {
        ring_push(ring, brbe_mask_record(record), 0);
        ring_restart_count(ring);
    }
}

void brbe_inject(CPUARMState *env)
{
    BRBEState *brbe = &env->profile.brbe;

    trace_brbe_inject(env_cpu(env)->cpu_index, brbe->inject_inf,
                      brbe->inject_source, brbe->inject_target);
    push_injected(env, brbe->inject_inf, brbe->inject_source,
                  brbe->inject_target);
    forget_injection_registers(env);
}

void brbe_invalidate(CPUARMState *env)
{
    trace_brbe_invalidate(env_cpu(env)->cpu_index, brbe_valid_records(env));
    ring_invalidate(&env->profile.brbe.ring);
}

/* Every reset is a cold one, and has zeroed the state already. */
void brbe_reset(CPUARMState *env)
{
    const uint64_t unknown_brbcr = BRBCR_DEFINED & ~(BRBCR_E0BRE | BRBCR_EXBRE);
    const uint64_t reserved_banks = 2ULL << BRBFCR_BANK_SHIFT;
    BRBEState *brbe = &env->profile.brbe;

    brbe->brbcr_el1 = unknown_value(env) & unknown_brbcr;
    if (arm_feature(env, ARM_FEATURE_EL2)) {
        brbe->brbcr_el2 = unknown_value(env) & unknown_brbcr;
    }
    brbe->brbfcr = unknown_value(env) & BRBFCR_DEFINED & ~reserved_banks;
    forget_injection_registers(env);
    for (int i = 0; i < BRBE_MAX_RECORDS; i++) {
        uint64_t inf = unknown_value(env);
        uint64_t source = unknown_value(env);

        push_injected(env, inf, source, unknown_value(env));
    }
    if (brbe_checking(env)) {
        brbe_check_reset(env);
    }
}

/* What Linux's boot protocol asks of the ELs above @target_el */
void brbe_firmware_reset(CPUARMState *env, int target_el)
{
    const uint64_t writable = R_HDFGRTR_EL2_NBRBCTL_MASK |
                              R_HDFGRTR_EL2_NBRBDATA_MASK;

    if (arm_feature(env, ARM_FEATURE_EL3)) {
        env->cp15.mdcr_el3 = deposit64(env->cp15.mdcr_el3,
                                       MDCR_SBRBE_SHIFT, 2, 1);
    }
    if (arm_feature(env, ARM_FEATURE_EL2) && target_el < 2) {
        env->profile.brbe.brbcr_el2 = BRBCR_CC | BRBCR_MPRED;
        env->profile.check.unknown &= ~BRBE_CHECK_UNKNOWN_BRBCR_EL2;
        env->cp15.fgt_read[FGTREG_HDFGRTR] |= writable |
                                              R_HDFGRTR_EL2_NBRBIDR_MASK;
        env->cp15.fgt_write[FGTREG_HDFGWTR] |= writable;
        env->cp15.fgt_exec[FGTREG_HFGITR] |= R_HFGITR_EL2_NBRBINJ_MASK |
                                             R_HFGITR_EL2_NBRBIALL_MASK;
    }
}
