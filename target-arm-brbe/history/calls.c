/*
 * The call stack at each record of a history
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * A return closes the latest open call that has its target for a return
 * address, and puts back the stack that that call was made on. So a switch of
 * tasks, which is such a return, brings in the other task's stack.
 */

#include <glib.h>
#include "calls.h"

#define VECTOR_GROUP_SIZE 0x200
#define MAX_ROUND 4096

typedef struct OpenCalls {
    GHashTable *latest;         /* by return address: a record's index, + 1 */
    uint32_t *earlier;          /* by index: the one with that address before */
} OpenCalls;

static void open_call(OpenCalls *open, uint64_t return_address, uint32_t index)
{
    gpointer key = GSIZE_TO_POINTER(return_address);

    open->earlier[index] = GPOINTER_TO_UINT(g_hash_table_lookup(open->latest,
                                                                key));
    g_hash_table_insert(open->latest, key, GUINT_TO_POINTER(index + 1));
}

static uint32_t close_call(OpenCalls *open, uint64_t return_address)
{
    gpointer key = GSIZE_TO_POINTER(return_address);
    uint32_t found = GPOINTER_TO_UINT(g_hash_table_lookup(open->latest, key));

    if (!found) {
        return NO_FRAME;
    }
    g_hash_table_insert(open->latest, key,
                        GUINT_TO_POINTER(open->earlier[found - 1]));
    return found - 1;
}

/* A handler may step over the instruction, or go on at a fix-up. */
static uint32_t innermost_exception(const HistoryRecord *records,
                                    const uint32_t *frames, uint32_t frame,
                                    const HistoryRecord *eret)
{
    for (unsigned depth = 0; frame != NO_FRAME && depth < MAX_CALL_DEPTH;
         depth++, frame = calls_frame_before(frames, frame)) {
        const HistoryRecord *entry = &records[frame];

        if (history_is_exception(history_kind(entry))) {
            return history_source_el(entry) == history_target_el(eret) ?
                   frame : NO_FRAME;
        }
    }
    return NO_FRAME;
}

/* Firmware or a hypervisor goes to a lower EL's vector, as if that took it. */
static bool hands_exception_down(const HistoryRecord *eret)
{
    return history_target_el(eret) && eret->target % VECTOR_GROUP_SIZE == 0 &&
           history_target_el(eret) < history_source_el(eret);
}

static bool faults_at_target(const HistoryRecord *record)
{
    return history_has_syndrome(history_kind(&record[1])) &&
           record[1].source == record->target;
}

/* The loop goes on from another point of its round: find that in the last. */
static uint32_t frame_after_gap(const HistoryRecord *records,
                                const uint32_t *frames, uint32_t gap)
{
    for (uint32_t i = gap; i-- > gap - MIN(gap, MAX_ROUND);) {
        if (records[i].source == records[gap + 1].source &&
            records[i].target == records[gap + 1].target) {
            return calls_frame_before(frames, i);
        }
    }
    return calls_frame_before(frames, gap);
}

static uint32_t frame_after(OpenCalls *open, const HistoryRecord *records,
                            size_t count, const uint32_t *frames,
                            uint32_t index)
{
    const HistoryRecord *record = &records[index];
    uint32_t frame = calls_frame_before(frames, index), closed;

    switch (history_kind(record)) {
    case HISTORY_DIRECT_CALL:
    case HISTORY_INDIRECT_CALL:
        open_call(open, record->source + 4, index);
        return index;
    case HISTORY_CALL ... HISTORY_FIQ:
        if (record->source == record->target && frame != NO_FRAME) {
            /* A vector that faults gets no further. */
            return frame;
        }
        /* Bit 0 keeps these apart from the return addresses of calls. */
        open_call(open, record->source | 1, index);
        return index;
    case HISTORY_RETURN:
        closed = close_call(open, record->target);
        if (closed != NO_FRAME) {
            return calls_frame_before(frames, closed);
        }
        /* To nowhere, or else to a new task or one from before the history */
        return index + 1 == count || faults_at_target(record) ? frame :
                                                                NO_FRAME;
    case HISTORY_ERET:
        closed = close_call(open, record->target | 1);
        if (closed == NO_FRAME && hands_exception_down(record)) {
            return frame;
        }
        if (closed == NO_FRAME && history_target_el(record)) {
            closed = innermost_exception(records, frames, frame, record);
        }
        return closed == NO_FRAME ? closed : calls_frame_before(frames, closed);
    case HISTORY_GAP:
        return frame_after_gap(records, frames, index);
    case HISTORY_RESET:
    case HISTORY_SNAPSHOT:
        g_hash_table_remove_all(open->latest);
        return NO_FRAME;
    default:
        return frame;
    }
}

uint32_t *calls_find_frames(const HistoryRecord *records, size_t count)
{
    g_autoptr(GHashTable) latest = g_hash_table_new(NULL, NULL);
    uint32_t *frames = g_new0(uint32_t, count);
    OpenCalls open = { latest, g_new(uint32_t, count) };

    for (size_t i = 0; i < count; i++) {
        frames[i] = frame_after(&open, records, count, frames, i);
    }
    g_free(open.earlier);
    return frames;
}

unsigned calls_depth(const uint32_t *frames, uint32_t frame)
{
    unsigned depth = 0;

    for (; frame != NO_FRAME && depth < MAX_CALL_DEPTH; depth++) {
        frame = calls_frame_before(frames, frame);
    }
    return depth;
}
