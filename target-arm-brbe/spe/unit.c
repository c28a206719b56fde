/*
 * The Statistical Profiling Extension, as the core sees it
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * While sampling is on, each plan stops the clock just before the next
 * instruction to sample (interval.c). That instruction runs in a TB of its own,
 * which describes it (sample.c). A sample that passes the filters (filter.h) is
 * encoded (packet.h) and added to the guest's buffer (buffer.c). With late
 * effects, the record first waits for the guest's barriers (core/drain.c).
 *
 * A full buffer or a fault sets PMBSR_EL1.S. The next plan then stops sampling
 * and raises the interrupt.
 */

#include "qemu/osdep.h"
#include "target/arm/cpregs.h"
#include "buffer.h"
#include "check.h"
#include "cpregs.h"
#include "interval.h"
#include "sample.h"
#include "unit.h"
#include "vmstate.h"
#include "../core/drain.h"
#include "../core/fgt2.h"
#include "../core/unknown.h"

#define EL2_CONTROLS (R_SPE_MDCR_EL2_E2PB_MASK | R_SPE_MDCR_EL2_TPMS_MASK)

static void spe_allocate(ARMCPU *cpu)
{
    qdev_init_gpio_out_named(DEVICE(cpu), &spe_state(&cpu->env)->kept.interrupt,
                             "spe-interrupt", 1);
}

static void spe_seed(CPUARMState *env, uint64_t seed)
{
    spe_state(env)->kept.random = seed;
}

static char *spe_describe_activity(uint64_t activity)
{
    return g_strdup(activity == ACTIVE_SAMPLING ? "SPE may sample" :
                    "SPE's buffer may be in use");
}

static void spe_advertise(ARMCPU *cpu)
{
    bool v1p4 = profile_prop(&cpu->env, PROP_SPE_VERSION) == SPE_V1P4;

    FIELD_DP64_IDREG(&cpu->isar, ID_AA64DFR0, PMSVER,
                     v1p4 ? ID_SPE_V1P4 : ID_SPE_V1P2);
    if (has_source_filter(cpu)) {
        fgt2_add_traps(cpu, FGT2_PMSDSFR, FGT2_PMSDSFR);
    }
}

/* The bits of MDCR_EL3 that let lower ELs reach the registers */
static uint64_t el3_enables(CPUARMState *env)
{
    return R_SPE_MDCR_EL3_NSPB_MASK | R_SPE_MDCR_EL3_ENPMSN_MASK |
           (has_source_filter(env_archcpu(env)) ? R_SPE_MDCR_EL3_ENPMS3_MASK :
                                                  0);
}

static uint64_t el3_controls(CPUARMState *env)
{
    return el3_enables(env) | buffer_realm_bit(env, &spe_buffer_kind);
}

static ProfileBuffer *spe_buffer(CPUARMState *env)
{
    return &spe_state(env)->buffer;
}

static void spe_init(CPUARMState *env)
{
    SPEState *spe = spe_state(env);

    spe->live = profile_core(env)->unit_registers[PROP_SPE];
    spe->buffer.kind = &spe_buffer_kind;
    spe->buffer.pointer = &spe->live->pmbptr;
    spe->buffer.limit = &spe->live->pmblimitr;
    spe->buffer.regime = &spe->live->regime;
    spe_fix_pmscr(env);
}

static void spe_reset(CPUARMState *env)
{
    spe_reset_registers(env);
    profile_reset_mdcr(env, 2, EL2_CONTROLS, 0);
    profile_reset_mdcr(env, 3, el3_controls(env), el3_enables(env));
    spe_drive_irq(env);
    if (profile_checking(env)) {
        spe_check_reset(env);
    }
}

static void spe_post_load(CPUARMState *env)
{
    SPEState *spe = spe_state(env);

    /* A stream of format 1 has PMSCR_EL1.PCT as the guest wrote it. */
    spe_fix_pmscr(env);
    /* The interrupt controller has its own copy of the line. */
    spe->interrupting = FIELD_EX64(spe->live->pmbsr, PMBSR, S);
}

