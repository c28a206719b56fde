/*
 * The exact PMU, as the core sees it
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * The counters do not move as the guest runs. The core keeps a total for each
 * event, and a counter catches up with its event's total when the core accounts
 * or the guest reads a register (counters.c). Each plan works out which
 * counters count, and sets a limit at the total where each would overflow. The
 * core stops at that limit and plans again, and the new plan raises the
 * interrupt (interrupt.c).
 *
 * cpregs.c has the registers, access.c their traps and fields.c their bits.
 * events.c maps Arm's event numbers to the core's events.
 */

#include "qemu/osdep.h"
#include "check.h"
#include "counters.h"
#include "cpregs.h"
#include "events.h"
#include "fields.h"
#include "identity.h"
#include "interrupt.h"
#include "unit.h"
#include "vmstate.h"
#include "../core/unknown.h"

static uint64_t unknown_in_mdcr_el2(CPUARMState *env)
{
    const ARMCPU *cpu = env_archcpu(env);

    return MDCR_TPMCR | MDCR_TPM | MDCR_HPME |
           (cpu_isar_feature(any_pmuv3p5, cpu) ? MDCR_HLP : 0) |
           (id_pmu(cpu) >= ID_PMU_V3P7 ? MDCR_HPMFZO : 0) |
           (id_spe(cpu) >= ID_SPE_V1P2 ? MDCR_HPMFZS : 0);
}

static uint64_t enpm2_if_present(CPUARMState *env)
{
    return arm_feature(env, ARM_FEATURE_EL3) &&
           pmu_is_at_least(env, ID_PMU_V3P9) ? MDCR_ENPM2 : 0;
}

static void pmu_init_state(CPUARMState *env)
{
    PMUState *pmu = pmu_state(env);

    pmu->live = profile_core(env)->unit_registers[PROP_PMU_EXACT];
    pmu->live->pmcr = env_archcpu(env)->isar.reset_pmcr_el0;
    pmu->live->type[INSN_COUNTER] = INST_RETIRED;
}

static void pmu_reset(CPUARMState *env)
{
    pmu_reset_registers(env);
    /* QEMU resets MDCR with the rest of the CPU, but not for a power-down. */
    profile_set_mdcr(env, 2, MDCR_HPMN | MDCR_HPMD | MDCR_HCCD,
                     pmu_num_counters(env));
    profile_set_mdcr(env, 3, MDCR_SPME | MDCR_SCCD | MDCR_MCCD | MDCR_MPMX, 0);
    profile_reset_mdcr(env, 2, unknown_in_mdcr_el2(env), MDCR_HPME);
    profile_reset_mdcr(env, 3, MDCR_TPM | enpm2_if_present(env), MDCR_ENPM2);
    pmu_reset_interrupt(env);
}

/* Hand the PMU and all of its counters to software at @target_el. */
static void pmu_firmware_reset(CPUARMState *env, int target_el)
{
    profile_set_mdcr(env, 3, MDCR_TPM | enpm2_if_present(env), MDCR_ENPM2);
    if (target_el < 2) {
        profile_set_mdcr(env, 2, unknown_in_mdcr_el2(env), 0);
    }
}

static void pmu_post_load(CPUARMState *env)
{
    pmu_correct_pmcr(env);
    pmu_load_interrupt(env);
}

static void pmu_before_change(CPUARMState *env, const uint64_t *word,
                              uint64_t value)
{
    pmu_watch_write(env);
    pmu_forget_cycles_taken(env, word);
}

static void pmu_plan(CPUARMState *env, ProfilePlan *plan)
{
    PMUState *pmu = pmu_state(env);

    pmu_plan_counters(env, plan);
    pmu_plan_interrupt(env, plan);
    pmu->unread_overflows &= pmu->live->overflowed;
    plan->overflowed = pmu->live->overflowed;
    plan->unread_overflows = pmu->unread_overflows;
    plan->counting = pmu->counting;
}

/* Fill in what pmu_plan() would tell later units, and change no state. */
static void pmu_preview(CPUARMState *env, ProfilePlan *plan)
{
    plan->overflowed = pmu_state(env)->live->overflowed;
    plan->counting = pmu_counting_here(env, plan);
    plan->active |= plan->counting |
                    (pmu_interrupt_requested(env) ? ACTIVE_PMU_IRQ : 0);
}

static void pmu_synchronise(CPUARMState *env, const ProfileTransfer *transfer)
{
    if (transfer) {
        pmu_watch_transfer(env, transfer);
    }
}

static char *pmu_describe_activity(uint64_t activity)
{
    unsigned counter = ctz64(activity);

    if (activity == ACTIVE_PMU_IRQ) {
        return g_strdup("the PMU may interrupt");
    }
    if (counter < CYCLE_COUNTER) {
        return g_strdup_printf("counter %u may count", counter);
    }
    return g_strdup_printf("the %s counter may count",
                           counter == CYCLE_COUNTER ? "cycle" : "instruction");
}

const ProfileUnit pmu_unit = {
    .property = PROP_PMU_EXACT,
    .state_size = sizeof(PMUState),
    .registers_name = "pmu",
    .registers_size = sizeof(PMURegisters),
    .activities = ACTIVE_COUNTERS | ACTIVE_PMU_IRQ,
    .describe_activity = pmu_describe_activity,
    .advertise = pmu_advertise,
    .define_registers = pmu_define_registers,
    .init = pmu_init_state,
    .reset = pmu_reset,
    .firmware_reset = pmu_firmware_reset,
    .vmstate = &vmstate_pmu,
    .post_load = pmu_post_load,
    .account = pmu_account,
    .before_change = pmu_before_change,
    .plan = pmu_plan,
    .preview = pmu_preview,
    .check = pmu_check_plan,
    .synchronise = pmu_synchronise,
};
