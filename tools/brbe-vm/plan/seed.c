/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plan/seed.h"

#include "base/util.h"

#define BOOT_SEEDS 1000
#define RUN_SEEDS 1000000

Seed seed_choose(const Options *options, const Cpu *cpu, const Kernel *kernel)
{
    bool qemu_has_its_own = any_matches(options->qemu_args, "^--?seed$");
    uint64_t boot;

    if (options->has_seed && qemu_has_its_own) {
        fail("--seed cannot go with a -seed in --qemu-opts");
    }
    if (options->has_seed) {
        return (Seed) { true, options->seed };
    }
    /* A kernel keeps its boot, unless this run boots anyway. */
    boot = options->cold_boot || options->selftest || cpu->needs_fresh_boot ?
           g_random_int() : g_str_hash(kernel->identity);
    return (Seed) {
        .in_use = !qemu_has_its_own &&
                  (options->strict || cpu->makes_random_choices),
        .value = (uint64_t)g_random_int_range(0, RUN_SEEDS) * BOOT_SEEDS +
                 boot % BOOT_SEEDS,
    };
}

unsigned seed_for_boot(Seed seed)
{
    return seed.value % BOOT_SEEDS;
}
