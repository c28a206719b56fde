/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The routines of loops.S. */
#ifndef LOOPS_H
#define LOOPS_H

#include "runtime.h"

/* Sets PMCR, runs rounds of "ldr; subs; b.ne", and clears PMCR.E. */
void counted_loads(uint64_t pmcr, uint64_t rounds);
/* Rounds of "subs; b.ne", and a return. */
void spin(uint64_t rounds);
/* Like spin(), with 510 NOPs in each round. */
void spin_fast(uint64_t rounds);
/* Rounds of 6 instructions until flag[0] is set; stores how many in flag[1]. */
void spin_until(uint64_t flag[2]);
/* Rounds of 8 instructions, with a load and a store on each page. */
void touch_pages(void *first, uint64_t pages);

/* Each takes its branch's outcome or target from the next bit of @pattern. */
void branch_on_bits(uint64_t pattern, uint64_t rounds);
void jump_on_bits(uint64_t pattern, uint64_t rounds);

void call_twice(uint64_t unused, uint64_t rounds);
void return_astray(uint64_t unused, uint64_t rounds);

#endif
