/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Counts, which this machine gives exactly. */
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "groups.h"
#include "stacks.h"
#include "system.h"

#define LAPS 1000
#define CONFIG1_LONG BIT(0)
#define CONFIG1_USER_READS BIT(1)
#define CYCLE_COUNTER_INDEX 32

/* What reading a counter adds, if it has to be tried twice */
#define MAX_READING_INSNS 200
/* From the system call to the driver, in any kernel */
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

    expect_between(events[event].name, count, exact, exact);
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
    move_to_cpu(0);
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
    of_cpu = event_open(settings, 0, 0);
    event_enable(&of_cpu);
    settings.attr.config = BR_RETIRED;
    with_kernel = event_open(settings, THIS_TASK, 0);
    event_enable(&with_kernel);
    test_task_switches(0);
    expect(event_count(&of_cpu) > event_count(&with_kernel),
           "the CPU has fewer instructions than the task has branches");
}

static Event join(const Event *leader, Settings settings)
{
    settings.attr.disabled = false;
    return (Event) {
        .fd = checked(event_try(settings, THIS_TASK, leader->fd),
                      "adding to a group"),
    };
}

static void test_group(uint64_t unused)
{
    const Maze *maze = maze_make(NO_SYSCALL);
    Event group[ARRAY_SIZE(events)];
    uint64_t after_one[ARRAY_SIZE(events)];

    need_pmu();
    group[0] = event_open(counter_of(events[0].number), THIS_TASK, 0);
    for (unsigned i = 1; i < ARRAY_SIZE(events); i++) {
        group[i] = join(&group[0], counter_of(events[i].number));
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
    both = join(&user, settings);
    settings.attr.exclude_user = true;
    kernel = join(&user, settings);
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

/* The asm is volatile, since each read gives another count. */
static uint64_t read_counter(uint64_t index)
{
    uint64_t count;

    if (index == CYCLE_COUNTER_INDEX) {
        asm volatile("isb; mrs %0, pmccntr_el0" : "=r"(count));
    } else {
        asm volatile("msr pmselr_el0, %1; isb; mrs %0, pmxevcntr_el0"
                     : "=r"(count) : "r"(index - 1));
    }
    return count;
}

static uint64_t read_in_user_space(const Event *event)
{
    const struct perf_event_mmap_page *page = event->page;
    uint64_t count;
    uint32_t lock;

    do {
        unsigned unused_bits;

        lock = __atomic_load_n(&page->lock, __ATOMIC_ACQUIRE);
        unused_bits = 64 - page->pmc_width;
        expect(page->index, "the event has no counter");
        count = page->offset + ((int64_t)(read_counter(page->index) <<
                                          unused_bits) >> unused_bits);
        __atomic_thread_fence(__ATOMIC_SEQ_CST);
    } while (__atomic_load_n(&page->lock, __ATOMIC_ACQUIRE) != lock);
    return count;
}

static void test_user_reads(uint64_t number)
{
    const Maze *maze = maze_make(NO_SYSCALL);
    const uint64_t exact = (uint64_t)LAPS * LAP_STEPS;
    Settings settings = counter_of(number);
    uint64_t before;
    Event event;

    need_pmu();
    if (read_number("/proc/sys/kernel/perf_user_access") != 1) {
        skip("it needs the sysctl kernel.perf_user_access=1");
    }
    settings.attr.config1 = CONFIG1_USER_READS;
    event = event_open(settings, THIS_TASK, 0);
    event_enable(&event);
    expect(event.page->cap_user_rdpmc, "the event does not offer it");
    before = read_in_user_space(&event);
    maze_run(maze, LAPS);
    expect_between("the count", read_in_user_space(&event) - before, exact,
                   exact + MAX_READING_INSNS);
}

static void pass_at_once(int signal_number)
{
    _exit(0);
}

static void test_forbidden_read(uint64_t unused)
{
    Event event;

    need_pmu();
    event = event_open(counter_of(CPU_CYCLES), THIS_TASK, 0);
    event_enable(&event);
    sigaction(SIGILL, &(struct sigaction) { .sa_handler = pass_at_once }, NULL);
    read_counter(CYCLE_COUNTER_INDEX);
    fail("the read did not trap");
}

const Case counts_cases[] = {
    { "each event alone", test_each, 0 },
    { "each event in 64 bits", test_each, CONFIG1_LONG },
    { "a group", test_group, 0 },
    { "across task switches", test_task_switches, 0 },
    { "beside an event of the CPU", test_beside_cpu_event, 0 },
    { "user and kernel add up", test_exclusion, 0 },
    { "the kernel is counted up to the stop", test_last_instructions, 0 },
    { "an event counter samples at its period", test_sampling, INST_RETIRED },
    { "the cycle counter samples at its period", test_sampling, CPU_CYCLES },
    { "a new period acts at once", test_new_period, 0 },
    { "user space reads an event counter", test_user_reads, INST_RETIRED },
    { "user space reads the cycle counter", test_user_reads, CPU_CYCLES },
    { "user space reads nothing unasked", test_forbidden_read, 0 },
    { 0 },
};
