/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The one number behind a run's random choices. */
#ifndef BRBE_VM_SEED_H
#define BRBE_VM_SEED_H

#include <stdint.h>

#include "plan/cpu.h"
#include "plan/kernel.h"
#include "plan/options.h"

typedef struct {
    bool in_use;        /* the machine makes random choices, and we steer */
    bool is_given;      /* by the user, who may then be looking for a race */
    bool qemu_has_its_own;
    bool has_own_boot;  /* no saved state will serve, so all of it may count */
    uint64_t value;
} Seed;

Seed seed_choose(const Options *options, const Cpu *cpu, const Kernel *kernel);

Seed seed_after(Seed seed, unsigned steps);

/* The part that the boot depends on, so that a saved state serves many seeds */
uint64_t seed_for_boot(Seed seed);

#endif