/* Hand the buffer to Non-secure software at @target_el. */
static void spe_firmware_reset(CPUARMState *env, int target_el)
{
    uint64_t *pmscr_el2 = &spe_state(env)->live->pmscr_el2;

    profile_set_mdcr(env, 3, el3_controls(env), el3_enables(env));
    if (arm_feature(env, ARM_FEATURE_EL2) && target_el < 2) {
        profile_set_mdcr(env, 2, EL2_CONTROLS, R_SPE_MDCR_EL2_E2PB_MASK);
        *pmscr_el2 = FIELD_DP64(R_PMSCR_PA_MASK, PMSCR, PCT, PCT_PHYSICAL);
        profile_mark_known(env, pmscr_el2, UINT64_MAX);
        env->cp15.fgt_read[FGTREG_HDFGRTR] |= R_HDFGRTR_EL2_NPMSNEVFR_EL1_MASK;
        env->cp15.fgt_write[FGTREG_HDFGWTR] |= R_HDFGWTR_EL2_NPMSNEVFR_EL1_MASK;
    }
}

static void spe_account(CPUARMState *env)
{
    spe_finish_retired(env);
    spe_count_down(env);
}

static void spe_before_change(CPUARMState *env, const uint64_t *word,
                              uint64_t value)
{
    drain_before_change(env, spe_buffer(env), &spe_state(env)->live->pmbsr,
                        word, value);
}

static void spe_make_visible(CPUARMState *env)
{
    drain_hide_pending(env, spe_buffer(env));
}

/* Fill in SPE's activities, and whether SPE freezes the PMU's counters. */
static void spe_preview(CPUARMState *env, ProfilePlan *plan)
{
    SPEState *spe = spe_state(env);
    bool enabled = FIELD_EX64(spe->live->pmblimitr, PMBLIMITR, E);
    bool stopped = FIELD_EX64(spe->live->pmbsr, PMBSR, S);

    plan->buffer_stops_counters =
        enabled && stopped && FIELD_EX64(spe->live->pmblimitr, PMBLIMITR, PMFZ);
    plan->active |= (spe_samples_here(env) ? ACTIVE_SAMPLING : 0) |
        (enabled && !stopped && !spe_discards(spe) ? ACTIVE_BUFFER : 0);
}

static void spe_plan(CPUARMState *env, ProfilePlan *plan)
{
    SPEState *spe = spe_state(env);

    if (spe->interrupting != FIELD_EX64(spe->live->pmbsr, PMBSR, S)) {
        spe_drive_irq(env);
    }
    spe_preview(env, plan);
    if (!(plan->active & ACTIVE_SAMPLING)) {
        env->profile.spe.last_target = 0;
        return;
    }
    plan->tb_flags |= PROFILE_TB_COUNT | SPE_TB_TRACK;
    plan->counts_begun = SAMPLE_EVENT(SAMPLE_POPULATION);
    plan->wants_mispredictions = true;
    spe_plan_interval(env, plan);
}

/* An exception or its return makes the last branch target out of date. */
static void spe_synchronise(CPUARMState *env, const ProfileTransfer *transfer)
{
    if (transfer) {
        env->profile.spe.last_target = 0;
    }
    if (profile_core(env)->sync) {
        drain_at_cse(env, spe_buffer(env));
    }
}

const ProfileUnit spe_unit = {
    .property = PROP_SPE,
    .state_size = sizeof(SPEState),
    .kept_size = sizeof(SPEKept),
    .registers_name = "spe",
    .registers_size = sizeof(SPERegisters),
    .activities = ACTIVE_SAMPLING | ACTIVE_BUFFER,
    .describe_activity = spe_describe_activity,
    .find_event = spe_find_event,
    .buffer = spe_buffer,
    .seed = spe_seed,
    .allocate = spe_allocate,
    .advertise = spe_advertise,
    .define_registers = spe_define_registers,
    .init = spe_init,
    .reset = spe_reset,
    .firmware_reset = spe_firmware_reset,
    .vmstate = &vmstate_spe,
    .post_load = spe_post_load,
    .account = spe_account,
    .before_change = spe_before_change,
    .plan = spe_plan,
    .preview = spe_preview,
    .check = spe_check_plan,
    .make_visible = spe_make_visible,
    .before_exception = spe_before_exception,
    .synchronise = spe_synchronise,
};
