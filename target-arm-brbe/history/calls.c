/*
 * The call stack at each record of a history
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * A return closes the latest open call whose return address is the return's
 * target, and restores the stack on which that call was made. A switch of tasks
 * is such a return, so it brings in the other task's stack.
 */

#include <glib.h>
#include "calls.h"

/* The distance between the vectors for synchronous exceptions */
#define VECTOR_GROUP_SIZE 0x200
/* How many records before a gap to search for the same point of the loop */
#define MAX_ROUND 4096

/*
 * For each return address, a stack of open calls. A value is a record's index
 * plus 1, or 0 for none.
 */
typedef struct OpenCalls {
    GHashTable *latest;         /* by return address: the latest call */
    uint32_t *earlier;          /* by index: the call below it on that stack */
} OpenCalls;

static void open_call(OpenCalls *open, uint64_t return_address, uint32_t index)
{
    gpointer key = GSIZE_TO_POINTER(return_address);

    open->earlier[index] = GPOINTER_TO_UINT(g_hash_table_lookup(open->latest,
                                                                key));
    g_hash_table_insert(open->latest, key, GUINT_TO_POINTER(index + 1));
}

/* Close the latest call with @return_address. Returns its index or NO_FRAME. */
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

/*
 * For an @eret that matches no return address, because the handler stepped over
 * the instruction or went to a fix-up. Returns the innermost open exception if
 * that came from the EL to which @eret goes, or else NO_FRAME.
 */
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

/*
 * Whether @eret goes to a lower EL's vector. That is how firmware or a
 * hypervisor passes an exception on, so the exception stays open.
 */
static bool hands_exception_down(const HistoryRecord *eret)
{
    return history_target_el(eret) && eret->target % VECTOR_GROUP_SIZE == 0 &&
           history_target_el(eret) < history_source_el(eret);
}

/* Whether the next record, which must exist, is a fault at @record's target */
static bool faults_at_target(const HistoryRecord *record)
{
    return history_has_syndrome(history_kind(&record[1])) &&
           record[1].source == record->target;
}

/*
 * After a gap, the loop goes on from another point of its round. Find that
 * point in the last round before the gap, and return the frame there.
 */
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

/* The frame after record @index, given @frames for all earlier records */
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
            /* A vector that faults on itself opens no further frame. */
            return frame;
        }
        /* Bit 0 keeps an exception's return address apart from a call's. */
        open_call(open, record->source | 1, index);
        return index;
    case HISTORY_RETURN:
        closed = close_call(open, record->target);
        if (closed != NO_FRAME) {
            return calls_frame_before(frames, closed);
        }
        /*
         * No call matches. After a wild return, keep the stack for the report.
         * Otherwise this is a new task, or the call is older than the history.
         */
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
