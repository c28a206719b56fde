/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cases for the driver's choice of an event's number and of its counter. */
#include <errno.h>
#include <string.h>
#include <sys/ioctl.h>

#include "groups.h"
#include "stacks.h"
#include "system.h"

#define LAPS 1000
#define MAX_EVENT_COUNTERS 31

static void expect_steps(const char *what, Settings settings, unsigned kinds)
{
    const Maze *maze = maze_make(NO_SYSCALL);
    uint64_t exact = (uint64_t)LAPS * maze_count(maze, kinds);
    Event event = event_open(settings, THIS_TASK, 0);

    expect_between(what, event_count_laps(&event, maze, LAPS), exact, exact);
}

static Settings generic(uint64_t id)
{
    Settings settings = counter_of(id);

    /* Of two kinds of PMU, the upper half of "config" names one. */
    if (brbe_cpu(false) >= 0 && has_brbe()) {
        settings.attr.config |= (uint64_t)pmu_type() << PERF_PMU_TYPE_SHIFT;
    }
    settings.attr.type = PERF_TYPE_HARDWARE;
    return settings;
}

static void test_generic(uint64_t unused)
{
    need_pmu();
    expect_steps("instructions", generic(PERF_COUNT_HW_INSTRUCTIONS),
                 EVERY_KIND);
    expect_steps("branches", generic(PERF_COUNT_HW_BRANCH_INSTRUCTIONS),
                 BIT(TAKEN) | BIT(NOT_TAKEN));
}

static void test_unlisted(uint64_t unused)
{
    need_pmu();
    expect_steps("reads", counter_of(MEM_ACCESS_RD), BIT(LOAD));
}

/* There is one cycle counter, so the other events need event counters. */
static void test_cycles_thrice(uint64_t unused)
{
    Settings settings = counter_of(CPU_CYCLES);
    Event first, second, third;
    uint64_t count;

    need_pmu();
    first = event_open(settings, THIS_TASK, 0);
    second = event_join(&first, settings);
    settings.attr.config1 = CONFIG1_LONG;
    third = event_join(&first, settings);
    event_run(&first, maze_make(NO_SYSCALL), LAPS);
    count = event_count(&first);
    expect_between("the first", count, (uint64_t)LAPS * LAP_STEPS, UINT32_MAX);
    expect_between("the second", event_count(&second), count, count);
    expect_between("the third", event_count(&third), count, count);
}

/* Before PMUv3p5, each event of 64 bits takes an even and an odd counter. */
static void test_full_group(uint64_t unused)
{
    const Maze *maze = maze_make(NO_SYSCALL);
    Settings settings = counter_of(LD_RETIRED);
    Event group[MAX_EVENT_COUNTERS + 1];
    unsigned size = 1;
    uint64_t count;

    need_pmu();
    settings.attr.disabled = false;
    group[0] = event_open(settings, THIS_TASK, 0);
    for (; size < ARRAY_SIZE(group); size++) {
        settings.attr.config1 = size % 2 ? CONFIG1_LONG : 0;
        group[size].fd = event_try(settings, THIS_TASK, group[0].fd);
        if (group[size].fd < 0) {
            break;
        }
    }
    expect(size < ARRAY_SIZE(group), "the group has more events than any PMU");
    expect(errno == EINVAL, "the error is: %s", strerror(errno));
    event_disable(&group[0]);
    for (unsigned i = 0; i < size; i++) {
        checked(ioctl(group[i].fd, PERF_EVENT_IOC_RESET, 0), "resetting");
    }
    event_run(&group[0], maze, LAPS);
    count = event_count(&group[0]);
    expect_between("the leader", count,
                   (uint64_t)LAPS * maze_count(maze, BIT(LOAD)), UINT32_MAX);
    for (unsigned i = 1; i < size; i++) {
        expect_between("a member", event_count(&group[i]), count, count);
    }
}

/* The overflow of bit 63 needs the carry out of bit 31. */
static void test_long_period(uint64_t period)
{
    const Maze *maze = maze_make(NO_SYSCALL);
    Settings settings = sampler_of(0);
    uint64_t due;
    Event event;

    need_pmu();
    settings.attr.config1 = CONFIG1_LONG;
    settings.attr.sample_period = period;
    event = sampler_open(settings, THIS_TASK);
    event_run(&event, maze, SAMPLED_LAPS);
    expect_between("the count", event_count(&event), (SAMPLES - 1ULL) * PERIOD,
                   (SAMPLES + 1ULL) * PERIOD);
    due = event_count(&event) / period;
    expect_between("samples",
                   stacks_check(&event, (StackSource) { .maze = maze }).samples,
                   due - !!due, due);
}

const Case counters_cases[] = {
    { "perf's generic instructions and branches", test_generic, 0 },
    { "an event that PMCEID has no bit for", test_unlisted, 0 },
    { "three events of cycles agree", test_cycles_thrice, 0 },
    { "a group fills the PMU, and no more", test_full_group, 0 },
    { "one of 64 bits samples at its period", test_long_period, PERIOD },
    { "and keeps the period's upper half", test_long_period, BIT(32) + PERIOD },
    { 0 },
};
