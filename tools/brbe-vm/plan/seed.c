/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Chooses a run's seed, and the part of the seed that its boot depends on. */
#include "plan/seed.h"

#include "base/util.h"

/* This many seeds in a row share a boot, and there are this many boots. */
#define SEEDS_PER_BOOT 1000
#define BOOTS 1000

Seed seed_choose(const Options *options, const Cpu *cpu, const Kernel *kernel)
{
    bool qemu_has_its_own = any_matches(options->qemu_args, "^--?seed$");
    Seed seed = {
        .is_given = options->has_seed || options->repeatable,
        .qemu_has_its_own = qemu_has_its_own,
        .has_own_boot = options->selftest || cpu->needs_fresh_boot,
        .value = options->has_seed ? options->seed : 1,
    };
    uint64_t boot;

    if (options->has_seed && qemu_has_its_own) {
        fail("--seed cannot go with a -seed in --qemu-opts");
    }
    seed.in_use = seed.is_given ||
                  (!qemu_has_its_own &&
                   (options->strict || cpu->makes_random_choices));
    if (!seed.is_given) {
        /*
         * Give a kernel the same boot each time, so that its saved state
         * serves, unless this run boots anyway.
         */
        boot = options->cold_boot || seed.has_own_boot ?
               g_random_int() : g_str_hash(kernel->identity);
        seed.value = ((uint64_t)g_random_int_range(0, 1000) * BOOTS +
                      boot % BOOTS) * SEEDS_PER_BOOT +
                     g_random_int_range(0, SEEDS_PER_BOOT);
    }
    return seed;
}

Seed seed_after(Seed seed, unsigned steps)
{
    seed.value += steps;
    return seed;
}

uint64_t seed_for_boot(Seed seed)
{
    return !seed.in_use ? 0 :
           seed.has_own_boot ? seed.value : seed.value / SEEDS_PER_BOOT % BOOTS;
}
