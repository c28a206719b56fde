/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The command line, checked. */
#ifndef BRBE_VM_OPTIONS_H
#define BRBE_VM_OPTIONS_H

#include <glib.h>

typedef enum { EL2_OFF, EL2_VHE, EL2_NVHE, EL2_PROTECTED, EL2_NESTED } El2Mode;

/* Paths are absolute, and no list is NULL. */
typedef struct {
    char *kernel;
    char *root;
    char *firmware;
    char *history_out;      /* as it was given, but for a tilde */
    GStrv known_findings;   /* likewise */
    char *replay;           /* an ID; empty for the last run */
    GStrv append;
    GStrv cpu_opts;
    GStrv env;              /* each NAME=VALUE */
    GStrv qemu_args;
    GStrv packages;
    GStrv rwdirs;
    GStrv rodirs;
    GStrv selftest_cases;   /* empty for all */
    GStrv command;
    unsigned cpus;
    unsigned mebibytes;
    unsigned history;       /* records; 0: none */
    unsigned runs;          /* 0: --runs was not given */
    unsigned ssh_port;      /* 0: none */
    double timeout;         /* 0: none */
    guint64 seed;
    gboolean has_seed;
    El2Mode el2;
    gboolean strict;
    gboolean selftest;
    gboolean root_is_disk;
    gboolean el3;
    gboolean net;
    gboolean host_time;     /* or else the CPUs take turns */
    gboolean repeatable;
    gboolean record;        /* --runs keeps only a run that fails */
    gboolean gdb;
    gboolean cold_boot;
    gboolean verbose;
    gboolean dry_run;
} Options;

const Options *options_parse(char **argv);

#endif
