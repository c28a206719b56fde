/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The branch record buffer and the PMU as the architecture describes them,
 * driven by a trace of instructions and exceptions. It shares nothing with the
 * emulator, and learns nothing from the emulator's BRBE or PMU registers. It
 * aborts if the PMU's interrupt comes an instruction early or late.
 */
#ifndef ORACLE_MODEL_H
#define ORACLE_MODEL_H

#include <stdbool.h>
#include <stdio.h>
#include "counters.h"
#include "decode.h"
#include "layout.h"
#include "trace-model.h"

typedef struct Record {
    uint64_t info, source, target;
    bool unread;
} Record;

typedef struct Model {
    /* Set these, then call model_reset(). */
    Cpu cpu;                /* el2 and el3 */
    bool v1p1;
    unsigned size;
    FILE *log;              /* gets the value of every read */
    FILE *transfers;        /* may be NULL */
    TraceModel trace;       /* unused if its file is NULL */

    Tally tally;
    uint64_t overflows_before;  /* tally.overflows before this step */

    uint64_t insns;
    Counters counters;
    uint64_t spsr[4], vbar[4];
    bool in_exclusive_pair, exclusive_failed[4];
    uint64_t brbcr[3], brbfcr;
    uint64_t cycles;        /* since the newest record */
    bool cycles_known;
    Record injection;
    Record records[DUMP_RECORDS];   /* newest first */
} Model;

/* Puts a zeroed model, with the first fields set, in the CPU's reset state. */
void model_reset(Model *m);

/* Applies an instruction that has completed, leaving the CPU at @next_pc. */
void model_retire(Model *m, const Execution *execution, uint64_t next_pc);

/* The EL whose vector table holds @vector. */
int model_vector_el(const Model *m, uint64_t vector);

/*
 * Applies an exception that entered @vector. @completed is true if the
 * instruction retired first, which tells an SVC, HVC or SMC from a trapped one.
 */
void model_exception(Model *m, uint64_t return_address, uint64_t vector,
                     uint64_t esr, bool completed);

#endif
