/*
 * How the monitor's commands choose CPUs and read their state
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MONITOR_CPUS_H
#define TARGET_ARM_BRBE_MONITOR_CPUS_H

#include "../core/profile.h"

/*
 * The CPUState of each Arm CPU, or with @has_cpu_index of just that CPU.
 * Returns NULL and sets @errp if there is no such CPU. The caller frees the
 * array.
 */
GPtrArray *monitor_cpus(bool has_cpu_index, int64_t cpu_index, Error **errp);

/*
 * Call @look with @data as its host_ptr, while @cs is between two instructions,
 * and wait for it to return. The caller holds the BQL.
 */
void monitor_look_at(CPUState *cs, run_on_cpu_func look, void *data);

#endif
