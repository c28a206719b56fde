/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the launcher needs of a kernel. */
#ifndef BRBE_VM_REQUIREMENTS_H
#define BRBE_VM_REQUIREMENTS_H

#include "plan/kernel.h"
#include "plan/options.h"

typedef struct {
    GStrv boot_modules;     /* their files, in the order of loading */
    bool use_pci;           /* else virtio-mmio */
} Drivers;

/* Fails if the kernel lacks any, with the command that mends that. */
Drivers requirements_check(const Kernel *kernel, const Options *options);

#endif
