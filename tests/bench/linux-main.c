/*
 * Runs one workload under Linux
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include <stdio.h>
#include <string.h>
#include "linux-jobs.h"
#include "workloads.h"

static const struct {
    const char *name;
    bool (*run)(void);
} workloads[] = {
    { "sort", run_sort },
    { "recursion", run_recursion },
    { "loop", run_loop },
    { "syscalls", run_syscalls },
    { "fork", run_fork },
    { "pipe", run_pipe },
    { "files", run_files },
    { "faults", run_faults },
    { "cow", run_cow },
    { "unix", run_unix },
    { "tcp", run_tcp },
    { "signals", run_signals },
    { "kvm-hvc", run_kvm_hvc },
    { "kvm-mmio", run_kvm_mmio },
    { "nbody", run_nbody },
    { "sve-matrix", run_sve_matrix },
    { "sve-bytes", run_sve_bytes },
};

int main(int argc, char **argv)
{
    const size_t count = sizeof(workloads) / sizeof(workloads[0]);

    for (size_t i = 0; i < count; i++) {
        if (argc == 2 && !strcmp(argv[1], workloads[i].name)) {
            return !workloads[i].run();
        }
    }
    fprintf(stderr, "usage: %s WORKLOAD, from:", argv[0]);
    for (size_t i = 0; i < count; i++) {
        fprintf(stderr, " %s", workloads[i].name);
    }
    fprintf(stderr, "\n");
    return 2;
}
