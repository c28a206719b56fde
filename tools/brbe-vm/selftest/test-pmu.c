/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cases for the PMU's counts, which this machine gives exactly. */
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "groups.h"
#include "stacks.h"
#include "system.h"

#define LAPS 1000

/* Any kernel runs this many instructions from the ioctl to the PMU's stop. */
#define MIN_DISABLING_INSNS 200

static const struct {
    const char *name;
    uint64_t number;
    unsigned kinds;
} events[] = {
    { "instructions", INST_RETIRED, EVERY_KIND },
    { "cycles", CPU_CYCLES, EVERY_KIND },
    { "branches", BR_RETIRED, BIT(TAKEN) | BIT(NOT_TAKEN) },
    { "taken branches", PC_WRITE_RETIRED, BIT(TAKEN) },
    { "loads", LD_RETIRED, BIT(LOAD) },
    { "stores", ST_RETIRED, BIT(STORE) },
};

static void expect_count(const Maze *maze, unsigned event, uint64_t count)
{
    uint64_t exact = (uint64_t)LAPS * maze_count(maze, events[event].kinds);

    expect_between(events[event].name, count, exact,
                   events[event].number == CPU_CYCLES ? most_cycles(exact) :
                                                        exact);
}

static void count_each(const Maze *maze, unsigned how_many, uint64_t config1)
{
    need_pmu();
    for (unsigned i = 0; i < how_many; i++) {
        Settings settings = counter_of(events[i].number);
        Event event;

        settings.attr.config1 = config1;
        event = event_open(settings, THIS_TASK, 0);
        expect_count(maze, i, event_count_laps(&event, maze, LAPS));
    }
}

static void test_each(uint64_t config1)
{
    count_each(maze_make(NO_SYSCALL), ARRAY_SIZE(events), config1);
}

static void test_task_switches(uint64_t unused)
{
    move_to_cpu(home_cpu());
    start_rival(maze_make(SYS_sched_yield));
    count_each(maze_make(SYS_sched_yield), 2, 0);
}

/* The PMU is running each time that the task's event gets its counter. */
static void test_beside_cpu_event(uint64_t unused)
{
    Settings settings = counter_of(INST_RETIRED);
    Event of_cpu, with_kernel;

    need_pmu();
    settings.attr.exclude_kernel = false;
    of_cpu = event_open(settings, home_cpu(), 0);
    event_enable(&of_cpu);
    settings.attr.config = BR_RETIRED;
    with_kernel = event_open(settings, THIS_TASK, 0);
    event_enable(&with_kernel);
    test_task_switches(0);
    expect(event_count(&of_cpu) > event_count(&with_kernel),
           "the CPU has fewer instructions than the task has branches");
}

static void test_group(uint64_t unused)
{
    const Maze *maze = maze_make(NO_SYSCALL);
    Event group[ARRAY_SIZE(events)];
    uint64_t after_one[ARRAY_SIZE(events)];

    need_pmu();
    group[0] = event_open(counter_of(events[0].number), THIS_TASK, 0);
    for (unsigned i = 1; i < ARRAY_SIZE(events); i++) {
        group[i] = event_join(&group[0], counter_of(events[i].number));
    }
    event_run(&group[0], maze, 1);
    for (unsigned i = 0; i < ARRAY_SIZE(events); i++) {
        after_one[i] = event_count(&group[i]);
    }
    event_run(&group[0], maze, 1 + LAPS);
    for (unsigned i = 0; i < ARRAY_SIZE(events); i++) {
        expect_count(maze, i, event_count(&group[i]) - 2 * after_one[i]);
    }
}

static void test_exclusion(uint64_t unused)
{
    Settings settings = counter_of(INST_RETIRED);
    Event user, kernel, both;
    uint64_t sum;

    need_pmu();
    user = event_open(settings, THIS_TASK, 0);
    settings.attr.exclude_kernel = false;
    both = event_join(&user, settings);
    settings.attr.exclude_user = true;
    kernel = event_join(&user, settings);
    event_run(&user, maze_make(SYS_getppid), LAPS);
    expect(event_count(&kernel) > LAPS, "the kernel's count is too low");
    sum = event_count(&user) + event_count(&kernel);
    expect_between("the count of both", event_count(&both), sum, sum);
}

