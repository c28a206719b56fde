/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The events of an instruction and of an exception, by Arm's chapter D14. */
#ifndef ORACLE_EVENTS_H
#define ORACLE_EVENTS_H

#include "counters.h"
#include "decode.h"

/* All but the events of a branch, for the counters in @active */
void count_instruction(Counters *c, const Cpu *cpu, uint64_t active,
                       const Execution *execution);

/* The one EXC_ event, besides EXC_TAKEN, for an exception from the CPU's EL */
Event exception_event(const Cpu *cpu, int to_el, RecordType type, uint64_t esr);

#endif
