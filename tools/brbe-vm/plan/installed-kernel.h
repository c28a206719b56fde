/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where distributions and "make install" leave a kernel's files. */
#ifndef BRBE_VM_INSTALLED_KERNEL_H
#define BRBE_VM_INSTALLED_KERNEL_H

#include <stdbool.h>

typedef struct {
    const char *image;
    char *release;      /* NULL if it is not known */
    char *root;         /* holds lib/modules or usr/lib/modules; or NULL */
    char *modules;      /* .../lib/modules/RELEASE, or NULL */
} InstalledKernel;

/* The kernel installed under @dir, or NULL. Fails if there are several. */
char *installed_image_in(const char *dir);

/* @plain_fd is the unpacked @image. */
InstalledKernel installed_kernel_find(const char *image, int plain_fd);

/* The first of the kernel's files called @name that @is_usable, or NULL. */
char *installed_file(const InstalledKernel *kernel, const char *name,
                     bool (*is_usable)(const char *path));

#endif
