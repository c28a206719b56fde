/*
 * The part of the branch history that generated code uses
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_HISTORY_HOT_H
#define TARGET_ARM_BRBE_HISTORY_HOT_H

typedef struct HistoryHot {
    /* The plan stops the clock before this can leave its segment. */
    struct HistoryRecord *next;
} HistoryHot;

#endif
