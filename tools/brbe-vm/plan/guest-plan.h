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
    Kernel kernel;
    GStrv boot_modules;
    char *monitor;
    GStrv libraries;        /* the monitor's */
} KvmPlan;

typedef struct {
    const Options *options;
    char *qemu;
    Cpu cpu;
    Kernel kernel;
    Drivers drivers;
    KvmPlan *kvm;           /* NULL without --in-kvm */
    char *root;
    bool uses_saved_state;  /* the guest's memory is then a file */
    bool only_fetches_symbols;  /* run no command; see run/runs.c */
    unsigned restarts;      /* only in the job for a kernel that kexec booted */
    bool records;           /* QEMU writes a journal, for --replay */
    GArray *shares;         /* of Share */
    char *ssh_keys;         /* a directory, or NULL */
    Seed seed;
    GPtrArray *known_findings;  /* NULL without --strict */

    /*
     * Only a replay has the members below. Of those above, it has just
     * @options, @qemu, @kernel, @root, @known_findings and the boot modules.
     */
    const Recording *replayed;
    char *kept_initramfs;
    int journal_fd;
} GuestPlan;

/*
 * Makes the plan for any run but a replay, which may download the default
 * guest. Fails if a part is missing or unfit. Call this once: the plan is
 * static.
 */
const GuestPlan *guest_plan_make(const Options *options);

/* Returns the mount tags of the root and the shares. The caller frees them. */
GStrv guest_plan_share_tags(const GuestPlan *plan);

#endif
