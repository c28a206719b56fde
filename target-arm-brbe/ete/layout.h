/*
 * The trace unit's TB flags and events, and the state that generated code uses
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_ETE_LAYOUT_H
#define TARGET_ARM_BRBE_ETE_LAYOUT_H

#define ETE_FLAGS 2
/* TRCPRGCTLR.EN is 1, so each ISB and TSB CSYNC calls a helper. */
#define ETE_TB_ENABLED (1 << ETE_FIRST_FLAG)
/* Trace is allowed, so each branch appends to the log. */
#define ETE_TB_LOG (2 << ETE_FIRST_FLAG)

/* What the PMU can count of the trace unit's and the trace buffer's work */
typedef enum ETEEvent {
    ETE_BUFFER_WRAPS,
    ETE_BUFFER_TRIGGERS,
    ETE_EXTERNAL_OUTPUT,        /* the first of four */
    ETE_EVENTS = ETE_EXTERNAL_OUTPUT + 4,
} ETEEvent;

typedef struct ETEHot {
    /*
     * Where the next branch goes. Generated code does not test this pointer:
     * the plan's limit stops the clock before the log can overflow.
     */
    struct ETEBranch *next;
} ETEHot;

#endif
