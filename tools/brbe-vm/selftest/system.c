/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "system.h"

#include <glob.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include "case.h"

#define PMUS "/sys/bus/event_source/devices/"

long read_number(const char *pattern)
{
    long number = -1;
    glob_t found;
    FILE *file;

    if (glob(pattern, 0, NULL, &found) != 0) {
        return -1;
    }
    file = fopen(found.gl_pathv[0], "re");
    globfree(&found);
    if (file) {
        number = fscanf(file, "%ld", &number) == 1 ? number : -1;
        fclose(file);
    }
    return number;
}

unsigned brbe_capacity(void)
{
    return read_number(PMUS "armv*/caps/branches");
}

unsigned spe_type(void)
{
    return read_number(PMUS "arm_spe_*/type");
}

bool has_brbe(void)
{
    return (int)brbe_capacity() > 0;
}

bool has_spe(void)
{
    return (int)spe_type() >= 0;
}

void need_pmu(void)
{
    if (read_number(PMUS "armv*/type") < 0) {
        skip("the kernel drives no PMU: it needs CONFIG_ARM_PMUV3");
    }
}

void need_brbe(void)
{
    if (!has_brbe()) {
        skip("the kernel drives no BRBE: it needs CONFIG_ARM64_BRBE, and the "
             "CPU brbe=on");
    }
}

void need_spe(void)
{
    if (!has_spe()) {
        skip("the kernel drives no SPE: it needs CONFIG_ARM_SPE_PMU, and the "
             "CPU spe=on");
    }
}

void need_two_cpus(void)
{
    if (get_nprocs() < 2) {
        skip("there is one CPU: it needs --cpus 2 and CONFIG_SMP");
    }
}

void move_to_cpu(int cpu)
{
    cpu_set_t set;

    CPU_ZERO(&set);
    CPU_SET(cpu, &set);
    checked(sched_setaffinity(0, sizeof(set), &set), "sched_setaffinity");
}

pid_t start_rival(const Maze *maze)
{
    pid_t pid = checked(fork(), "fork");

    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        maze_run(maze, UINT64_MAX);
    }
    return pid;
}
