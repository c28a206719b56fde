/*
 * The call stack at each record of a history. The launcher builds calls.c too.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_HISTORY_CALLS_H
#define TARGET_ARM_BRBE_HISTORY_CALLS_H

#include <stddef.h>
#include "record.h"

#define NO_FRAME UINT32_MAX
#define MAX_CALL_DEPTH 1024

/*
 * Returns an array with a frame for each of the @count records. A frame is the
 * index of the innermost call or exception that is open after the record, or
 * NO_FRAME. The caller frees the array.
 */
uint32_t *calls_find_frames(const HistoryRecord *records, size_t count);

/*
 * The frame in which record @index was made. If @index is itself a frame, the
 * result is the frame of its caller.
 */
static inline uint32_t calls_frame_before(const uint32_t *frames, size_t index)
{
    return index ? frames[index - 1] : NO_FRAME;
}

/*
 * How many frames are open, from @frame outwards. The count stops at
 * MAX_CALL_DEPTH, since a loop of exceptions nests without end.
 */
unsigned calls_depth(const uint32_t *frames, uint32_t frame);

#endif
