/*
 * The migration of the trace unit and its buffer, apart from their registers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * Saving must not make a batch, which the guest would see. So the stream holds
 * the log as it is. The clock starts afresh after a load, so the stream also
 * holds the clock and the cycles that the saved values count from.
 */

#include "qemu/osdep.h"
#include "state.h"
#include "vmstate.h"
#include "../core/update.h"

typedef struct SavedTrace {
    ARMCPU *parent;
    uint64_t clock, cycles;
    uint32_t log_length;
    ETEState ete;
} SavedTrace;

static int trace_pre_save(void *opaque)
{
    SavedTrace *saved = opaque;
    CPUARMState *env = &saved->parent->env;

    saved->clock = clock_now(env);
    saved->cycles = profile_cycles(env);
    saved->log_length = ete_log_length(env);
    saved->ete = *ete_state(env);
    return 0;
}

static int trace_post_load(void *opaque, int version_id)
{
    SavedTrace *saved = opaque;
    CPUARMState *env = &saved->parent->env;
    ETEState *ete = ete_state(env);
    ETEStream *stream = &ete->stream;
    uint64_t shift = profile_cycles(env) - saved->cycles;

    *ete = saved->ete;
    if (ete->due) {
        ete->due = MAX(ete->due - saved->clock + clock_now(env), 1);
    }
    stream->cycles += shift;
    stream->counted_at += shift;
    stream->stamped_at += shift;
    stream->time_at += shift;
    env->profile.ete.next = ete->kept.log + saved->log_length;
    for (uint32_t i = 0; i < saved->log_length; i++) {
        ete->kept.log[i].cycles += shift;
    }
    return 0;
}

/* Whether the log has room for all that may run before it is next emptied */
static bool is_valid(void *opaque, int version_id)
{
    const SavedTrace *saved = opaque;
    const ETEState *ete = &saved->ete;
    uint64_t to_run = ete->due ? ete->due - saved->clock : ETE_LOG_INSNS;

    return to_run <= ETE_LOG_INSNS &&
           saved->log_length <= ETE_LOG_INSNS - to_run &&
           ete->stream.packets.atom_count < ETE_MAX_ATOMS &&
           !(ete->stream.packets.atoms >> ete->stream.packets.atom_count) &&
           ete->stream.packets.size < ETE_WAITING_BYTES &&
           buffer_pending_is_valid(&ete->buffer.pending);
}

static const VMStateDescription vmstate_branch = {
    .name = "cpu/profile/ete/branch",
    .fields = (const VMStateField[]) {
        VMSTATE_UINT64(target, ETEBranch),
        VMSTATE_UINT32(tag, ETEBranch),
        VMSTATE_UINT32(cycles, ETEBranch),
        VMSTATE_END_OF_LIST()
    },
};

static const VMStateDescription vmstate_context = {
    .name = "cpu/profile/ete/context",
    .fields = (const VMStateField[]) {
        VMSTATE_UINT32(id, ETEContext),
        VMSTATE_UINT32(vmid, ETEContext),
        VMSTATE_UINT8(state, ETEContext),
        VMSTATE_END_OF_LIST()
    },
};

static const VMStateDescription vmstate_stream = {
    .name = "cpu/profile/ete/stream",
    .fields = (const VMStateField[]) {
        VMSTATE_UINT64(block, ETEStream),
        VMSTATE_UINT64(cycles, ETEStream),
        VMSTATE_UINT8(pulses, ETEStream),
        VMSTATE_UINT8(needs, ETEStream),
        VMSTATE_STRUCT(context, ETEStream, 0, vmstate_context, ETEContext),
        VMSTATE_UINT32(unsynchronised, ETEStream),
        VMSTATE_BOOL(has_lost_bytes, ETEStream),
        VMSTATE_BOOL(count_is_known, ETEStream),
        VMSTATE_UINT64(counted_at, ETEStream),
        VMSTATE_BOOL(wants_timestamp, ETEStream),
        VMSTATE_BOOL(needs_timestamp, ETEStream),
        VMSTATE_BOOL(has_unstamped_element, ETEStream),
        VMSTATE_UINT64(stamped_at, ETEStream),
        VMSTATE_UINT64(time, ETEStream),
        VMSTATE_UINT64(time_at, ETEStream),
        VMSTATE_UINT64_ARRAY(packets.history, ETEStream, 3),
        VMSTATE_UINT64(packets.timestamp, ETEStream),
        VMSTATE_BOOL(packets.timestamp_is_known, ETEStream),
        VMSTATE_UINT64(packets.atoms, ETEStream),
        VMSTATE_UINT32(packets.atom_count, ETEStream),
        VMSTATE_UINT32(packets.size, ETEStream),
        VMSTATE_PARTIAL_BUFFER(packets.bytes, ETEStream, ETE_WAITING_BYTES),
        VMSTATE_END_OF_LIST()
    },
};

static const VMStateDescription vmstate_trace = {
    .name = "cpu/profile/ete/fields",
    .pre_save = trace_pre_save,
    /* What the stream lacks, such as the pointers, keeps its present value. */
    .pre_load = trace_pre_save,
    .post_load = trace_post_load,
    .fields = (const VMStateField[]) {
        VMSTATE_UINT64(clock, SavedTrace),
        VMSTATE_UINT64(cycles, SavedTrace),
        VMSTATE_UINT32(log_length, SavedTrace),
        VMSTATE_UINT64(ete.due, SavedTrace),
        VMSTATE_BOOL(ete.view.is_enabled, SavedTrace),
        VMSTATE_BOOL(ete.view.is_allowed, SavedTrace),
        VMSTATE_STRUCT(ete.view.context, SavedTrace, 0, vmstate_context,
                       ETEContext),
        VMSTATE_UINT64(ete.view.time_offset, SavedTrace),
        VMSTATE_STRUCT(ete.stream, SavedTrace, 0, vmstate_stream, ETEStream),
        VMSTATE_UINT8(ete.buffer.check.awaited, SavedTrace),
        VMSTATE_UINT64(ete.buffer.check.csync_pc, SavedTrace),
        VMSTATE_BOOL(ete.buffer.check.fault_is_explained, SavedTrace),
        VMSTATE_UINT16(ete.buffer.pending.size, SavedTrace),
        VMSTATE_UINT16(ete.buffer.pending.synchronised, SavedTrace),
        VMSTATE_UINT16(ete.buffer.pending.covered, SavedTrace),
        VMSTATE_UINT16(ete.buffer.pending.polls, SavedTrace),
        VMSTATE_VALIDATE("the sizes of the trace that waits", is_valid),
        VMSTATE_VARRAY_UINT16_UNSAFE(ete.buffer.pending.bytes, SavedTrace,
                                     ete.buffer.pending.size, 0,
                                     vmstate_info_uint8, uint8_t),
        VMSTATE_STRUCT_VARRAY_POINTER_UINT32(ete.kept.log, SavedTrace,
                                             log_length, vmstate_branch,
                                             ETEBranch),
        VMSTATE_END_OF_LIST()
    },
};

DEFINE_SUBSECTION_TESTS(ete, PROP_ETE)

const VMStateDescription vmstate_ete = {
    .name = "cpu/profile/ete",
    .version_id = 1,
    .minimum_version_id = 1,
    .needed = ete_needed,
    .pre_load_errp = ete_pre_load,
    .fields = (const VMStateField[]) {
        VMSTATE_WITH_TMP(ARMCPU, SavedTrace, vmstate_trace),
        VMSTATE_END_OF_LIST()
    },
};
