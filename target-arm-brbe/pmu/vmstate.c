/*
 * The migration of the exact PMU, apart from its registers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "state.h"
#include "vmstate.h"
#include "../core/unknown.h"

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

/*
 * After a load the totals start from 0, so the saved times need no adjustment.
 * Nor do they need validation: the arithmetic on them may wrap.
 */
static bool rest_post_load(void *opaque, int version_id, Error **errp)
{
    SavedPMU *saved = opaque;
    CPUARMState *env = &saved->parent->env;

    saved->interrupt.level = false;
    saved->interrupt.skid = 0;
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

/* The state that only a strict machine migrates */
typedef struct SavedStrict {
    ARMCPU *parent;
    uint32_t skid;
    uint64_t unread_overflows;
    /* Only in version 1. Later streams hold these in "cpu/profile/sync". */
    uint64_t unknown_enables, unknown_types;
    bool pmuacr_is_unknown;
} SavedStrict;

static int strict_pre_save(void *opaque)
{
    SavedStrict *saved = opaque;
    PMUState *pmu = pmu_state(&saved->parent->env);

    saved->skid = pmu->interrupt.skid;
    saved->unread_overflows = pmu->unread_overflows;
    return 0;
}

/* Mark the bits that a version 1 stream says are still UNKNOWN. */
static void load_unknowns(CPUARMState *env, const SavedStrict *saved)
{
    const PMURegisters *live = pmu_state(env)->live;

    profile_mark_unknown(env, &live->enabled,
                         saved->unknown_enables & UINT32_MAX, UINT64_MAX);
    FOR_EACH_COUNTER(counter, saved->unknown_types & pmu_all_counters(env)) {
        profile_mark_unknown(env, &live->type[counter], PMXEVTYPER_P, 0);
    }
    if (saved->pmuacr_is_unknown) {
        profile_mark_unknown(env, &live->pmuacr, pmu_all_counters(env), 0);
    }
}

static int strict_post_load(void *opaque, int version_id)
{
    SavedStrict *saved = opaque;
    PMUState *pmu = pmu_state(&saved->parent->env);

    pmu->interrupt.skid = saved->skid;
    pmu->unread_overflows = saved->unread_overflows;
    if (version_id == 1) {
        load_unknowns(&saved->parent->env, saved);
    }
    return 0;
}

static const VMStateDescription vmstate_strict_fields = {
    .name = "cpu/profile/pmu/strict/fields",
    .version_id = 2,
    .pre_save = strict_pre_save,
    .post_load = strict_post_load,
    .fields = (const VMStateField[]) {
        VMSTATE_UINT32(skid, SavedStrict),
        VMSTATE_UINT64(unread_overflows, SavedStrict),
        VMSTATE_UINT64_TEST(unknown_enables, SavedStrict, profile_is_version_1),
        VMSTATE_UINT64_TEST(unknown_types, SavedStrict, profile_is_version_1),
        VMSTATE_BOOL_TEST(pmuacr_is_unknown, SavedStrict, profile_is_version_1),
        VMSTATE_END_OF_LIST()
    },
};

static const VMStateDescription vmstate_pmu_strict =
    SUBSECTION_V2("cpu/profile/pmu/strict", profile_strict_needed, SavedStrict,
                  vmstate_strict_fields);

typedef struct SavedThresholds {
    ARMCPU *parent;
    uint32_t cycles_taken[CYCLE_COUNTER];
} SavedThresholds;

static int thresholds_pre_save(void *opaque)
{
    SavedThresholds *saved = opaque;

    memcpy(saved->cycles_taken, pmu_state(&saved->parent->env)->cycles_taken,
           sizeof(saved->cycles_taken));
    return 0;
}

static int thresholds_post_load(void *opaque, int version_id)
{
    SavedThresholds *saved = opaque;

    memcpy(pmu_state(&saved->parent->env)->cycles_taken, saved->cycles_taken,
           sizeof(saved->cycles_taken));
    return 0;
}

static const VMStateDescription vmstate_thresholds_fields = {
    .name = "cpu/profile/pmu/thresholds/fields",
    .pre_save = thresholds_pre_save,
    .post_load = thresholds_post_load,
    .fields = (const VMStateField[]) {
        VMSTATE_UINT32_ARRAY(cycles_taken, SavedThresholds, CYCLE_COUNTER),
        VMSTATE_END_OF_LIST()
    },
};

static bool thresholds_needed(void *opaque)
{
    return pmu_has_thresholds(&ARM_CPU(opaque)->env);
}

static const VMStateDescription vmstate_pmu_thresholds = {
    .name = "cpu/profile/pmu/thresholds",
    .version_id = 1,
    .minimum_version_id = 1,
    .needed = thresholds_needed,
    .fields = (const VMStateField[]) {
        VMSTATE_WITH_TMP(ARMCPU, SavedThresholds, vmstate_thresholds_fields),
        VMSTATE_END_OF_LIST()
    },
};

DEFINE_SUBSECTION_TESTS(pmu, PROP_PMU_EXACT)

const VMStateDescription vmstate_pmu = {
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
    .subsections = (const VMStateDescription * const []) {
        &vmstate_pmu_strict, &vmstate_pmu_thresholds, NULL
    },
};
