/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The one number behind a run's random choices. */
#ifndef BRBE_VM_SEED_H
#define BRBE_VM_SEED_H

#include <stdint.h>

#include "plan/cpu.h"
#include "plan/kernel.h"
#include "plan/options.h"

typedef struct {
    bool in_use;        /* @value decides the machine's random choices */
    bool is_given;      /* --seed or --repeatable: races are sought */
    bool qemu_has_its_own;  /* --qemu-opts has a -seed */
    bool has_own_boot;  /* the boot depends on the whole of @value */
    uint64_t value;
} Seed;

/*
 * Returns the seed of --seed, or 1 for a repeatable run, or else a random seed.
 * Fails if --qemu-opts has a -seed as well as --seed.
 */
Seed seed_choose(const Options *options, const Cpu *cpu, const Kernel *kernel);

/* Returns the seed for the run that comes @steps after @seed's in --runs. */
Seed seed_after(Seed seed, unsigned steps);

/*
 * Returns the value for QEMU's -seed. Unless @seed has its own boot, that is
 * only a part of the seed, so that one saved state serves many seeds.
 */
uint64_t seed_for_boot(Seed seed);

#endif
