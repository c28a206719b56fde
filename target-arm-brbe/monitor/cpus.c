/*
 * How the monitor's commands choose CPUs and read their state
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qapi/error.h"
#include "exec/replay-core.h"
#include "cpus.h"

GPtrArray *monitor_cpus(bool has_cpu_index, int64_t cpu_index, Error **errp)
{
    GPtrArray *cpus;
    CPUState *cs;

    if (has_cpu_index && (cpu_index != (int)cpu_index ||
                          !qemu_get_cpu((int)cpu_index))) {
        error_setg(errp, "There is no CPU %" PRId64, cpu_index);
        return NULL;
    }
    cpus = g_ptr_array_new();
    CPU_FOREACH(cs) {
        if (object_dynamic_cast(OBJECT(cs), TYPE_ARM_CPU) &&
            (!has_cpu_index || cs->cpu_index == cpu_index)) {
            g_ptr_array_add(cpus, cs);
        }
    }
    return cpus;
}

void monitor_look_at(CPUState *cs, run_on_cpu_func look, void *data)
{
    /* Under record/replay, the monitor holds a lock that stops the vCPUs. */
    if (replay_mode != REPLAY_MODE_NONE) {
        look(cs, RUN_ON_CPU_HOST_PTR(data));
    } else {
        run_on_cpu(cs, look, RUN_ON_CPU_HOST_PTR(data));
    }
}
