/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Assembles a driver. Each unit queues its actions in a lane of its own. An
 * action says which barriers it needs if they are owed, and which it leaves
 * owed. The lanes are merged at random, with an ISB only where one is needed.
 *
 * x0 to x2 are scratch, x19 points to the observations, x20 is where an
 * exception goes on, x21 says which exception came, and x22 holds the link.
 */
#ifndef RIGHT_DRIVERS_PROGRAM_H
#define RIGHT_DRIVERS_PROGRAM_H

#include "barriers.h"
#include "choices.h"

/* The word for one instruction, so that the assembler knows the encodings */
#define INSN(text) ({                                                       \
    const uint32_t *word_;                                                  \
    asm(".pushsection .rodata; .balign 4; 1: " text "; .popsection;"        \
        "adr %0, 1b" : "=r"(word_));                                        \
    *word_;                                                                 \
})
#define MRS(reg) INSN("mrs x0, " STRINGIFY(reg))
#define MSR(reg) INSN("msr " STRINGIFY(reg) ", x0")

#define CODE_PAGES  32
#define CODE        ((uint64_t)WINDOW(0))
#define CODE_END    (CODE + CODE_PAGES * PAGE_SIZE)

typedef enum { LANE_PMU, LANE_BRBE, LANE_SPE, LANES } Lane;

/* An expected value: masked, it lies from @least to @most, which may wrap. */
typedef struct Expected {
    const char *name;
    uint64_t mask, least, most;
    bool repeats;       /* all 64 bits must be the same on every machine */
} Expected;

static inline Expected exactly(const char *name, uint64_t mask, uint64_t value)
{
    return (Expected) { name, mask, value, value, false };
}

static inline Expected between(const char *name, uint64_t least, uint64_t most)
{
    return (Expected) { name, UINT64_MAX, least, most, false };
}

/* Starts a driver without the barriers @omitted. A right one omits none. */
void program_begin(Barriers omitted);
bool program_is_right(void);
/* Prints the driver as .inst lines. */
void program_list(void);
/* Ends the driver, and runs it at the highest level. */
void program_run(void);

/*
 * Each queue function adds an action to @lane. An ISB goes before the action if
 * any of @needs is owed, and @leaves are owed after it.
 */
void queue(Lane lane, uint32_t insn, Barriers needs, Barriers leaves);
void queue_write(Lane lane, uint32_t msr, uint64_t value, Barriers needs,
                 Barriers leaves);
/* @insn leaves a value in x0. Returns where the driver will store the value. */
const uint64_t *queue_read(Lane lane, uint32_t insn, Expected expected,
                           Barriers needs, Barriers leaves);
/* Queues the barrier @insn, or a NOP if the driver leaves out @kind. */
void queue_barrier(Lane lane, uint32_t insn, Barriers kind, Barriers needs,
                   Barriers leaves);
/* Emits every queued action, interleaving the lanes at random. */
void merge_lanes(void);

/* These bypass the lanes. here() is the address of the next instruction. */
uint64_t here(void);
void emit(uint32_t insn);
void emit_move(unsigned reg, uint64_t value);
void emit_write(uint32_t msr, uint64_t value);
/* Emits a store of x@reg, to be judged later. Returns where the value goes. */
const uint64_t *emit_observe(unsigned reg, Expected expected);
/* Makes the ADR, TBZ, TBNZ or B.cond at @address point to here(). */
void aim_here(uint64_t address);
/* Emits an ISB if any of @needs is owed, and not left out. */
void emit_needed_isb(Barriers needs);
void owe(Barriers barriers);
/* Call after emitting a context synchronisation event: nothing is owed now. */
void note_synchronisation(void);

/* After the run. Each prints what is wrong, and counts it in wrong_results. */
void judge(uint64_t value, Expected expected);
void judge_observations(void);
extern unsigned wrong_results;
/* A hash of every result that has to be the same on every machine */
extern uint64_t digest;
void add_to_digest(uint64_t value);

#endif
