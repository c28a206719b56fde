/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A random loop to profile, with every instruction that it will run */
#ifndef RIGHT_DRIVERS_WORKLOAD_H
#define RIGHT_DRIVERS_WORKLOAD_H

#include "program.h"
#include "trace/step.h"

#define MAX_BODY    128
#define MAX_TRACE   2048

/* Besides the flags of trace/step.h: a write to PMSWINC */
#define INCREMENTS  0x100000

typedef struct Executed {
    uint32_t does;
    uint16_t word, target;      /* places in the workload's code */
} Executed;

typedef struct Workload {
    uint32_t code[MAX_BODY];
    unsigned words;
    Executed trace[MAX_TRACE];
    unsigned length;
    uint64_t address;           /* once it has been emitted */
} Workload;

/* Draws a loop into @w. It writes PMSWINC only if @may_increment. */
void workload_draw(Workload *w, bool may_increment);
/* How many of the first @length instructions run have the flag @does */
unsigned workload_count(const Workload *w, uint32_t does, unsigned length);
/* Emits code that sets x23 to the loop's data, and x24 to PMSWINC's value. */
void workload_emit_operands(uint64_t incremented);
void workload_emit(Workload *w);

#endif
