/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Everything that the guest is made of, found and checked before it starts. */
#ifndef BRBE_VM_GUEST_PLAN_H
#define BRBE_VM_GUEST_PLAN_H

#include <stdbool.h>

#include "plan/cpu.h"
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
    bool el3;
    bool memory_is_file;    /* as virtiofsd and saved states need */
    GArray *shares;
    /* If any share is writable, one of these two is set. */
    char *virtiofsd;
    const char *why_9p;
    char *ssh_keys;         /* a directory, or NULL */
    Seed seed;
    GPtrArray *known_findings;  /* NULL without --strict */
} GuestPlan;

const GuestPlan *guest_plan_make(const Options *options);

bool uses_virtiofs(const GuestPlan *plan, const Share *share);

#endif
