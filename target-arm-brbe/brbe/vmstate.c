/*
 * BRBE's migration
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * The stream holds decoded records, so that it does not depend on the layout of
 * the ring. A load numbers the records afresh from 0, so each record number in
 * the state is saved relative to the oldest valid record. The architectural
 * registers travel in QEMU's own list of system registers.
 */

#include "qemu/osdep.h"
#include "state.h"
#include "../core/update.h"
#include "../core/vmstate.h"
#include "../hooks.h"

typedef struct SavedRing {
    ARMCPU *parent;
    uint32_t count;
    BRBERecord records[BRBE_MAX_RECORDS];   /* newest first */
    bool count_restarted;       /* the next record will have CCU = 1 */
    uint64_t cycles_since_record;
    uint32_t records_in_el0_space; /* the newest, made under el0_ttbr */
    /* The cycle counter never freezes, so bit 31 is the instruction counter. */
    uint32_t frozen_by;
    uint64_t el0_ttbr;
    uint32_t unknown;           /* BRBECheckState.unknown */
} SavedRing;

static int ring_pre_save(void *opaque)
{
    SavedRing *saved = opaque;
    CPUARMState *env = &saved->parent->env;
    BRBEState *brbe = brbe_state(env);
    uint64_t next = ring_next_number(&brbe->ring);

    saved->count = brbe_valid_records(brbe);
    for (unsigned i = 0; i < BRBE_MAX_RECORDS; i++) {
        saved->records[i] = brbe_record(brbe, i);
    }
    saved->count_restarted = ring_count_restarted(&brbe->ring, next);
    saved->cycles_since_record = saved->count_restarted ? 0 :
        ring_cycles_before(&brbe->ring, next, profile_cycles(env));
    saved->records_in_el0_space = MIN(next - brbe->el0_first_record,
                                      saved->count);
    saved->frozen_by = brbe->frozen_by |
                       (brbe->frozen_by & INSN_COUNTER_BIT) >> 1;
    saved->el0_ttbr = brbe->el0_ttbr;
    saved->unknown = brbe->check.unknown;
    return 0;
}

/* Refill the ring, which the core has zeroed. The stream is not trusted. */
static bool ring_post_load(void *opaque, int version_id, Error **errp)
{
    SavedRing *saved = opaque;
    CPUARMState *env = &saved->parent->env;
    BRBEState *brbe = brbe_state(env);
    uint64_t stamp = profile_cycles(env) - saved->cycles_since_record;

    if (saved->count > brbe->capacity ||
        saved->records_in_el0_space > saved->count) {
        error_setg(errp, "the BRBE record count %u is out of range",
                   MAX(saved->count, saved->records_in_el0_space));
        return false;
    }
    for (unsigned i = saved->count; i-- > 0;) {
        if (saved->records[i].source_el > BRBE_EL_UNKNOWN) {
            error_setg(errp, "BRBE record %u has an EL out of range", i);
            return false;
        }
        ring_push(&brbe->ring, brbe_mask_record(saved->records[i]), stamp);
    }
    if (saved->count_restarted) {
        ring_restart_count(&brbe->ring);
    }
    brbe->late.first_unsynchronised = saved->count;
    brbe->el0_first_record = saved->count - saved->records_in_el0_space;
    brbe->frozen_by = (saved->frozen_by & EVENT_COUNTER_BITS) |
                      (saved->frozen_by & CYCLE_COUNTER_BIT) << 1;
    brbe->el0_ttbr = saved->el0_ttbr;
    brbe->check.unknown = saved->unknown;
    return true;
}

static const VMStateDescription vmstate_record = {
    .name = "cpu/brbe/record",
    .fields = (const VMStateField[]) {
        VMSTATE_UINT64(inf, BRBERecord),
        VMSTATE_UINT64(source, BRBERecord),
        VMSTATE_UINT64(target, BRBERecord),
        VMSTATE_UINT8(source_el, BRBERecord),
        VMSTATE_END_OF_LIST()
    },
};

static const VMStateDescription vmstate_ring = {
    .name = "cpu/brbe/ring",
    .pre_save = ring_pre_save,
    .post_load_errp = ring_post_load,
    .fields = (const VMStateField[]) {
        VMSTATE_UINT32(count, SavedRing),
        VMSTATE_STRUCT_ARRAY(records, SavedRing, BRBE_MAX_RECORDS, 0,
                             vmstate_record, BRBERecord),
        VMSTATE_BOOL(count_restarted, SavedRing),
        VMSTATE_UINT64(cycles_since_record, SavedRing),
        VMSTATE_UINT32(records_in_el0_space, SavedRing),
        VMSTATE_UINT32(frozen_by, SavedRing),
        VMSTATE_UINT64(el0_ttbr, SavedRing),
        VMSTATE_UINT32(unknown, SavedRing),
        VMSTATE_END_OF_LIST()
    },
};

/* How many valid records are older than @number: its value after a load */
static uint8_t records_below(const BRBEState *brbe, uint64_t number)
{
    uint64_t oldest = ring_next_number(&brbe->ring) - brbe_valid_records(brbe);

    return MAX(number, oldest) - oldest;
}

typedef struct SavedCheck {
    ARMCPU *parent;
    uint8_t stale_records[4];   /* per EL: how many of the oldest are stale */
} SavedCheck;

