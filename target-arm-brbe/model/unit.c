/*
 * The dynamic branch predictor: its migration, and its callback for the core
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * This folder has the models of hardware that several parts of the emulator
 * use: the branch predictors (predictor.h), the caches, the TLBs and their
 * stalls (timing.h). The models work on plain integers, and are tested without
 * QEMU. memory/ feeds the guest's accesses to the caches and TLBs.
 *
 * The dynamic predictor is a unit because it has state to migrate. Generated
 * code runs it for branches (tcg/exit-model.c), but only while an earlier
 * unit's plan wants mispredictions.
 */

#include "qemu/osdep.h"
#include "state.h"
#include "unit.h"
#include "../core/vmstate.h"
#include "../hooks.h"

typedef struct SavedPredictor {
    ARMCPU *parent;
    BranchPredictor tables;
} SavedPredictor;

static int tables_pre_save(void *opaque)
{
    SavedPredictor *saved = opaque;

    saved->tables = *predictor_state(&saved->parent->env);
    return 0;
}

/* The predictor reduces each index as it uses it, but not its counters. */
static int tables_post_load(void *opaque, int version_id)
{
    SavedPredictor *saved = opaque;

    for (int i = 0; i < PREDICTOR_HISTORY_ENTRIES; i++) {
        saved->tables.confidence[i] &= 3;
    }
    *predictor_state(&saved->parent->env) = saved->tables;
    return 0;
}

static const VMStateDescription vmstate_tables = {
    .name = "cpu/branch-predictor/tables",
    .pre_save = tables_pre_save,
    .post_load = tables_post_load,
    .fields = (const VMStateField[]) {
        VMSTATE_UINT32(tables.history, SavedPredictor),
        VMSTATE_UINT32(tables.return_top, SavedPredictor),
        VMSTATE_UINT8_ARRAY(tables.confidence, SavedPredictor,
                            PREDICTOR_HISTORY_ENTRIES),
        VMSTATE_UINT64_ARRAY(tables.target, SavedPredictor,
                             PREDICTOR_TARGET_ENTRIES),
        VMSTATE_UINT64_ARRAY(tables.return_to, SavedPredictor,
                             PREDICTOR_RETURN_ENTRIES),
        VMSTATE_END_OF_LIST()
    },
};

DEFINE_SUBSECTION_TESTS(predictor, PROP_PREDICTOR)

/* A subsection of the CPU itself, as in format 1 of the stream */
const VMStateDescription vmstate_predictor = {
    .name = "cpu/branch-predictor",
    .version_id = 1,
    .minimum_version_id = 1,
    .needed = predictor_needed,
    .pre_load_errp = predictor_pre_load,
    .fields = (const VMStateField[]) {
        VMSTATE_WITH_TMP(ARMCPU, SavedPredictor, vmstate_tables),
        VMSTATE_END_OF_LIST()
    },
};

static void predictor_plan(CPUARMState *env, ProfilePlan *plan)
{
    if (plan->wants_mispredictions) {
        plan->tb_flags |= PREDICTOR_TB_DYNAMIC;
    }
}

const ProfileUnit predictor_unit = {
    .property = PROP_PREDICTOR,
    .state_size = sizeof(BranchPredictor),
    .plan = predictor_plan,
};
