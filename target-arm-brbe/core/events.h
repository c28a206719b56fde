/*
 * The events that the core keeps totals of
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_EVENTS_H
#define TARGET_ARM_BRBE_CORE_EVENTS_H

#include "cpu.h"
#include "../isa/details.h"

/* An index into ProfileCore.total. The units' own events come last. */
typedef enum ProfileEvent {
    EVENT_NEVER,
    EVENT_INSN,
    /* generated code counts from here to SME_DATA */
    EVENT_BRANCH,
    EVENT_BRANCH_TAKEN,
    EVENT_BRANCH_DIRECT,
    EVENT_BRANCH_RETURN,
    EVENT_BRANCH_MISS,
    EVENT_BRANCH_RECORDED,      /* a branch or exception that a unit recorded */
    EVENT_LOAD,
    EVENT_STORE,
    EVENT_ACCESS,
    EVENT_LOAD_AND_STORE,
    EVENT_SVE,
    EVENT_SME,
    EVENT_SME_DATA,
    EVENT_EXCEPTION,
    EVENT_EXCEPTION_RETURN,
    EVENT_CYCLE,                /* an instruction or a stall */
    EVENT_STALL,
    /* Only the events above have a bit in a mask such as profile_count()'s. */
    EVENT_DETAIL,               /* plus an InsnDetail */
    EVENT_LAST_DETAIL = EVENT_DETAIL + DETAIL_COUNT - 1,
    /* Each exception also counts as one of the following (Table D14-1). */
    EVENT_HVC,
    EVENT_SMC,
    EVENT_LOCAL_SVC,
    EVENT_LOCAL_INSN_ABORT,
    EVENT_LOCAL_DATA_ABORT,
    EVENT_LOCAL_IRQ,
    EVENT_LOCAL_FIQ,
    EVENT_LOCAL_OTHER,
    EVENT_TRAPPED_INSN_ABORT,
    EVENT_TRAPPED_DATA_ABORT,
    EVENT_TRAPPED_IRQ,
    EVENT_TRAPPED_FIQ,
    EVENT_TRAPPED_OTHER,
    EVENT_OF_UNITS,
    EVENT_COUNT = EVENT_OF_UNITS + PROFILE_UNIT_EVENTS,
    EVENT_NOT_IMPLEMENTED = EVENT_COUNT,
} ProfileEvent;

/* Event @number of the unit whose range in units.h has @PREFIX */
#define UNIT_EVENT(PREFIX, number) \
    ((ProfileEvent)(EVENT_OF_UNITS + PREFIX##_FIRST_EVENT + (number)))

/* @event on a CPU that implements it, and otherwise EVENT_NOT_IMPLEMENTED */
static inline ProfileEvent event_if(bool is_implemented, ProfileEvent event)
{
    return is_implemented ? event : EVENT_NOT_IMPLEMENTED;
}

#endif
