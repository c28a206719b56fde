/*
 * The exact PMU, as the core sees it
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "check.h"
#include "counters.h"
#include "cpregs.h"
#include "interrupt.h"
#include "unit.h"
#include "vmstate.h"
#include "../core/random.h"

#define EL2_UNKNOWN (MDCR_TPMCR | MDCR_TPM | MDCR_HPME | MDCR_HLP)

static void pmu_init_state(CPUARMState *env)
{
    PMUState *pmu = pmu_state(env);

    pmu->live = (PMURegisters *)profile_core(env)->live.pmu;
    pmu->live->pmcr = env_archcpu(env)->isar.reset_pmcr_el0;
}

static void pmu_reset(CPUARMState *env)
{
    pmu_forget_registers(env);
    profile_forget_mdcr(env, EL2_UNKNOWN, MDCR_TPM);
    pmu_reset_interrupt(env);
    if (profile_checking(env)) {
        pmu_check_reset(env);
    }
}

static void pmu_firmware_reset(CPUARMState *env, int target_el)
{
    env->cp15.mdcr_el3 &= ~(uint64_t)MDCR_TPM;
    if (target_el < 2) {
        env->cp15.mdcr_el2 &= ~(uint64_t)EL2_UNKNOWN;
    }
}

static void pmu_plan(CPUARMState *env, ProfilePlan *plan)
{
    PMUState *pmu = pmu_state(env);

    pmu_plan_counters(env, plan);
    pmu_plan_interrupt(env, plan);
    pmu->unread_overflows &= pmu->live->overflowed;
    plan->overflowed = pmu->live->overflowed;
    plan->unread_overflows = pmu->unread_overflows;
    plan->active |= pmu->counting;
}

static void pmu_foresee(CPUARMState *env, ProfilePlan *plan)
{
    plan->overflowed = pmu_state(env)->live->overflowed;
    plan->active |= pmu_counting_here(env, plan) |
                    (pmu_interrupt_requested(env) ? ACTIVE_PMU_IRQ : 0);
}

static void pmu_synchronise(CPUARMState *env, const ProfileTransfer *transfer)
{
    if (transfer) {
        pmu_watch_transfer(env, transfer);
    }
}

const ProfileUnit pmu_unit = {
    .property = PROP_PMU_EXACT,
    .state_size = sizeof(PMUState),
    .define_registers = pmu_define_registers,
    .init = pmu_init_state,
    .reset = pmu_reset,
    .firmware_reset = pmu_firmware_reset,
    .vmstate = &vmstate_pmu,
    .post_load = pmu_load_interrupt,
    .account = pmu_account,
    .land = pmu_watch_write,
    .plan = pmu_plan,
    .foresee = pmu_foresee,
    .synchronise = pmu_synchronise,
};
