/*
 * A history as lines of text, with loops folded. The launcher uses this too.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_HISTORY_FOLD_H
#define TARGET_ARM_BRBE_HISTORY_FOLD_H

#include <glib.h>
#include "record.h"

/* A line shows one record, or is the heading of a loop. */
typedef struct HistoryLine {
    uint32_t record;            /* an index; a heading has its first line's */
    uint32_t times;             /* a heading's number of rounds, or else 0 */
    uint16_t loops;             /* how many loops the line is within */
    uint16_t depth;             /* of calls, relative to the shallowest line */
} HistoryLine;

/*
 * The last @wanted lines for the first @count records, oldest first, plus the
 * headings of their loops. With @fold, a loop shows only its last round.
 * @frames is from calls_find_frames(). The caller frees the array of
 * HistoryLine.
 */
GArray *history_lines(const HistoryRecord *records, const uint32_t *frames,
                      size_t count, size_t wanted, bool fold);

/* The bars and spaces that go before a line's text. The caller frees them. */
char *history_indentation(unsigned loops, unsigned depth);

#endif
