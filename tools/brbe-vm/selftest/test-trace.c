/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The group "trace": the drivers of the trace unit and the trace buffer */
#include <inttypes.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "groups.h"
#include "system.h"
#include "traces.h"

#define WRITABLE (PROT_READ | PROT_WRITE)
/* A lap makes more trace than this. */
#define FEWEST_BYTES_OF_LAP 32
#define CALLS 100

static Trace run_trace(Settings settings, long syscall)
{
    Trace trace = trace_open(settings, maze_make(syscall));

    event_run(&trace.event, trace.maze, TRACED_LAPS);
    trace_consume(&trace);
    return trace;
}

static Trace run_with_option(const char *name, uint64_t value)
{
    Settings settings = tracer();
    Trace trace;

    tracer_set(&settings, name, value);
    trace = run_trace(settings, NO_SYSCALL);
    trace_expect(&trace, TRACED_LAPS);
    return trace;
}

static void test_plain(uint64_t unused)
{
    trace_try_out();
}

static void test_timestamps(uint64_t unused)
{
    uint64_t before = timer_count();
    Trace trace = run_with_option("timestamp", 1);

    expect_between("the first timestamp", trace.first_time, before,
                   trace.last_time - 1);
    expect_between("the last timestamp", trace.last_time, before,
                   timer_count());
}

static void test_cycles(uint64_t threshold)
{
    Settings settings = tracer();
    Trace trace;

    tracer_set(&settings, "cycacc", 1);
    tracer_set(&settings, "cc_threshold", threshold);
    trace = run_trace(settings, NO_SYSCALL);
    trace_expect(&trace, TRACED_LAPS);
    /* A count comes with a branch, and no block of the maze is long. */
    expect_between("the least cycle count", trace.fewest_cycles, threshold,
                   most_cycles(threshold + 50));
    expect(trace.cycles > TRACED_LAPS * LAP_STEPS * 9 / 10,
           "the cycle counts add up to only %" PRIu64, trace.cycles);
}

static void test_broadcast(uint64_t unused)
{
    Trace trace = run_with_option("branch_broadcast", 1);
    uint64_t taken = TRACED_LAPS * (uint64_t)maze_count(trace.maze, BIT(TAKEN));

    expect_between("the branches with a target", trace.maze_targets,
                   taken * 99 / 100, taken * 101 / 100);
}

/* A kernel at EL2 keeps the task's ID in CONTEXTIDR_EL2. */
static void test_context(uint64_t unused)
{
    Trace trace = run_with_option("contextid", 1);

    expect_between("the task's ID",
                   kernel_is_at_el2() ? trace.vmid : trace.context_id, gettid(),
                   gettid());
}

static void test_levels(uint64_t with_user)
{
    Settings settings = tracer();
    Trace trace;

    settings.attr.exclude_kernel = false;
    settings.attr.exclude_user = !with_user;
    trace = run_trace(settings, SYS_getppid);
    trace_expect(&trace, with_user ? TRACED_LAPS : 0);
    expect(trace.kernel_targets > TRACED_LAPS,
           "the trace has only %" PRIu64 " addresses in the kernel",
           trace.kernel_targets);
    expect(with_user || !trace.user_targets, "the trace has user addresses");
}

static void test_user(uint64_t unused)
{
    Trace trace = run_trace(tracer(), SYS_getppid);

    trace_expect(&trace, TRACED_LAPS);
    expect(!trace.kernel_targets, "the trace has addresses in the kernel");
}

static void test_task_switches(uint64_t unused)
{
    Settings settings = tracer();
    Trace trace;

    move_to_cpu(home_cpu());
    start_rival(maze_make(SYS_sched_yield));
    trace = run_trace(settings, SYS_sched_yield);
    trace_expect(&trace, TRACED_LAPS);
    expect(trace.parts > 1, "the task was never switched out");
}

/* The filter's range is the first instruction, which brings in its block. */
static __attribute__((noinline)) void run_a_lap(const Maze *maze)
{
    maze_run(maze, 1);
}

static __attribute__((noinline)) void end_of_interest(void)
{
    /* volatile, so that the calls stay. */
    asm volatile("");
}

