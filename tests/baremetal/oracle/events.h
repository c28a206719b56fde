/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The events of an instruction and of an exception, by Arm's chapter D14. */
#ifndef ORACLE_EVENTS_H
#define ORACLE_EVENTS_H

#include "counters.h"
#include "decode.h"

/*
 * Counts a retired instruction's events on the counters in the mask @active.
 * The caller counts the events of a branch.
 */
void count_instruction(Counters *c, const Cpu *cpu, uint64_t active,
                       const Execution *execution);

/*
 * Returns the one EXC_ event, besides EXC_TAKEN, that an exception from the
 * CPU's present EL to @to_el counts.
 */
Event exception_event(const Cpu *cpu, int to_el, RecordType type, uint64_t esr);

#endif
