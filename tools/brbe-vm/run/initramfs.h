/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The initramfs: our init, and the modules that it needs to reach the root. */
#ifndef BRBE_VM_INITRAMFS_H
#define BRBE_VM_INITRAMFS_H

/* From guest-init.S */
extern const char guest_init[], guest_init_end[];

/* Returns an anonymous file. @config, the kernel's, may be NULL. */
int initramfs_make(char *const *modules, const char *config);

#endif
