/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * What the trace unit must trace, worked out one instruction at a time from
 * D3, D4.5.9 and D6.3.5 of the architecture
 */
#ifndef ORACLE_TRACE_MODEL_H
#define ORACLE_TRACE_MODEL_H

#include <stdio.h>
#include "../../lib/trace-element.h"
#include "cpu.h"
#include "decode.h"
#include "trace-sessions.h"

typedef struct TraceModel {
    FILE *elements;             /* gets each TraceElement */
    Session session;            /* the registers */
    uint64_t prgctlr, contextidr[3];

    /* As of the last ISB or exception */
    bool is_enabled, is_allowed, shows_vmid;
    TraceElement context;

    /* The block so far: since the last branch or exception */
    uint64_t start, length;
    unsigned addresses, ranges, whole_ranges;
    bool was_started;

    bool has_gap, count_is_known;
    uint64_t cycles;            /* since the last cycle count */
} TraceModel;

/* Each takes @cpu as it is after the instruction or the exception. */
void trace_retire(TraceModel *t, const Cpu *cpu, const Execution *execution,
                  uint64_t next_pc);
void trace_exception(TraceModel *t, const Cpu *cpu, RecordType type,
                     uint64_t return_address);

#endif
