/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads what the kernel's drivers offer, and places tasks on CPUs. */
#include "system.h"

#include <fcntl.h>
#include <glob.h>
#include <inttypes.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/klog.h>
#include <sys/prctl.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include "case.h"

#define KERNEL_LOG_SIZE (1 << 20)
#define SYSLOG_ACTION_READ_ALL 3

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
        number = fscanf(file, "%li", &number) == 1 ? number : -1;
        fclose(file);
    }
    return number;
}

const char *read_line(const char *path)
{
    static char line[256];
    int fd = open(path, O_RDONLY | O_CLOEXEC);

    if (fd < 0) {
        return NULL;
    }
    line[checked(read(fd, line, sizeof(line) - 1), path)] = '\0';
    line[strcspn(line, "\n")] = '\0';
    close(fd);
    return line;
}

void write_number(const char *path, long number)
{
    int fd = checked(open(path, O_WRONLY | O_CLOEXEC), path);

    checked(dprintf(fd, "%ld\n", number), path);
    close(fd);
}

bool lists_cpu(const char *path, int cpu)
{
    FILE *file = fopen(path, "re");
    bool listed = false;
    int number, previous = 0;

    checked(file ? 0 : -1, path);
    while (!listed && fscanf(file, "%d,", &number) == 1) {
        /* The end of a range reads as a negative number. */
        listed = number < 0 ? previous <= cpu && cpu <= -number : number == cpu;
        previous = number;
    }
    fclose(file);
    return listed;
}

const char *pmu_path(int cpu, const char *name)
{
    static char path[PATH_MAX];
    glob_t found = { 0 };

    path[0] = '\0';
    glob(PMUS "armv*", 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char cpus[PATH_MAX];

        snprintf(cpus, sizeof(cpus), "%s/cpus", found.gl_pathv[i]);
        if (lists_cpu(cpus, cpu)) {
            snprintf(path, sizeof(path), "%s/%s", found.gl_pathv[i], name);
        }
    }
    globfree(&found);
    return path;
}

long pmu_attribute(int cpu, const char *name)
{
    return read_number(pmu_path(cpu, name));
}

int brbe_cpu(bool with_brbe)
{
    for (int cpu = 0; cpu < get_nprocs(); cpu++) {
        if ((pmu_attribute(cpu, "caps/branches") > 0) == with_brbe) {
            return cpu;
        }
    }
    return -1;
}

static bool cpus_differ(void)
{
    return brbe_cpu(true) >= 0 && brbe_cpu(false) >= 0;
}

int home_cpu(void)
{
    int cpu = brbe_cpu(true);

    return cpu < 0 ? 0 : cpu;
}

void stay_with_one_pmu(void)
{
    if (cpus_differ()) {
        move_to_cpu(home_cpu());
    }
}

unsigned pmu_type(void)
{
    return pmu_attribute(sched_getcpu(), "type");
}

unsigned brbe_capacity(void)
{
    return pmu_attribute(sched_getcpu(), "caps/branches");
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

bool spe_has_extended_filter(void)
{
    return access(SPE_PMU "format/simd_filter", F_OK) == 0;
}

bool spe_has_source_filter(void)
{
    return access(SPE_PMU "format/inv_data_src_filter", F_OK) == 0;
}

uint64_t spe_filterable_events(void)
{
    const char *mask = read_line(SPE_PMU "caps/event_filter");
    uint64_t events;

    if (!mask) {
        skip("SPE's driver has no caps/event_filter: it needs a newer kernel");
    }
    expect(sscanf(mask, "%" SCNx64, &events) == 1, "event_filter is %s", mask);
    return events;
}

/* No register that EL0 can read tells, and neither does sysfs. */
bool kernel_is_at_el2(void)
{
    static char log[KERNEL_LOG_SIZE];

    checked(klogctl(SYSLOG_ACTION_READ_ALL, log, sizeof(log) - 1),
            "reading the kernel's log");
    if (!strstr(log, "CPU features: detected")) {
        skip("the kernel's log lacks the boot: it needs CONFIG_PRINTK, and a "
             "larger log_buf_len");
    }
    return strstr(log, "detected: Virtualization Host Extensions");
}

bool cpu_stalls(void)
{
    return pmu_attribute(home_cpu(), "caps/slots") > 0;
}

/* The maze fits in the caches, but each task switch evicts some of it. */
uint64_t most_cycles(uint64_t instructions)
{
    return cpu_stalls() ? 8 * instructions : instructions;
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

/* The PMU cs_etm comes with the core of CoreSight, even with no device. */
bool has_trace(void)
{
    return read_number("/sys/bus/coresight/devices/trbe*/flag") >= 0 &&
           read_number("/sys/bus/coresight/devices/ete*/cpu") >= 0;
}

void need_trace(void)
{
    if (!has_trace()) {
        skip("the kernel drives no trace buffer: it needs "
             "CONFIG_CORESIGHT_TRBE, no KPTI, and the CPU ete=on");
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

void need_like_cpus(void)
{
    need_two_cpus();
    if (cpus_differ()) {
        skip("the CPUs have different PMUs");
    }
}

void need_mixed_cpus(void)
{
    if (!cpus_differ()) {
        skip("all CPUs are alike: it needs --cpu-opts brbe-cpu-mask=1");
    }
}

uint64_t timer_count(void)
{
    uint64_t count;

    /* volatile, since each read gives another count. */
    asm volatile("isb; mrs %0, cntvct_el0" : "=r"(count));
    return count;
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
    pid_t parent = getpid(), pid = checked(fork(), "fork");

    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        /* A case that skips at once can end before the signal is set up. */
        if (getppid() != parent) {
            _exit(EXIT_SUCCESS);
        }
        maze_run(maze, UINT64_MAX);
    }
    return pid;
}
