/*
 * The benchmark's own workloads that need Linux
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef BENCH_LINUX_JOBS_H
#define BENCH_LINUX_JOBS_H

#include <stdbool.h>

/*
 * Each workload returns whether it succeeded. The process then exits, so no
 * workload frees what it holds.
 */

/* kernel-jobs.c */
bool run_syscalls(void);
bool run_fork(void);
bool run_pipe(void);
bool run_files(void);
bool run_faults(void);
bool run_cow(void);
bool run_unix(void);
bool run_tcp(void);
bool run_signals(void);

/* kvm-jobs.c. The kernel must have started at EL2. */
bool run_kvm_hvc(void);
bool run_kvm_mmio(void);

/* numeric-jobs.c */
bool run_nbody(void);
bool run_sve_matrix(void);
bool run_sve_bytes(void);

#endif
