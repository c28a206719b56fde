/*
 * The harness that maps a program, runs it, and digests what it does
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef RANDOM_CODE_HARNESS_H
#define RANDOM_CODE_HARNESS_H

#include "generate.h"

/* space.c */
/* Moves the harness to translation tables that suit every random_tcr(). */
void space_init(void);
/* Maps the window afresh, with the program and new data. Returns the pool. */
const uint64_t *space_load(void);
/* Gives the same instructions new operands. */
void space_refill_pool(void);
/* The position in the code of @address, or -1 if the address is elsewhere */
int space_position(uint64_t address);
/* Replaces an instruction in both variants of the code. */
void space_patch(unsigned position, uint32_t word);
/* Lets the code at @address execute again. */
void space_allow_execution(uint64_t address);
/* Passes the data and the stack to record(). */
void space_record(void);

/* run.c */
/* Prints all that is digested, and the program. */
extern bool verbose;
/* Mixes @count doublewords into the digest. */
void record(const char *name, const uint64_t *values, unsigned count);
/* Generates the program of @seed, runs it, and prints a line of digests. */
void run_seed(uint64_t seed);
/* Prints how often each thing happened, over all seeds. */
void print_totals(void);

/* A program's registers. enter.S knows the offsets. */
typedef struct Registers {
    uint64_t x[31], sp, pc, pstate;
} Registers;

/* Called by enter.S at each exception. Returns whether the round goes on. */
bool on_exception(Registers *registers);

/* enter.S */
extern const char program_vectors[];
/* Runs on @registers until on_exception() returns false. */
void enter_program(Registers *registers);
/* Z0 to Z31, P0 to P15 and FFR, packed, at the current vector length */
void load_vectors(const uint64_t *from);
void store_vectors(uint64_t *to);

/* profiling.c */
/* Starts the units that -append names: "record", "overflow" and "spe". */
void profiling_start(void);
/* Sets the counters to overflow soon, and gives SPE an empty buffer. */
void profiling_rearm(void);
/* Bails out if a unit that was started has done nothing. */
void profiling_check(void);

#endif