static void test_last_instructions(uint64_t unused)
{
    Settings settings = counter_of(INST_RETIRED);
    Event event;

    need_pmu();
    settings.attr.exclude_kernel = false;
    settings.attr.exclude_user = true;
    event = event_open(settings, THIS_TASK, 0);
    for (unsigned i = 0; i < 10; i++) {
        uint64_t before = event_count(&event);

        event_enable(&event);
        event_disable(&event);
        expect_between("instructions", event_count(&event) - before,
                       MIN_DISABLING_INSNS, UINT32_MAX);
    }
}

static void test_sampling(uint64_t number)
{
    const Maze *maze = maze_make(NO_SYSCALL);
    Settings settings = sampler_of(0);
    StackTally tally;
    Event event;

    need_pmu();
    settings.attr.config = number;
    event = sampler_open(settings, THIS_TASK);
    event_run(&event, maze, SAMPLED_LAPS);
    tally = stacks_check(&event, (StackSource) { .maze = maze });
    stacks_expect_all(&event, tally);
    /* Stalls hide how many instructions make a period. */
    if (number == CPU_CYCLES && cpu_stalls()) {
        return;
    }
    expect_between("samples out of step", tally.misplaced, 0, 0);
    expect_between("samples soon after a multiple of the period", tally.prompt,
                   tally.samples * 9 / 10, tally.samples);
}

static void test_new_period(uint64_t unused)
{
    const Maze *maze = maze_make(NO_SYSCALL);
    Settings settings = sampler_of(0);
    Event event;

    need_pmu();
    settings.attr.sample_period = INT32_MAX;
    event = sampler_open(settings, THIS_TASK);
    event_enable(&event);
    maze_run(maze, LAPS);
    event.attr.sample_period = PERIOD;
    checked(ioctl(event.fd, PERF_EVENT_IOC_PERIOD, &event.attr.sample_period),
            "setting the period");
    maze_run(maze, SAMPLED_LAPS);
    event_disable(&event);
    expect_between("samples",
                   stacks_check(&event, (StackSource) { .maze = maze }).samples,
                   SAMPLES - 2, SAMPLES + 1);
}

/* No cycle has two loads. The last two cases count any stalls too. */
static void test_thresholds(uint64_t unused)
{
    const Maze *maze = maze_make(NO_SYSCALL);
    const uint64_t loads = maze_count(maze, BIT(LOAD));
    const uint64_t cases[][2] = {
        { CONFIG1_THRESHOLD(1) | CONFIG1_AT_LEAST, loads },
        { CONFIG1_THRESHOLD(2) | CONFIG1_AT_LEAST, 0 },
        { CONFIG1_THRESHOLD(1) | CONFIG1_EQUAL | CONFIG1_COUNT_CYCLES, loads },
        { CONFIG1_THRESHOLD(1) | CONFIG1_BELOW | CONFIG1_COUNT_CYCLES,
          LAP_STEPS - loads },
        { CONFIG1_THRESHOLD(2) | CONFIG1_COUNT_CYCLES, LAP_STEPS },
    };

    need_pmu();
    if (pmu_attribute(home_cpu(), "caps/threshold_max") <= 0) {
        skip("the PMU has no thresholds: it needs pmu-version=v3p9");
    }
    for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
        Settings settings = counter_of(LD_RETIRED);
        uint64_t least = LAPS * cases[i][1];
        bool has_stalls = i + 2 >= ARRAY_SIZE(cases);
        Event event;

        settings.attr.config1 = cases[i][0];
        event = event_open(settings, THIS_TASK, 0);
        expect_between("the count", event_count_laps(&event, maze, LAPS),
                       least, has_stalls ? most_cycles(least) : least);
    }
}

const Case counts_cases[] = {
    { "each event alone", test_each, 0 },
    { "each event in 64 bits", test_each, CONFIG1_LONG },
    { "a group", test_group, 0 },
    { "across task switches", test_task_switches, 0 },
    { "beside an event of the CPU", test_beside_cpu_event, 0 },
    { "user and kernel add up", test_exclusion, 0 },
    { "the kernel is counted up to the stop", test_last_instructions, 0 },
    { "instructions sample at their period", test_sampling, INST_RETIRED },
    { "the cycle counter samples at its period", test_sampling, CPU_CYCLES },
    { "a new period acts at once", test_new_period, 0 },
    { "thresholds", test_thresholds, 0 },
    { 0 },
};
