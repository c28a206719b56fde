/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The directories that the guest shares with the host. */
#ifndef BRBE_VM_SHARES_H
#define BRBE_VM_SHARES_H

#include "plan/kernel.h"
#include "plan/options.h"

typedef struct {
    char *tag;
    char *host_path;
    char *guest_path;
    bool writable;
    bool constant;      /* the directory is in our cache, and never changes */
} Share;

/*
 * Returns an array of Share: first the current directory, then --rwdir,
 * --rodir, and the kernels' modules and trees. @kvm_kernel may be NULL. Fails
 * if there are more than MAX_SHARES.
 */
GArray *shares_plan(const Options *options, const Kernel *kernel,
                    const Kernel *kvm_kernel);

#endif
