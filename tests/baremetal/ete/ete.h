/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the tests of the trace unit and its buffer share */
#ifndef ETE_ETE_H
#define ETE_ETE_H

#include "runtime.h"

#define BUFFER_PAGES 64
/* A call of calls() makes two atoms' packets and two addresses'. */
#define BYTES_OF_CALL 4
#define INSNS_OF_CALL 4

#define TRB_WRAP        0x400c
#define TRB_TRIG        0x400e
#define TRCEXTOUT(n)    (0x4010 + (n))

/* workloads.S */
extern const char calls[], callee[], watched_load[];

/* aarch32-code.s */
extern const char code[];

extern uint8_t buffer[BUFFER_PAGES * PAGE_SIZE];

/* What the packets in some bytes say */
typedef struct Summary {
    unsigned atoms, targets, callee_targets, gaps, events[4];
    unsigned timestamps;
    uint64_t first_time, last_time;
    unsigned last_exception, last_state;
} Summary;

/* tracer.c */

/*
 * Gives EL1 an empty, enabled buffer, and sets the idle unit up to trace all of
 * EL0 with no option. Resets the controls of all ELs.
 */
void tracer_reset(void);

/* Sets the buffer to @size bytes at @address, with these bits of TRBLIMITR. */
void tracer_set_buffer(const void *address, size_t size, uint64_t mode);

void tracer_start(void);

/* Drains and disables the unit. Returns TRBPTR_EL1 less TRBBASER_EL1. */
size_t tracer_stop(void);

/* Traces @count calls, and returns as tracer_stop() does. */
size_t trace_calls(uint64_t count);

/* Makes resource selector 2 fire for each block of callee. */
void select_callee(void);

/* Has the PMU's counter 0 count @event at every EL, from 0. */
void count_event(unsigned event);

Summary summarise(const uint8_t *bytes, size_t size);

bool bytes_are_equal(const void *a, const void *b, size_t size);

/* Each file's checks */
void test_buffer(void);
void test_resources(void);
void test_context(void);

#endif
