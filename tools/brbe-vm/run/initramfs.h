/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The initramfs: our init, and the modules that it needs to reach the root. */
#ifndef BRBE_VM_INITRAMFS_H
#define BRBE_VM_INITRAMFS_H

#include "plan/guest-plan.h"

/* Returns an anonymous file. */
int initramfs_make(const GuestPlan *plan);

/* Text that changes whenever that archive would */
char *initramfs_identity(const GuestPlan *plan);

#endif
