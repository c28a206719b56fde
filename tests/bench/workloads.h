/*
 * The benchmark's own workloads, for Linux and for bare metal
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef BENCH_WORKLOADS_H
#define BENCH_WORKLOADS_H

#include <stdbool.h>

/* Each workload returns whether it computed the right answer. */
bool run_sort(void);
bool run_recursion(void);
bool run_loop(void);

#endif
