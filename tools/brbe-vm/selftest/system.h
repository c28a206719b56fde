/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the kernel offers, and the cases' use of CPUs and tasks. */
#ifndef SELFTEST_SYSTEM_H
#define SELFTEST_SYSTEM_H

#include <sys/types.h>

#include "maze.h"

#define PMUS "/sys/bus/event_source/devices/"
#define TRACE_PMU PMUS "cs_etm/"
#define SPE_PMU PMUS "arm_spe_0/"

/* Returns the number in the first file that the glob @pattern finds, or -1. */
long read_number(const char *pattern);

/* Returns a file's first line, valid until the next call; NULL if no file. */
const char *read_line(const char *path);

void write_number(const char *path, long number);

/* Whether the list in a file, such as "0,2-3", holds @cpu */
bool lists_cpu(const char *path, int cpu);

/* Returns the path of @name in @cpu's PMU, valid until the next call. */
const char *pmu_path(int cpu, const char *name);

/* Returns the number in the sysfs file @name of @cpu's PMU, or -1. */
long pmu_attribute(int cpu, const char *name);

/* Returns the first CPU with BRBE, or without if !@with_brbe; -1 if none. */
int brbe_cpu(bool with_brbe);

/* Returns the CPU for a case that needs one: the first with BRBE, or 0. */
int home_cpu(void);

/*
 * Pins the task to home_cpu() if only some CPUs have BRBE, since an event
 * belongs to one of the two PMUs.
 */
void stay_with_one_pmu(void);

/*
 * Each skips the running case unless the machine and kernel have what it names.
 */
void need_pmu(void);
void need_brbe(void);
void need_spe(void);
void need_trace(void);
void need_two_cpus(void);
void need_like_cpus(void);
void need_mixed_cpus(void);

/*
 * What sysfs says of the drivers. The answers on BRBE and the PMU are for the
 * present CPU. A capacity is in records, and a type is for perf_event_attr.
 */
bool has_brbe(void);
bool has_spe(void);
bool has_trace(void);
bool spe_has_extended_filter(void);
bool spe_has_source_filter(void);
unsigned brbe_capacity(void);
unsigned pmu_type(void);
unsigned spe_type(void);

/* Returns the bits of SPE's event filter. Skips the case if sysfs is silent. */
uint64_t spe_filterable_events(void);

/* Whether the kernel is a VHE host. Skips the case if its log does not tell. */
bool kernel_is_at_el2(void);

/* Whether memory-model=on. If not, each instruction is exactly one cycle. */
bool cpu_stalls(void);

/* Returns the most cycles that this many of a maze's instructions may take. */
uint64_t most_cycles(uint64_t instructions);

/* The virtual count, which for a host is the physical one too */
uint64_t timer_count(void);

/* Pins the calling task, and its future children, to @cpu. */
void move_to_cpu(int cpu);

/* Forks a task that runs @maze on the caller's CPUs until the caller exits. */
pid_t start_rival(const Maze *maze);

#endif
