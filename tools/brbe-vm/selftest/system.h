/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the kernel offers, and the cases' use of CPUs and tasks. */
#ifndef SELFTEST_SYSTEM_H
#define SELFTEST_SYSTEM_H

#include <sys/types.h>

#include "maze.h"

/* The number in the first file that matches, or -1 */
long read_number(const char *pattern);

/* These skip the case unless the kernel drives that. */
void need_pmu(void);
void need_brbe(void);
void need_spe(void);
void need_two_cpus(void);

bool has_brbe(void);
bool has_spe(void);
unsigned brbe_capacity(void);
unsigned spe_type(void);

void move_to_cpu(int cpu);

/* A task that runs @maze on our CPUs for as long as we live */
pid_t start_rival(const Maze *maze);

#endif