static int check_pre_save(void *opaque)
{
    SavedCheck *saved = opaque;
    BRBEState *brbe = brbe_state(&saved->parent->env);

    for (size_t el = 0; el < ARRAY_SIZE(saved->stale_records); el++) {
        saved->stale_records[el] =
            records_below(brbe, brbe->check.stale_below[el]);
    }
    return 0;
}

static int check_post_load(void *opaque, int version_id)
{
    SavedCheck *saved = opaque;
    BRBEState *brbe = brbe_state(&saved->parent->env);

    for (size_t el = 0; el < ARRAY_SIZE(saved->stale_records); el++) {
        brbe->check.stale_below[el] = saved->stale_records[el];
    }
    return 0;
}

static const VMStateDescription vmstate_check = {
    .name = "cpu/brbe/check",
    .pre_save = check_pre_save,
    .post_load = check_post_load,
    .fields = (const VMStateField[]) {
        VMSTATE_UINT8_ARRAY(stale_records, SavedCheck, 4),
        VMSTATE_UNUSED(4),
        VMSTATE_END_OF_LIST()
    },
};

/* The state that only a strict machine has. freeze_due is saved from now. */
typedef struct SavedStrict {
    ARMCPU *parent;
    BRBELate late;
    BRBECheckState check;
} SavedStrict;

/* Also the pre_load, to fill in the fields that version 1 lacks */
static int strict_pre_save(void *opaque)
{
    SavedStrict *saved = opaque;
    CPUARMState *env = &saved->parent->env;
    BRBEState *brbe = brbe_state(env);

    saved->late = brbe->late;
    saved->late.first_unsynchronised =
        records_below(brbe, brbe->late.first_unsynchronised);
    saved->late.freeze_due = MAX(brbe->late.freeze_due, clock_now(env)) -
                             clock_now(env);
    saved->check = brbe->check;
    saved->check.outlived_below =
        records_below(brbe, brbe->check.outlived_below);
    saved->check.foreign_below = records_below(brbe, brbe->check.foreign_below);
    saved->check.by_chance_below =
        records_below(brbe, brbe->check.by_chance_below);
    return 0;
}

static int strict_post_load(void *opaque, int version_id)
{
    SavedStrict *saved = opaque;
    BRBEState *brbe = brbe_state(&saved->parent->env);

    brbe->late = saved->late;
    brbe->late.first_unsynchronised = MIN(saved->late.first_unsynchronised,
                                          ring_next_number(&brbe->ring));
    /* No ring has these bounds, so the next brbe_make_visible() copies anew. */
    brbe->late.visible_next = 0;
    brbe->late.visible_first_valid = UINT64_MAX;
    /* Keep the two fields that vmstate_check and vmstate_ring have loaded. */
    memcpy(saved->check.stale_below, brbe->check.stale_below,
           sizeof(saved->check.stale_below));
    saved->check.unknown = brbe->check.unknown;
    brbe->check = saved->check;
    return 0;
}

static const VMStateDescription vmstate_strict_fields = {
    .name = "cpu/brbe/strict/fields",
    .version_id = 2,
    .pre_save = strict_pre_save,
    .pre_load = strict_pre_save,
    .post_load = strict_post_load,
    .fields = (const VMStateField[]) {
        VMSTATE_UINT64(late.first_unsynchronised, SavedStrict),
        VMSTATE_BOOL(late.invalidate_at_cse, SavedStrict),
        VMSTATE_UINT64(late.freezing, SavedStrict),
        VMSTATE_UINT64(late.freeze_due, SavedStrict),
        VMSTATE_STRUCT_ARRAY(late.visible, SavedStrict, BRBE_MAX_RECORDS, 0,
                             vmstate_record, BRBERecord),
        VMSTATE_UINT64(check.outlived_below, SavedStrict),
        VMSTATE_UINT64(check.foreign_below, SavedStrict),
        VMSTATE_UINT64(check.el0_tables, SavedStrict),
        VMSTATE_UINT64(check.el0_kernel_stack, SavedStrict),
        VMSTATE_UINT64(check.freeze_asked_at, SavedStrict),
        VMSTATE_UINT64(check.counters_used, SavedStrict),
        VMSTATE_BOOL_V(check.start_is_reported, SavedStrict, 2),
        VMSTATE_UINT64_V(check.by_chance_below, SavedStrict, 2),
        VMSTATE_BOOL_V(check.records_by_chance, SavedStrict, 2),
        VMSTATE_UINT8_V(check.freeze, SavedStrict, 2),
        VMSTATE_END_OF_LIST()
    },
};

static const VMStateDescription vmstate_brbe_strict =
    SUBSECTION_V2("cpu/brbe/strict", profile_strict_needed, SavedStrict,
                  vmstate_strict_fields);

DEFINE_SUBSECTION_TESTS(brbe, PROP_BRBE)

const VMStateDescription vmstate_brbe = {
    .name = "cpu/brbe",
    .version_id = 2,
    .minimum_version_id = 1,
    .needed = brbe_needed,
    .pre_load_errp = brbe_pre_load,
    .fields = (const VMStateField[]) {
        VMSTATE_WITH_TMP(ARMCPU, SavedRing, vmstate_ring),
        VMSTATE_WITH_TMP_TEST(ARMCPU, profile_is_version_2, SavedCheck,
                              vmstate_check),
        VMSTATE_END_OF_LIST()
    },
    .subsections = (const VMStateDescription * const []) {
        &vmstate_brbe_strict, NULL
    },
};
