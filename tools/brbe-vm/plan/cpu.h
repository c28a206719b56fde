/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The CPU that the options ask for, and what its properties mean to us. */
#ifndef BRBE_VM_CPU_H
#define BRBE_VM_CPU_H

#include <stdbool.h>

#include "plan/options.h"

typedef struct {
    char *argument;             /* the value of QEMU's -cpu */
    const char *opts_for_runs;  /* properties that --runs adds, or NULL */
    bool has_el3;
    bool reports_findings;
    bool models_memory;
    bool makes_random_choices;
    /* The user wants new UNKNOWN values, which only a boot draws. */
    bool needs_fresh_boot;
} Cpu;

/*
 * Combines our default properties with --cpu-opts; no other file interprets
 * that option. Fails on a property that is not NAME=VALUE.
 */
Cpu cpu_plan(const Options *options);

#endif
