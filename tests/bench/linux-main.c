/*
 * Runs one workload under Linux
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include "workloads.h"

static bool run_syscalls(void)
{
    pid_t parent = getppid();
    bool same = true;

    for (int i = 0; i < 150000; i++) {
        same &= getppid() == parent;
    }
    return same;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        bool (*run)(void);
    } workloads[] = {
        { "sort", run_sort },
        { "recursion", run_recursion },
        { "syscalls", run_syscalls },
        { "loop", run_loop },
    };

    for (size_t i = 0; i < sizeof(workloads) / sizeof(workloads[0]); i++) {
        if (argc == 2 && !strcmp(argv[1], workloads[i].name)) {
            return !workloads[i].run();
        }
    }
    fprintf(stderr, "usage: %s sort|recursion|syscalls|loop\n", argv[0]);
    return 2;
}
