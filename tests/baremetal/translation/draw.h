/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Seeded random choices, each from the whole range that is legal. */
#ifndef DRAW_H
#define DRAW_H

#include "cpu.h"
#include "random.h"

extern uint64_t draw_state;

static inline uint64_t below(uint64_t limit)
{
    return next_random(&draw_state) % limit;
}

static inline int between(int lowest, int highest)
{
    return lowest + below(highest - lowest + 1);
}

static inline bool one_in(unsigned n)
{
    return below(n) == 0;
}

/* Below the limit, and as likely as not at one end */
static inline uint64_t edge_or_below(uint64_t limit)
{
    return one_in(2) ? below(limit) : below(2) * (limit - 1);
}

/* Fills in all of the scenario but its tables. */
void draw_scenario(Regime regime);
/* Draws a CPU's own settings, and its first context. */
void draw_cpu(Cpu *cpu);
/* Draws the world and the address spaces that @cpu is to use. */
void draw_context(Cpu *cpu);
/* The DESC_RIGHTS of a leaf */
uint64_t draw_rights(const Format *format);
/* Maps an address with a leaf of any size, unless the address has one. */
void draw_mapping(Tree *tree, uint64_t address);

#endif
