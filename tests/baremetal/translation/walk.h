/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What an access must do, by a plain walk of the tables. */
#ifndef WALK_H
#define WALK_H

#include "cpu.h"

/* A fault is its status code in ESR_ELx, with this bit for stage 2. */
#define FAULT_AT_STAGE2 0x100
#define NO_FAULT        0xfff

typedef struct Walk {
    unsigned fault;
    uint64_t physical;
    /* Of each stage that found a leaf: its input and that leaf */
    uint64_t inputs[2];
    Entry leaves[2];
    unsigned stages;
} Walk;

/* Returns the fault or the physical address that @access should get on @cpu. */
Walk walk(const Cpu *cpu, Access access);

/* Whether each leaf says that it was accessed, and after a store, dirtied */
bool walk_left_its_marks(const Walk *walk, Access access);

#endif
