/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The guest's kernel, and the files that belong with it. */
#ifndef BRBE_VM_KERNEL_H
#define BRBE_VM_KERNEL_H

#include <glib.h>
#include <stdbool.h>

/* The prefix of the symbols of KVM's nVHE code */
#define HYPERVISOR_PREFIX "__kvm_nvhe_"

typedef struct {
    char *image;
    char *identity;     /* file_identity(@image), from before we read it */
    int plain_fd;       /* the Image, unpacked if need be */
    bool is_compressed; /* or wrapped in any other way */
    bool is_installed;  /* @image is not in a build tree */
    /* Each member below is NULL if the kernel has no such thing. */
    char *build_tree;
    char *tree;         /* a directory to share: @modules links into it */
    char *config;
    GStrv settings;     /* the lines of @config, or of the Image's own copy */
    char *system_map;
    char *vmlinux;
    char *source;       /* where the relative paths in @vmlinux lead */
    char *debug_dir;    /* a usr/lib/debug, with the modules' debugging files */
    char *debian_version;   /* as brbe-guest takes it; empty for the default */
    char *perf_dir;     /* holds a perf for arm64, built in the tree */
    char *modules;      /* .../lib/modules/RELEASE */
} Kernel;

/*
 * Finds and checks a kernel and its files, or fails. @path is an image, a build
 * tree, a directory with one installed kernel, or NULL for Debian's kernel.
 * Nothing in the result is ever freed.
 */
Kernel kernel_find(const char *path);

/*
 * Whether CONFIG_@option is @value, which is 'y' or 'm'. False if the
 * configuration is not known.
 */
bool kernel_sets(const Kernel *kernel, const char *option, char value);

#endif
