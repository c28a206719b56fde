/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The initramfs: our init, and the modules that it needs to reach the root. */
#ifndef BRBE_VM_INITRAMFS_H
#define BRBE_VM_INITRAMFS_H

#include "plan/guest-plan.h"

/* From guest-programs.S */
extern const char guest_init[], guest_init_end[];
extern const char guest_selftest[], guest_selftest_end[];

/* Returns an anonymous file. */
int initramfs_make(const GuestPlan *plan);

/* Text that changes whenever that archive would */
char *initramfs_identity(const GuestPlan *plan);

#endif
