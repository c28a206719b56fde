/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The initramfs: our init, and the modules that it needs to reach the root. For
 * --in-kvm, also the monitor and all that KVM's guest boots from.
 */
#ifndef BRBE_VM_INITRAMFS_H
#define BRBE_VM_INITRAMFS_H

#include "plan/guest-plan.h"

/*
 * Returns an anonymous file with the cpio archive, or fails if a module cannot
 * be read. The caller closes the descriptor.
 */
int initramfs_make(const GuestPlan *plan);

/*
 * Returns a hash that changes whenever that archive would, without building the
 * archive. The caller frees the text.
 */
char *initramfs_identity(const GuestPlan *plan);

#endif