static void test_filter(uint64_t starts_and_stops)
{
    Trace trace = trace_open(tracer(), maze_make(NO_SYSCALL));
    size_t start = (const char *)run_a_lap - __executable_start;
    size_t stop = (const char *)end_of_interest - __executable_start;
    char filter[200];

    if (starts_and_stops) {
        snprintf(filter, sizeof(filter), "start 0x%zx@/proc/self/exe, "
                 "stop 0x%zx@/proc/self/exe", start, stop);
    } else {
        snprintf(filter, sizeof(filter), "filter 0x%zx/4@/proc/self/exe",
                 start);
    }
    checked(ioctl(trace.event.fd, PERF_EVENT_IOC_SET_FILTER, filter), filter);
    trace.watched = (uintptr_t)run_a_lap;
    event_enable(&trace.event);
    for (unsigned i = 0; i < CALLS; i++) {
        maze_run(trace.maze, 1);
        run_a_lap(trace.maze);
        end_of_interest();
    }
    event_disable(&trace.event);
    trace_consume(&trace);
    trace_expect(&trace, starts_and_stops ? CALLS : 0);
    expect_between("the traced calls", trace.watched_hits, CALLS, CALLS + 2);
}

static Trace open_small(int protection, bool with_kernel)
{
    Settings settings = tracer();

    settings.attr.exclude_kernel = !with_kernel;
    return trace_open_on(THIS_TASK, settings, maze_make(NO_SYSCALL),
                         8 * getauxval(AT_PAGESZ), protection);
}

/* At each wrap, the trace between the limit and the interrupt is lost. */
static void test_wrapping(uint64_t with_kernel)
{
    Trace trace = open_small(WRITABLE, with_kernel);
    const uint64_t rounds = 100, laps = trace.size / 2048;
    uint64_t exact = trace_branches_in(&trace, rounds * laps);

    for (unsigned i = 0; i < rounds; i++) {
        event_run(&trace.event, trace.maze, laps);
        trace_consume(&trace);
    }
    expect(trace.event.page->aux_head > 2 * trace.size, "it never wrapped");
    expect(!trace.truncations, "the kernel says that the buffer was full");
    expect_between("the traced branches", trace.in_maze, exact * 98 / 100,
                   exact);
}

static void test_overrun(uint64_t unused)
{
    Trace trace = open_small(WRITABLE, false);

    for (unsigned i = 1; i <= 2; i++) {
        uint64_t before = trace.in_maze;

        event_run(&trace.event, trace.maze, trace.size / FEWEST_BYTES_OF_LAP);
        trace_consume(&trace);
        expect(trace.truncations >= i, "run %u is not marked as truncated", i);
        expect(trace.in_maze - before > trace.size / 4,
               "run %u gave only %" PRIu64 " branches", i,
               trace.in_maze - before);
    }
}

static void test_snapshot(uint64_t unused)
{
    Trace trace = open_small(PROT_READ, false);
    /* volatile, so that the trace has to name the call's target. */
    void (*volatile indirectly)(void) = end_of_interest;
    uint64_t head;

    trace.watched = (uintptr_t)end_of_interest;
    event_enable(&trace.event);
    maze_run(trace.maze, 4 * trace.size / FEWEST_BYTES_OF_LAP);
    indirectly();
    event_disable(&trace.event);
    head = __atomic_load_n(&trace.event.page->aux_head, __ATOMIC_ACQUIRE);
    expect(head > trace.size, "the head stands at %" PRIu64, head);
    /* A packet may be cut where the buffer has wrapped. */
    trace_follow(&trace, head, -head % trace.size);
    trace_follow(&trace, 0, head % trace.size);
    expect(trace.in_maze > trace.size / 4,
           "the snapshot has only %" PRIu64 " branches", trace.in_maze);
    expect(trace.watched_hits == 1, "the snapshot lacks the newest call");
}

const Case trace_cases[] = {
    { "every branch of a task, in order", test_plain, 0 },
    { "timestamps", test_timestamps, 0 },
    { "cycle counts", test_cycles, 20 },
    { "and with a high threshold", test_cycles, 1000 },
    { "branch broadcast", test_broadcast, 0 },
    { "the task's ID", test_context, 0 },
    { "user alone", test_user, 0 },
    { "kernel alone", test_levels, false },
    { "user and kernel", test_levels, true },
    { "across task switches", test_task_switches, 0 },
    { "a range of addresses", test_filter, false },
    { "an address to start and one to stop", test_filter, true },
    { "a buffer that wraps loses little", test_wrapping, false },
    { "also while its own handler is traced", test_wrapping, true },
    { "a full buffer stops, and starts again", test_overrun, 0 },
    { "a snapshot has the newest trace", test_snapshot, 0 },
    { 0 },
};
