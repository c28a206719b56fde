/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a register access should do, by the architecture's rules. */
#ifndef BRBE_QTEST_ACCESS_RULES_H
#define BRBE_QTEST_ACCESS_RULES_H

#include "registers.h"
#include "stub.h"

/* The registers that decide whether an access traps. */
typedef struct Controls {
    uint64_t scr, mdcr3;
    uint64_t hcr, mdcr2, hdfgrtr, hdfgwtr, hfgitr;
    uint64_t cpacr, cptr2, cptr3;
} Controls;

typedef struct Access {
    const Board *board;
    const Controls *controls;
    const Feature *feature;
    const Register *reg;
    int el;
    bool write;
} Access;

typedef enum Effect {
    UNDEFINED,
    TRAPS,
    REACHES_REGISTER,
    REACHES_MEMORY,
    IGNORED,                /* the whole register is RES0 */
} Effect;

typedef struct Outcome {
    Effect effect;
    int el;                 /* the EL that takes the exception */
    const Register *reg;    /* the register reached, or its VNCR slot's */
} Outcome;

/* What the access should do, for a register of BRBE, SPE or trace. */
Outcome access_outcome(const Access *access);
/* The outcome if the access is UNDEFINED. */
Outcome undefined_outcome(const Access *access);

/* The syndrome for a trap of @insn. */
uint32_t trap_syndrome(uint32_t insn);

/*
 * The value that PMBIDR_EL1.P or TRBIDR_EL1.P should read as, or -1 if the
 * controls give the buffer's owner a reserved encoding.
 */
int buffer_is_foreign(const Access *access);

/* Whether an exception return can enter @el. */
bool el_is_reachable(const Board *board, const Controls *controls, int el);

/* Controls that trap nothing in the Security state that @scr selects. */
Controls open_controls(uint64_t scr);

/* Queue writes of those controls that the board has. */
void queue_controls(Stub *stub, const Controls *controls);

/* Some of @bits, each one time in four */
uint64_t seldom(GRand *rand, uint64_t bits);

#endif
