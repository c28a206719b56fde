/*
 * The exact PMU, as the core sees it
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "counters.h"
#include "cpregs.h"
#include "interrupt.h"
#include "unit.h"
#include "../core/vmstate.h"

static void pmu_init_state(CPUARMState *env)
{
    pmu_state(env)->written.pmcr = env_archcpu(env)->isar.reset_pmcr_el0;
}

static void pmu_take_effect(CPUARMState *env)
{
    PMUState *pmu = pmu_state(env);

    pmu->effective = pmu->written;
}

static void pmu_plan(CPUARMState *env, ProfilePlan *plan)
{
    pmu_plan_counters(env, plan);
    pmu_plan_interrupt(env, plan);
    plan->overflowed = pmu_state(env)->overflowed;
}

static void pmu_synchronise(CPUARMState *env, const ProfileTransfer *transfer)
{
    if (transfer) {
        pmu_watch_transfer(env, transfer);
    }
}

typedef struct SavedPMU {
    ARMCPU *parent;
    uint8_t divided_cycles;
    PMUInterrupt interrupt;     /* with times counted from the present */
} SavedPMU;

static int rest_pre_save(void *opaque)
{
    SavedPMU *saved = opaque;
    CPUARMState *env = &saved->parent->env;

    saved->divided_cycles = pmu_state(env)->divided_cycles;
    saved->interrupt = pmu_state(env)->interrupt;
    saved->interrupt.held_at -= profile_total(env, EVENT_INSN);
    saved->interrupt.resumed_at -= profile_total(env, EVENT_INSN);
    return 0;
}

/* The totals start from 0. Any times are safe, since they may wrap. */
static bool rest_post_load(void *opaque, int version_id, Error **errp)
{
    SavedPMU *saved = opaque;
    CPUARMState *env = &saved->parent->env;

    saved->interrupt.level = false;
    pmu_state(env)->interrupt = saved->interrupt;
    return pmu_load_divider(env, saved->divided_cycles, errp);
}

static const VMStateDescription vmstate_rest = {
    .name = "cpu/profile/pmu/rest",
    .pre_save = rest_pre_save,
    .post_load_errp = rest_post_load,
    .fields = (const VMStateField[]) {
        VMSTATE_UINT8(divided_cycles, SavedPMU),
        VMSTATE_BOOL(interrupt.held, SavedPMU),
        VMSTATE_BOOL(interrupt.newly_raised, SavedPMU),
        VMSTATE_BOOL(interrupt.resumed, SavedPMU),
        VMSTATE_UINT8(interrupt.crowded, SavedPMU),
        VMSTATE_UINT64(interrupt.held_at, SavedPMU),
        VMSTATE_UINT64(interrupt.resumed_at, SavedPMU),
        VMSTATE_UINT64(interrupt.interrupted_pc, SavedPMU),
        VMSTATE_END_OF_LIST()
    },
};

DEFINE_SUBSECTION_TESTS(pmu, PROP_PMU_EXACT)

static const VMStateDescription vmstate_pmu = {
    .name = "cpu/profile/pmu",
    .version_id = 1,
    .minimum_version_id = 1,
    .needed = pmu_needed,
    .pre_load_errp = pmu_pre_load,
    .fields = (const VMStateField[]) {
        VMSTATE_WITH_TMP(ARMCPU, SavedPMU, vmstate_rest),
        VMSTATE_UINT64_ARRAY(env.profile.pmu.failed_exclusive, ARMCPU, 4),
        VMSTATE_END_OF_LIST()
    },
};

const ProfileUnit pmu_unit = {
    .property = PROP_PMU_EXACT,
    .state_size = sizeof(PMUState),
    .define_registers = pmu_define_registers,
    .init = pmu_init_state,
    .reset = pmu_reset_interrupt,
    .vmstate = &vmstate_pmu,
    .post_load = pmu_load_interrupt,
    .account = pmu_account,
    .take_effect = pmu_take_effect,
    .plan = pmu_plan,
    .synchronise = pmu_synchronise,
};
