/*
 * The monitor's way to the CPUs
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MONITOR_CPUS_H
#define TARGET_ARM_BRBE_MONITOR_CPUS_H

#include "../core/profile.h"

/* All Arm CPUs, or the one that was asked for. NULL if that is not there. */
GPtrArray *monitor_cpus(bool has_cpu_index, int64_t cpu_index, Error **errp);

/* Calls @look with the CPU between two instructions. */
void monitor_look_at(CPUState *cs, run_on_cpu_func look, void *data);

#endif
