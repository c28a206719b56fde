/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Draws TLBIs that are enough by the architecture, and no more than enough. */
#ifndef MAINTAIN_H
#define MAINTAIN_H

#include "cpu.h"

#define MAX_STALE 4096

/* An entry that a TLB may hold, and that is no longer in the tables */
typedef struct Stale {
    uint64_t first;
    int level;
} Stale;

/* What one change to one tree has made stale */
typedef struct Change {
    Cpu *cpu;                   /* a CPU in the tree's world */
    const Tree *tree;
    unsigned spaces;            /* a bit for each space that uses the tree */
    bool has_tables, has_global, has_non_global;
    /* The whole of a space, whose ASID is to stand for new tables */
    bool is_whole_space;
    Stale stale[MAX_STALE];
    unsigned count;
} Change;

/* For CPU 0: runs TLBIs, after which no CPU may use the stale entries. */
void maintain(const Change *change);

/* How many of the 128 pairs of SCALE and NUM have been used */
unsigned range_sizes_used(void);

#endif
