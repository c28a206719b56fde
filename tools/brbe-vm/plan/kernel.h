/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The guest's kernel, and the files that belong with it. */
#ifndef BRBE_VM_KERNEL_H
#define BRBE_VM_KERNEL_H

#include <glib.h>
#include <stdbool.h>

/* Starts the symbols of KVM's nVHE code */
#define HYPERVISOR_PREFIX "__kvm_nvhe_"

typedef struct {
    char *image;
    char *identity;     /* of @image, from before we read it */
    int plain_fd;       /* the Image, unpacked if need be */
    bool is_compressed; /* or wrapped in any other way */
    bool is_installed;  /* @image is not in a build tree */
    /* Each of these is NULL if there is none. */
    char *build_tree;
    char *tree;         /* to be shared, since @modules links into it */
    char *config;
    GStrv settings;     /* the lines of @config, or of the Image's own copy */
    char *system_map;
    char *vmlinux;
    char *perf_dir;     /* holds a perf for arm64, built in the tree */
    char *modules;      /* .../lib/modules/RELEASE */
} Kernel;

/*
 * @path is an image, a build tree, a directory with one installed kernel, or
 * NULL for Debian's kernel.
 */
Kernel kernel_find(const char *path);

/* @value is 'y' or 'm'. False if the configuration is not known. */
bool kernel_sets(const Kernel *kernel, const char *option, char value);

#endif
