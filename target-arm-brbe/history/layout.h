/*
 * The branch history's TB flag, and the state that generated code uses
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_HISTORY_LAYOUT_H
#define TARGET_ARM_BRBE_HISTORY_LAYOUT_H

#define HISTORY_FLAGS 1
#define HISTORY_TB_RECORD (1 << HISTORY_FIRST_FLAG)

typedef struct HistoryHot {
    /* The plan stops the clock before this can leave its segment. */
    struct HistoryRecord *next;
} HistoryHot;

#endif
