/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the launcher needs of a kernel. */
#ifndef BRBE_VM_REQUIREMENTS_H
#define BRBE_VM_REQUIREMENTS_H

#include "plan/kernel.h"
#include "plan/options.h"

typedef struct {
    GStrv boot_modules;     /* paths, in the order of loading */
    bool use_pci;           /* if false, devices use virtio-mmio */
} Drivers;

/*
 * Returns the modules and the bus that the guest needs for @options. If @kernel
 * lacks a feature, fails and prints the command that mends the kernel.
 */
Drivers requirements_check(const Kernel *kernel, const Options *options);

/* The same for the kernel of the guest of --in-kvm. */
Drivers requirements_check_kvm_guest(const Kernel *kernel,
                                     const Options *options);

#endif
