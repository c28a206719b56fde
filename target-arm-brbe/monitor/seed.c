/*
 * The QMP command x-profile-seed
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qapi/error.h"
#include "qapi/qapi-commands-brbe.h"
#include "exec/replay-core.h"
#include "cpus.h"
#include "../core/random.h"

/* Mix in the CPU's index, so that each CPU makes different choices. */
static void seed_cpu(CPUState *cs, run_on_cpu_data data)
{
    const uint64_t *seed = data.host_ptr;

    profile_seed(cpu_env(cs), random_peek(random_peek(*seed) + cs->cpu_index));
}

void qmp_x_profile_seed(uint64_t seed, Error **errp)
{
    g_autoptr(GPtrArray) cpus = monitor_cpus(false, 0, errp);

    if (replay_mode != REPLAY_MODE_NONE) {
        error_setg(errp, "A new seed cannot be recorded or replayed");
        return;
    }
    for (guint i = 0; i < cpus->len; i++) {
        CPUState *cs = cpus->pdata[i];

        if (profile_enabled(cpu_env(cs))) {
            run_on_cpu(cs, seed_cpu, RUN_ON_CPU_HOST_PTR(&seed));
        }
    }
}
