/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Everything that the guest is made of, found and checked before it starts. */
#ifndef BRBE_VM_GUEST_PLAN_H
#define BRBE_VM_GUEST_PLAN_H

#include <stdbool.h>

#include "plan/kernel.h"
#include "plan/options.h"

typedef struct {
    char *tag;
    char *host_path;
    char *guest_path;
    bool writable;
} Share;

typedef struct {
    const Options *options;
    char *qemu;
    Kernel kernel;
    GStrv boot_modules;
    char *root;
    bool root_is_disk;
    bool el3;
    GArray *shares;     /* of Share, each after those that contain it */
    char *guest_cwd;
    char *ssh_keys;     /* a directory, or NULL */
} GuestPlan;

const GuestPlan *guest_plan_make(const Options *options);

#endif
