/*
 * The branch history's TB flag, and the state that generated code uses
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_HISTORY_LAYOUT_H
#define TARGET_ARM_BRBE_HISTORY_LAYOUT_H

#define HISTORY_FLAGS 1
/* Store a record for each taken branch. */
#define HISTORY_TB_RECORD (1 << HISTORY_FIRST_FLAG)

typedef struct HistoryHot {
    /*
     * Where the next record goes. Generated code does not test this pointer:
     * the plan's limit stops the clock before the segment can overflow.
     */
    struct HistoryRecord *next;
} HistoryHot;

#endif
