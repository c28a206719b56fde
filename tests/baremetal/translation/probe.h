/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Makes an access, and compares it with a walk of the tables. */
#ifndef PROBE_H
#define PROBE_H

#include "cpu.h"

/* Accesses are aligned to this: room for a routine and a word beside it. */
#define CELL_SIZE 32

typedef enum Verdict {
    REACHED, FAULTED,
    NOT_TRIED,                  /* since it would leave the arena */
    DIFFERS, VERDICTS
} Verdict;

/* The log says how an access differs. */
Verdict probe(const Cpu *cpu, Access access);

/* A load whose result nobody looks at, as while the tables are changing */
void probe_blindly(Access access);

#endif
