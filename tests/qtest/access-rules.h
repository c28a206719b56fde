/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What an access does, by the architecture's rules. */
#ifndef BRBE_QTEST_ACCESS_RULES_H
#define BRBE_QTEST_ACCESS_RULES_H

#include "registers.h"
#include "stub.h"

/* The registers that decide it. */
typedef struct Controls {
    uint64_t scr, mdcr3;
    uint64_t hcr, mdcr2, hdfgrtr, hdfgwtr, hfgitr;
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
    int el;                 /* that takes the exception */
    const Register *reg;    /* that is reached, or whose VNCR slot is */
} Outcome;

Outcome access_outcome(const Access *access);
Outcome undefined_outcome(const Access *access);

/* The syndrome for a trap of @insn. */
uint32_t trap_syndrome(uint32_t insn);

/* PMBIDR_EL1.P, or -1 where the owner's encoding is reserved. */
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
