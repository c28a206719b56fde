/*
 * The call stack at each record of a history. The launcher builds this too.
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
 * For each record, the call or exception that is open after it, or NO_FRAME.
 * The caller frees it.
 */
uint32_t *calls_find_frames(const HistoryRecord *records, size_t count);

/* What is open as record @index is made; for a frame, the one around it */
static inline uint32_t calls_frame_before(const uint32_t *frames, size_t index)
{
    return index ? frames[index - 1] : NO_FRAME;
}

/* At most MAX_CALL_DEPTH, although a loop of exceptions nests without end */
unsigned calls_depth(const uint32_t *frames, uint32_t frame);

#endif
