/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Everything that the guest is made of, found and checked before it starts. */
#ifndef BRBE_VM_GUEST_PLAN_H
#define BRBE_VM_GUEST_PLAN_H

#include <stdbool.h>

#include "plan/cpu.h"
#include "plan/recording.h"
#include "plan/requirements.h"
#include "plan/seed.h"
#include "plan/shares.h"

typedef struct {
    const Options *options;
    char *qemu;
    Cpu cpu;
    Kernel kernel;
    Drivers drivers;
    char *root;
    bool uses_saved_state;  /* and then its memory is a file */
    bool only_fetches_symbols;
    bool records;
    GArray *shares;
    char *ssh_keys;         /* a directory, or NULL */
    Seed seed;
    GPtrArray *known_findings;  /* NULL without --strict */

    /* A replay has these, and above only the options, QEMU and the kernel. */
    const Recording *replayed;
    char *kept_initramfs;
    int journal_fd;
} GuestPlan;

const GuestPlan *guest_plan_make(const Options *options);

#endif
