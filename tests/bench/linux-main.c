/*
 * Runs one workload under Linux
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#define _GNU_SOURCE
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include "workloads.h"

static bool run_syscalls(void)
{
    pid_t parent = getppid();
    bool same = true;

    for (int i = 0; i < 30000; i++) {
        same &= getppid() == parent;
    }
    return same;
}

static bool child_succeeds(void)
{
    int status;

    return wait(&status) > 0 && status == 0;
}

static bool run_fork(void)
{
    for (int i = 0; i < 10; i++) {
        if (fork() == 0) {
            execl("./true", "true", NULL);
            _exit(1);
        }
        if (!child_succeeds()) {
            return false;
        }
    }
    return true;
}

static bool pass_bytes(int from, int to)
{
    char byte;

    for (int i = 0; i < 1000; i++) {
        if (read(from, &byte, 1) != 1 || write(to, &byte, 1) != 1) {
            return false;
        }
    }
    return true;
}

/* Both processes stay on one CPU, so that each byte is a task switch. */
static bool run_pipe(void)
{
    int there[2], back[2];
    cpu_set_t here;

    CPU_ZERO(&here);
    CPU_SET(sched_getcpu(), &here);
    if (sched_setaffinity(0, sizeof(here), &here) || pipe(there) ||
        pipe(back) || write(there[1], "", 1) != 1) {
        return false;
    }
    if (fork() == 0) {
        _exit(!pass_bytes(there[0], back[1]));
    }
    return pass_bytes(back[0], there[1]) && child_succeeds();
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
        { "fork", run_fork },
        { "pipe", run_pipe },
        { "loop", run_loop },
    };

    for (size_t i = 0; i < sizeof(workloads) / sizeof(workloads[0]); i++) {
        if (argc == 2 && !strcmp(argv[1], workloads[i].name)) {
            return !workloads[i].run();
        }
    }
    fprintf(stderr, "usage: %s sort|recursion|syscalls|fork|pipe|loop\n",
            argv[0]);
    return 2;
}
