/*
 * The Statistical Profiling Extension, as the core sees it
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "target/arm/cpregs.h"
#include "buffer.h"
#include "cpregs.h"
#include "interval.h"
#include "sample.h"
#include "unit.h"
#include "../core/vmstate.h"

static void spe_advertise(ARMCPU *cpu)
{
    FIELD_DP64_IDREG(&cpu->isar, ID_AA64DFR0, PMSVER, ID_SPE_V1P2);
}

/* Hand the buffer to Non-secure software at @target_el. */
static void spe_firmware_reset(CPUARMState *env, int target_el)
{
    if (arm_feature(env, ARM_FEATURE_EL3)) {
        env->cp15.mdcr_el3 |= R_SPE_MDCR_EL3_NSPB_MASK |
                              R_SPE_MDCR_EL3_ENPMSN_MASK;
    }
    if (arm_feature(env, ARM_FEATURE_EL2) && target_el < 2) {
        env->cp15.mdcr_el2 |= R_SPE_MDCR_EL2_E2PB_MASK;
        spe_state(env)->written.pmscr_el2 =
            FIELD_DP64(R_PMSCR_PA_MASK, PMSCR, PCT, PCT_PHYSICAL);
        env->cp15.fgt_read[FGTREG_HDFGRTR] |= R_HDFGRTR_EL2_NPMSNEVFR_EL1_MASK;
        env->cp15.fgt_write[FGTREG_HDFGWTR] |= R_HDFGWTR_EL2_NPMSNEVFR_EL1_MASK;
    }
}

static void spe_account(CPUARMState *env)
{
    spe_finish_retired(env);
    spe_count_down(env);
}

static void spe_take_effect(CPUARMState *env)
{
    SPEState *spe = spe_state(env);

    spe->effective = spe->written;
}

static void spe_plan(CPUARMState *env, ProfilePlan *plan)
{
    const uint64_t armed = R_PMBLIMITR_PMFZ_MASK | R_PMBLIMITR_E_MASK;
    SPEState *spe = spe_state(env);

    plan->buffer_stops_counters = (spe->effective.pmblimitr & armed) == armed &&
                                  FIELD_EX64(spe->pmbsr, PMBSR, S);
    plan->sampling = spe_samples_here(env);
    if (!plan->sampling) {
        env->profile.spe.last_target = 0;
        return;
    }
    plan->tb_flags |= PROFILE_TB_COUNT | PROFILE_TB_SPE | PROFILE_TB_PREDICT;
    spe_plan_interval(env, plan);
}

/* A target from before an exception or its return is not the latest. */
static void spe_synchronise(CPUARMState *env, const ProfileTransfer *transfer)
{
    if (transfer) {
        env->profile.spe.last_target = 0;
    }
}

DEFINE_SUBSECTION_TESTS(spe, PROP_SPE)

/* An instruction in flight has yet to run, and is begun again. */
static const VMStateDescription vmstate_spe = {
    .name = "cpu/profile/spe",
    .version_id = 1,
    .minimum_version_id = 1,
    .needed = spe_needed,
    .pre_load_errp = spe_pre_load,
    .fields = (const VMStateField[]) {
        VMSTATE_UINT64(env.profile.spe.last_target, ARMCPU),
        VMSTATE_END_OF_LIST()
    },
};

const ProfileUnit spe_unit = {
    .property = PROP_SPE,
    .state_size = sizeof(SPEState),
    .advertise = spe_advertise,
    .define_registers = spe_define_registers,
    .init = spe_fix_pmscr,
    .reset = spe_update_irq,
    .firmware_reset = spe_firmware_reset,
    .vmstate = &vmstate_spe,
    /* Format 1 has PCT as it was written. */
    .post_load = spe_fix_pmscr,
    .account = spe_account,
    .take_effect = spe_take_effect,
    .plan = spe_plan,
    .interrupt = spe_interrupt_sample,
    .synchronise = spe_synchronise,
};
