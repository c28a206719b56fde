/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The branch record buffer as the architecture describes it, driven by a trace
 * of instructions and exceptions. It shares nothing with the emulator, and
 * learns nothing from the emulator's BRBE registers.
 */
#ifndef ORACLE_MODEL_H
#define ORACLE_MODEL_H

#include <stdbool.h>
#include <stdio.h>
#include "decode.h"
#include "layout.h"

typedef struct Record {
    uint64_t info, source, target;
    bool unread;
} Record;

typedef struct Model {
    /* Set these, then call model_reset(). */
    bool el2, el3, v1p1;
    unsigned size;
    FILE *log;              /* gets the value of every read */

    uint64_t records_read;  /* counting each one once */

    int el;
    uint64_t scr, hcr, mdcr3, spsr, vbar[4];
    uint64_t brbcr[3], brbfcr;
    uint64_t hpmn, overflows, pmcr, counters_enabled;
    uint32_t instructions;  /* event counter 0 */
    uint64_t cycles;        /* since the newest record */
    bool cycles_known;
    Record injection;
    Record records[DUMP_RECORDS];   /* newest first */
} Model;

void model_reset(Model *m);

/* @insn completed, with @operand in its Rt, and execution is at @next_pc. */
void model_retire(Model *m, const Insn *insn, uint64_t operand,
                  uint64_t next_pc);

/* The EL whose vector table holds @vector. */
int model_vector_el(const Model *m, uint64_t vector);

/* @completed tells a call from an instruction that was trapped. */
void model_exception(Model *m, uint64_t return_address, uint64_t vector,
                     uint64_t esr, bool completed);

#endif
