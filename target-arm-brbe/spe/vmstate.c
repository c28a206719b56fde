/*
 * The migration of SPE, apart from its registers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "state.h"
#include "vmstate.h"

/* The state that only a strict machine migrates */
typedef struct SavedStrict {
    ARMCPU *parent;
    BufferPending pending;
    BufferCheck drain;
    SPECheckState check;
} SavedStrict;

static int strict_pre_save(void *opaque)
{
    SavedStrict *saved = opaque;
    SPEState *spe = spe_state(&saved->parent->env);

    saved->pending = spe->buffer.pending;
    saved->drain = spe->buffer.check;
    saved->check = spe->check;
    return 0;
}

static int strict_post_load(void *opaque, int version_id)
{
    SavedStrict *saved = opaque;
    SPEState *spe = spe_state(&saved->parent->env);

    spe->buffer.pending = saved->pending;
    spe->buffer.check = saved->drain;
    spe->check = saved->check;
    return 0;
}

static bool pending_fits(void *opaque, int version_id)
{
    return buffer_pending_is_valid(&((SavedStrict *)opaque)->pending);
}

static const VMStateDescription vmstate_strict_fields = {
    .name = "cpu/profile/spe/strict/fields",
    .version_id = 2,
    .pre_save = strict_pre_save,
    /* Fields that version 1 lacks keep their present values. */
    .pre_load = strict_pre_save,
    .post_load = strict_post_load,
    .fields = (const VMStateField[]) {
        VMSTATE_UINT16(pending.size, SavedStrict),
        VMSTATE_UINT16(pending.synchronised, SavedStrict),
        VMSTATE_UINT16(pending.covered, SavedStrict),
        VMSTATE_VALIDATE("the size of SPE's pending records", pending_fits),
        VMSTATE_VARRAY_UINT16_UNSAFE(pending.bytes, SavedStrict, pending.size,
                                     0, vmstate_info_uint8, uint8_t),
        VMSTATE_UINT8(drain.awaited, SavedStrict),
        VMSTATE_UINT64(drain.csync_pc, SavedStrict),
        VMSTATE_UINT32(check.unwritten, SavedStrict),
        VMSTATE_UINT16_V(pending.polls, SavedStrict, 2),
        VMSTATE_BOOL_V(drain.fault_is_explained, SavedStrict, 2),
        VMSTATE_BOOL_V(check.stop_is_known, SavedStrict, 2),
        VMSTATE_END_OF_LIST()
    },
};

static const VMStateDescription vmstate_spe_strict =
    SUBSECTION_V2("cpu/profile/spe/strict", profile_strict_needed, SavedStrict,
                  vmstate_strict_fields);

DEFINE_SUBSECTION_TESTS(spe, PROP_SPE)

/*
 * A sample in flight is not saved: its instruction has yet to run, and is begun
 * again after the load.
 */
const VMStateDescription vmstate_spe = {
    .name = "cpu/profile/spe",
    .version_id = 1,
    .minimum_version_id = 1,
    .needed = spe_needed,
    .pre_load_errp = spe_pre_load,
    .fields = (const VMStateField[]) {
        VMSTATE_UINT64(env.profile.spe.last_target, ARMCPU),
        VMSTATE_END_OF_LIST()
    },
    .subsections = (const VMStateDescription * const []) {
        &vmstate_spe_strict, NULL
    },
};
