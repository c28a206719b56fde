/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Makes an access, and compares it with a walk of the tables. */
#ifndef PROBE_H
#define PROBE_H

#include "cpu.h"

/* Accesses are aligned to this: room for a routine and a word beside it. */
#define CELL_SIZE 32

typedef enum Verdict {
    REACHED, FAULTED,
    NOT_TRIED,                  /* the access would leave the arena */
    DIFFERS, VERDICTS
} Verdict;

/* Makes @access on @cpu, the calling CPU. For DIFFERS, it logs the reason. */
Verdict probe(const Cpu *cpu, Access access);

/* Loads from @access's address and checks nothing, so the tables may change. */
void probe_blindly(Access access);

#endif
