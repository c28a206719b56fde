/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The launcher's options, converted and checked. */
#ifndef BRBE_VM_OPTIONS_H
#define BRBE_VM_OPTIONS_H

#include <glib.h>

typedef enum { EL2_OFF, EL2_VHE, EL2_NVHE, EL2_PROTECTED, EL2_NESTED } El2Mode;

typedef enum { COUNTING_OFF, COUNTING_COVERAGE, COUNTING_PROFILE } Counting;

typedef struct {
    char *path;
    guint64 address;
    gboolean has_address;
} SymbolsOption;

/* For --in-kvm. The other options describe the machine, which is the host. */
typedef struct {
    gboolean is_on;
    char *kernel;           /* NULL: the host's */
    char *monitor;          /* NULL: Debian's QEMU */
    GStrv append;
    GStrv monitor_args;
    GStrv host_command;
    unsigned mebibytes;
} KvmOptions;

/* Paths are absolute, and no list is NULL. */
typedef struct {
    char *kernel;
    char *root;
    char *firmware;
    char *counts;
    SymbolsOption *symbols; /* ends with a NULL path */
    KvmOptions kvm;
    /* The next six are as typed, with a tilde expanded. */
    char *dump;
    char *history_out;
    char *profile_out;
    char *profile_base;
    char *coverage_out;
    GStrv known_findings;
    char *replay;           /* an ID; empty for the last run */
    GStrv append;
    GStrv cpu_opts;
    GStrv env;              /* each NAME=VALUE */
    GStrv qemu_args;
    GStrv packages;
    GStrv rwdirs;
    GStrv rodirs;
    GStrv selftest_cases;   /* empty for every group */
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
    Counting counting;      /* what the reports need of QEMU */
    gboolean profile;       /* print one */
    gboolean from_reset;
    gboolean strict;
    gboolean selftest;
    gboolean root_is_disk;
    gboolean el3;
    gboolean net;
    gboolean host_time;     /* if false, the CPUs take turns */
    gboolean repeatable;
    gboolean record;        /* keep the run even if it succeeds */
    gboolean gdb;
    gboolean cold_boot;
    gboolean verbose;
    gboolean dry_run;
} Options;

/*
 * Parses @argv, which it rearranges and which must last for ever. Fails on a
 * bad option, and exits after --help or --version. Call this once: the result
 * is static.
 */
const Options *options_parse(char **argv);

#endif
