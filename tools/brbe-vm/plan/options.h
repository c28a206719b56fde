/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The command line, checked. */
#ifndef BRBE_VM_OPTIONS_H
#define BRBE_VM_OPTIONS_H

#include <glib.h>

typedef enum { EL2_OFF, EL2_VHE, EL2_NVHE, EL2_PROTECTED } El2Mode;

/* Paths are absolute, and no list is NULL. */
typedef struct {
    char *kernel;
    char *root;
    char *firmware;
    char *memory;
    GStrv append;
    GStrv cpu_opts;
    GStrv qemu_args;
    GStrv packages;
    GStrv rwdirs;
    GStrv rodirs;
    GStrv command;
    unsigned cpus;
    unsigned ssh_port;      /* 0: no network */
    double timeout;         /* 0: none */
    El2Mode el2;
    gboolean el3;
    gboolean gdb;
    gboolean cold_boot;
    gboolean verbose;
    gboolean dry_run;
} Options;

const Options *options_parse(char **argv);

#endif
