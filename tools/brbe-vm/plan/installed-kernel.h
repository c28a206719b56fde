/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where distributions and "make install" leave a kernel's files. */
#ifndef BRBE_VM_INSTALLED_KERNEL_H
#define BRBE_VM_INSTALLED_KERNEL_H

#include <stdbool.h>

typedef struct {
    const char *image;
    char *release;      /* NULL if the release is not known */
    char *root;         /* holds lib/modules or usr/lib/modules; or NULL */
    char *modules;      /* .../lib/modules/RELEASE, or NULL */
} InstalledKernel;

/*
 * Returns the path of the kernel installed under @dir, or NULL. Fails if there
 * are several kernels. The caller frees the path.
 */
char *installed_image_in(const char *dir);

/*
 * Finds the release and the modules of @image, whose unpacked form is
 * @plain_fd. The caller frees the result's @release, @root and @modules.
 */
InstalledKernel installed_kernel_find(const char *image, int plain_fd);

/*
 * Looks for the kernel's file @name, such as "config", wherever distributions
 * put it. Returns the first path that @is_usable accepts, or NULL. The caller
 * frees the path.
 */
char *installed_file(const InstalledKernel *kernel, const char *name,
                     bool (*is_usable)(const char *path));

#endif
