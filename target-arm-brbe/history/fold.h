/*
 * A history as lines to read, with loops folded. The launcher builds this too.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_HISTORY_FOLD_H
#define TARGET_ARM_BRBE_HISTORY_FOLD_H

#include <glib.h>
#include "record.h"

typedef struct HistoryLine {
    uint32_t record;            /* for a loop's heading, its first line's */
    uint32_t times;             /* 0, unless it is a loop's heading */
    uint16_t loops;             /* how many it is within */
    uint16_t depth;             /* of calls, from the shallowest line's */
} HistoryLine;

/*
 * The last @wanted lines for the first @count records, oldest first, and the
 * headings of their loops. A loop shows its last round. @frames is from
 * calls_find_frames().
 */
GArray *history_lines(const HistoryRecord *records, const uint32_t *frames,
                      size_t count, size_t wanted, bool fold);

/* What goes before a line's text. The caller frees it. */
char *history_indentation(unsigned loops, unsigned depth);

#endif
