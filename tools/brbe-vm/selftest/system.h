/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the kernel offers, and the cases' use of CPUs and tasks. */
#ifndef SELFTEST_SYSTEM_H
#define SELFTEST_SYSTEM_H

#include <sys/types.h>

#include "maze.h"

/* The number in the first file that matches, or -1 */
long read_number(const char *pattern);

/* The number in that file of @cpu's PMU, or -1 */
long pmu_attribute(int cpu, const char *name);

/* The first that has BRBE, or that lacks it; or -1 */
int brbe_cpu(bool with_brbe);

/* Where a case that needs a single CPU runs */
int home_cpu(void);

/* An event belongs to one PMU, so where there are two, a case stays at home. */
void stay_with_one_pmu(void);

/* These skip the case unless the kernel drives that. */
void need_pmu(void);
void need_brbe(void);
void need_spe(void);
void need_two_cpus(void);
void need_like_cpus(void);
void need_mixed_cpus(void);

/* Of the CPU that we are on */
bool has_brbe(void);
bool has_spe(void);
bool spe_has_extended_filter(void);
bool spe_has_source_filter(void);
unsigned brbe_capacity(void);
unsigned pmu_type(void);
unsigned spe_type(void);

/* With memory-model=on; otherwise each instruction is just one cycle */
bool cpu_stalls(void);
uint64_t most_cycles(uint64_t instructions);

void move_to_cpu(int cpu);

/* A task that runs @maze on our CPUs for as long as we live */
pid_t start_rival(const Maze *maze);

#endif
