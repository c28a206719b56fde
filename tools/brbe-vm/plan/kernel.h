/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The guest's kernel, and the files that belong with it. */
#ifndef BRBE_VM_KERNEL_H
#define BRBE_VM_KERNEL_H

#include <stdbool.h>

/* Starts the symbols of KVM's nVHE code */
#define HYPERVISOR_PREFIX "__kvm_nvhe_"

typedef struct {
    char *image;
    char *identity;     /* of @image, from before we read it */
    int plain_fd;       /* the Image, unpacked if need be */
    bool is_compressed;
    /* Each of these is NULL if there is none. */
    char *tree;
    char *config;
    char *system_map;
    char *vmlinux;
    char *perf_dir;     /* holds a perf for arm64, built in the tree */
    char *modules;      /* .../lib/modules/RELEASE */
} Kernel;

/* @path is an image, a build tree, or NULL for Debian's kernel. */
Kernel kernel_find(const char *path);

#endif
