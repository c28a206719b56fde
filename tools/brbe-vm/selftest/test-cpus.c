/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cases for several CPUs, and for CPUs that lose their state. */
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "groups.h"
#include "samples.h"
#include "stacks.h"
#include "system.h"
#include "traces.h"

#define CPUS "/sys/devices/system/cpu/"
#define POWER_DOWNS CPUS "cpu0/cpuidle/state1/usage"
#define ROUNDS 20
#define NAP_MICROSECONDS 20000

static void try_out_drivers(void)
{
    const uint64_t laps = 1000, exact = laps * LAP_STEPS;
    Event event = event_open(counter_of(CPU_CYCLES), THIS_TASK, 0);

    expect_between("cycles", event_count_laps(&event, maze_make(NO_SYSCALL),
                                              laps), exact, most_cycles(exact));
    if (has_brbe()) {
        stacks_try_out();
    }
    if (has_spe()) {
        profile_try_out();
    }
    if (has_trace()) {
        trace_try_out();
    }
}

static void test_other_cpu(uint64_t unused)
{
    need_pmu();
    need_two_cpus();
    move_to_cpu(1);
    try_out_drivers();
}

static void sample_in_rounds(void (*between)(unsigned round), int cpu)
{
    StackSource source = { .maze = maze_make(NO_SYSCALL), .pid = getpid() };
    Event event = sampler_open(sampler_of(has_brbe() ? USER_BRANCHES : 0), cpu);
    StackTally tally;

    event_enable(&event);
    for (unsigned round = 0; round < ROUNDS; round++) {
        between(round);
        maze_run(source.maze, SAMPLED_LAPS / ROUNDS);
    }
    event_disable(&event);
    tally = stacks_check(&event, source);
    expect_between("samples in the workload", tally.in_maze, SAMPLES * 4 / 5,
                   SAMPLES * 6 / 5);
    expect(!has_brbe() || tally.full > tally.in_maze * 3 / 4,
           "only %u of %u samples have a full buffer", tally.full,
           tally.in_maze);
}

static void change_cpu(unsigned round)
{
    move_to_cpu((int)(round % 2));
}

static void test_moving_task(uint64_t unused)
{
    need_pmu();
    need_like_cpus();
    sample_in_rounds(change_cpu, THIS_TASK);
}

/* The task has an event on each PMU, as perf gives it. */
static void test_mixed_cpus(uint64_t unused)
{
    StackSource source = { .maze = maze_make(NO_SYSCALL) };
    const uint64_t filters[] = { 0, USER_BRANCHES };
    Event events[2];

    need_pmu();
    need_mixed_cpus();
    move_to_cpu(brbe_cpu(false));
    expect(event_try(sampler_of(USER_BRANCHES), THIS_TASK, -1) < 0,
           "the PMU without BRBE accepts a branch stack");
    for (int with_brbe = 0; with_brbe < 2; with_brbe++) {
        move_to_cpu(brbe_cpu(with_brbe));
        events[with_brbe] = sampler_open(sampler_of(filters[with_brbe]),
                                         THIS_TASK);
        event_enable(&events[with_brbe]);
    }
    /* Run three times as long with BRBE, to tell the two events apart. */
    for (unsigned round = 0; round < ROUNDS; round++) {
        move_to_cpu(brbe_cpu(round % 2));
        maze_run(source.maze, SAMPLED_LAPS / ROUNDS * (round % 2 ? 3 : 1));
    }
    move_to_cpu(brbe_cpu(true));
    for (int with_brbe = 0; with_brbe < 2; with_brbe++) {
        unsigned due = SAMPLES * (with_brbe ? 3 : 1) / 2;
        StackTally tally;

        event_disable(&events[with_brbe]);
        tally = stacks_check(&events[with_brbe], source);
        expect_between("samples in the workload", tally.in_maze, due * 3 / 4,
                       due * 5 / 4);
        expect(!with_brbe || tally.full > tally.in_maze * 3 / 4,
               "only %u of %u samples have a full buffer", tally.full,
               tally.in_maze);
    }
}

static void test_hotplug(uint64_t unused)
{
    int online = open(CPUS "cpu1/online", O_WRONLY | O_CLOEXEC);

    need_pmu();
    need_two_cpus();
    if (online < 0) {
        skip("CPU 1 cannot go offline: it needs CONFIG_HOTPLUG_CPU");
    }
    checked(write(online, "0", 1), "taking CPU 1 offline");
    checked(write(online, "1", 1), "bringing CPU 1 back");
    move_to_cpu(1);
    try_out_drivers();
}

static void nap(unsigned round)
{
    usleep(NAP_MICROSECONDS);
}

/* An event of a CPU stays in the units while that CPU is idle. */
static void trace_in_rounds(void)
{
    const unsigned rounds = 10;
    Trace trace = trace_open_on(0, tracer(), maze_make(NO_SYSCALL), ROOMY_TRACE,
                                PROT_READ | PROT_WRITE);

    event_enable(&trace.event);
    for (unsigned round = 0; round < rounds; round++) {
        nap(round);
        maze_run(trace.maze, TRACED_LAPS / rounds);
    }
    event_disable(&trace.event);
    trace_consume(&trace);
    trace_expect(&trace, TRACED_LAPS);
}

static void test_power_down(uint64_t traces)
{
    long before = read_number(POWER_DOWNS);

    need_pmu();
    if (before < 0) {
        skip("no idle state powers down: it needs --cpu-opts "
             "profile-power-down=on and CONFIG_ARM_PSCI_CPUIDLE");
    }
    move_to_cpu(0);
    if (traces) {
        trace_in_rounds();
    } else {
        sample_in_rounds(nap, 0);
    }
    if (read_number(POWER_DOWNS) == before) {
        skip("the kernel never chose the idle state that powers down");
    }
}

const Case cpus_cases[] = {
    { "the second works as the first does", test_other_cpu, 0 },
    { "a task that moves is sampled on each", test_moving_task, 0 },
    { "one that moves has branches only where BRBE is", test_mixed_cpus, 0 },
    { "one works after it has been offline", test_hotplug, 0 },
    { "its event outlasts an idle state that powers down", test_power_down, 0 },
    { "so does its trace", test_power_down, true },
    { 0 },
};
