/*
 * x-profile-seed
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qapi/error.h"
#include "qapi/qapi-commands-brbe.h"
#include "exec/replay-core.h"
#include "../core/random.h"

static void seed_cpu(CPUState *cs, run_on_cpu_data data)
{
    const uint64_t *seed = data.host_ptr;

    profile_seed(cpu_env(cs), random_peek(random_peek(*seed) + cs->cpu_index));
}

void qmp_x_profile_seed(uint64_t seed, Error **errp)
{
    CPUState *cs;

    if (replay_mode != REPLAY_MODE_NONE) {
        error_setg(errp, "A new seed cannot be recorded or replayed");
        return;
    }
    CPU_FOREACH(cs) {
        if (object_dynamic_cast(OBJECT(cs), TYPE_ARM_CPU) &&
            profile_enabled(cpu_env(cs))) {
            run_on_cpu(cs, seed_cpu, RUN_ON_CPU_HOST_PTR(&seed));
        }
    }
}
