/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The routines of loops.S. */
#ifndef LOOPS_H
#define LOOPS_H

#include "runtime.h"

/* Sets PMCR, runs rounds of "ldr; subs; b.ne", and clears PMCR.E. */
void counted_loads(uint64_t pmcr, uint64_t rounds);
/* Rounds of "subs; b.ne", and a return. */
void spin(uint64_t rounds);
/* The same, with 510 NOPs in each round. */
void spin_fast(uint64_t rounds);
/* Rounds of 6 instructions until *flag is set; stores their number after it. */
void spin_until(uint64_t flag[2]);
/* Rounds of 8 instructions, with a load and a store on each page. */
void touch_pages(void *first, uint64_t pages);

/* These consume a bit of "pattern" in each round. */
void branch_on_bits(uint64_t pattern, uint64_t rounds);
void jump_on_bits(uint64_t pattern, uint64_t rounds);

void call_twice(uint64_t unused, uint64_t rounds);
void return_astray(uint64_t unused, uint64_t rounds);

#endif
