/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Tests the running kernel's BRBE, PMU and SPE drivers through
 * perf_event_open(), and prints TAP. The arguments name groups of cases.
 */
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "groups.h"
#include "system.h"

#define EXIT_USAGE 125

static struct {
    const char *name;
    const Case *cases;
    bool chosen;
} groups[] = {
    { .name = "records", .cases = records_cases },
    { .name = "filters", .cases = filters_cases },
    { .name = "privilege", .cases = privilege_cases },
    { .name = "faults", .cases = faults_cases },
    { .name = "tasks", .cases = tasks_cases },
    { .name = "freeze", .cases = freeze_cases },
    { .name = "counts", .cases = counts_cases },
    { .name = "counters", .cases = counters_cases },
    { .name = "user", .cases = user_cases },
    { .name = "spe", .cases = spe_cases },
    { .name = "trace", .cases = trace_cases },
    { .name = "sysfs", .cases = sysfs_cases },
    { .name = "refusals", .cases = refusals_cases },
    { .name = "cpus", .cases = cpus_cases },
    { .name = "kvm", .cases = kvm_cases },
};

static void choose(const char *name)
{
    for (size_t i = 0; i < ARRAY_SIZE(groups); i++) {
        if (strcasecmp(name, groups[i].name) == 0) {
            groups[i].chosen = true;
            return;
        }
    }
    fprintf(stderr, "brbe-vm: the self-test has no group '%s', only", name);
    for (size_t i = 0; i < ARRAY_SIZE(groups); i++) {
        fprintf(stderr, "%s %s", i ? "," : "", groups[i].name);
    }
    fputc('\n', stderr);
    exit(EXIT_USAGE);
}

int main(int argc, char **argv)
{
    unsigned count = 0;
    bool passed = true;

    for (int i = 1; i < argc; i++) {
        choose(argv[i]);
    }
    stay_with_one_pmu();
    puts("TAP version 13");
    fflush(stdout);
    for (size_t i = 0; i < ARRAY_SIZE(groups); i++) {
        for (const Case *test = groups[i].cases;
             test->name && (argc == 1 || groups[i].chosen); test++) {
            passed &= case_run(++count, groups[i].name, test);
        }
    }
    printf("1..%u\n", count);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
