/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a trace says has happened, in a form that is easy to compare */
#ifndef LIB_TRACE_ELEMENT_H
#define LIB_TRACE_ELEMENT_H

#include <stdint.h>

typedef enum TraceKind {
    TRACE_RANGE,                /* instructions that ran in a straight line */
    TRACE_EXCEPTION,
    TRACE_END,                  /* of a session, in a model's list */
} TraceKind;

#define NO_CYCLE_COUNT      UINT32_MAX
#define UNKNOWN_CYCLE_COUNT 0

typedef struct TraceElement {
    /* A range's end is exclusive. An exception has its return address there. */
    uint64_t start, end;
    uint32_t context_id, vmid;  /* 0 unless they are traced */
    uint32_t cycles;            /* the cycle count that follows the element */
    uint8_t kind;
    /* An exception's type. For a range, 0 if its branch was not taken. */
    uint8_t detail;
    uint8_t el:2, is_secure:1, is_aarch32:1, is_t32:1;
    uint8_t follows_gap;
} TraceElement;

#endif
