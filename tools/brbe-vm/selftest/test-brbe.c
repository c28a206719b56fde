/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cases for branch stacks: records, filters, privilege, tasks and freezing. */
#include <sys/syscall.h>
#include <unistd.h>

#include "groups.h"
#include "stacks.h"
#include "system.h"

#define ALL_BRANCHES (USER_BRANCHES | BRANCH(KERNEL))
#define KERNEL_BRANCHES (BRANCH(ANY) | BRANCH(KERNEL))

/* A late freeze lets in the exception and the start of its handler. */
#define MAX_LATE_RECORDS 7

static StackTally record(Settings settings, const Maze *maze, uint64_t laps)
{
    Event event = sampler_open(settings, THIS_TASK);
    StackTally tally;

    event_run(&event, maze, laps);
    tally = stacks_check(&event, (StackSource) { .maze = maze });
    stacks_expect_all(&event, tally);
    return tally;
}

static void test_whole_buffer(uint64_t unused)
{
    need_brbe();
    stacks_try_out();
}

static void test_filter(uint64_t filter)
{
    StackTally tally;

    need_brbe();
    tally = record(sampler_of(filter | BRANCH(USER)), maze_make(NO_SYSCALL),
                   SAMPLED_LAPS / 4);
    /* Short stacks mean that the driver filters in software, not in BRBE. */
    expect_between("samples with a full buffer", tally.full,
                   tally.samples * 3 / 4, tally.samples);
}

static void test_refusal(uint64_t filter)
{
    need_brbe();
    event_expect_refusal("the event", sampler_of(filter | BRANCH(USER)),
                         THIS_TASK);
}

/* An event that restarts must see no records from the event that ran before. */
static void test_restarts(uint64_t unused)
{
    const Maze *mazes[] = { maze_make(NO_SYSCALL), maze_make(NO_SYSCALL) };
    Event events[2];

    need_brbe();
    for (unsigned i = 0; i < ARRAY_SIZE(events); i++) {
        events[i] = sampler_open(sampler_of(BRANCH(COND) | BRANCH(USER)),
                                 THIS_TASK);
    }
    for (unsigned round = 0; round < 200; round++) {
        event_run(&events[round % 2], mazes[round % 2], 3);
    }
    for (unsigned i = 0; i < ARRAY_SIZE(events); i++) {
        StackTally tally =
            stacks_check(&events[i], (StackSource) { .maze = mazes[i] });

        expect(tally.records, "there are no records");
    }
}

/* BRBE records what either event wants, and the driver must separate them. */
static void run_two_events(uint64_t first, uint64_t second)
{
    const Maze *maze = maze_make(SYS_getppid);
    Settings other = sampler_of(second);
    Event events[2];

    need_brbe();
    other.attr.sample_period = PERIOD + PERIOD / 3;
    events[0] = sampler_open(sampler_of(first), THIS_TASK);
    events[1] = sampler_open(other, THIS_TASK);
    event_enable(&events[0]);
    event_run(&events[1], maze, SAMPLED_LAPS);
    event_disable(&events[0]);
    for (unsigned i = 0; i < ARRAY_SIZE(events); i++) {
        stacks_expect_all(&events[i], stacks_check(&events[i],
                          (StackSource) { .maze = maze, .shares_brbe = true }));
    }
}

static void test_two_filters(uint64_t unused)
{
    run_two_events(BRANCH(COND) | BRANCH(USER),
                   BRANCH(ANY_CALL) | BRANCH(USER));
}

static void test_two_privileges(uint64_t unused)
{
    run_two_events(USER_BRANCHES, KERNEL_BRANCHES);
}

static void test_privilege(uint64_t filter)
{
    unsigned wanted = 0;
    Settings settings = sampler_of(filter);
    StackTally tally;

    need_brbe();
    /* So that samples fall in the kernel too */
    settings.attr.exclude_kernel = false;
    if (filter & BRANCH(KERNEL)) {
        wanted |= filter & BRANCH(ANY_RETURN) ? 0 : BIT(PERF_BR_SYSCALL);
        wanted |= filter & BRANCH(ANY_CALL) ? 0 : BIT(PERF_BR_ERET);
    }
    /* A lap and its system call may keep in step with any one period. */
    for (unsigned more = 1; more == 1 || (wanted && more < 100); more += 22) {
        settings.attr.sample_period = 2 * PERIOD + more;
        tally = record(settings, maze_make(SYS_getppid), SAMPLED_LAPS);
        wanted &= ~tally.types;
    }
    expect(!(wanted & BIT(PERF_BR_SYSCALL)), "no record is of a system call");
    expect(!(wanted & BIT(PERF_BR_ERET)),
           "no record is of an exception return");
    expect(tally.records || !(filter & BRANCH(USER)),
           "no record is of a user branch");
}

/* "hv" asks for EL2's branches, which are the kernel's only under VHE. */
static void test_hypervisor(uint64_t unused)
{
    const Maze *maze = maze_make(SYS_getppid);
    bool at_el2 = kernel_is_at_el2();
    Settings settings = sampler_of(USER_BRANCHES | BRANCH(HV));
    StackTally tally;
    Event event;

    need_brbe();
    event = sampler_open(settings, THIS_TASK);
    event_run(&event, maze, SAMPLED_LAPS / 4);
    /* stacks_check() takes any other kernel address for a leak. */
    event.attr.branch_sample_type |= at_el2 ? BRANCH(KERNEL) : 0;
    tally = stacks_check(&event, (StackSource) { .maze = maze });
    expect(tally.records, "no record is of a user branch");
    expect(tally.kernel_records || !at_el2, "no record is of EL2");
}

static void test_own_event_of_task(uint64_t filter)
{
    need_brbe();
    move_to_cpu(home_cpu());
    start_rival(maze_make(SYS_sched_yield));
    record(sampler_of(filter), maze_make(SYS_sched_yield), SAMPLED_LAPS / 2);
}

static void test_event_of_cpu(uint64_t filter)
{
    StackSource tasks[] = {
        { .maze = maze_make(SYS_sched_yield), .pid = getpid() },
        { .maze = maze_make(SYS_sched_yield) },
    };
    Event event;

    need_brbe();
    move_to_cpu(home_cpu());
    tasks[1].pid = start_rival(tasks[1].maze);
    event = sampler_open(sampler_of(filter), home_cpu());
    event_run(&event, tasks[0].maze, SAMPLED_LAPS / 2);
    for (unsigned i = 0; i < ARRAY_SIZE(tasks); i++) {
        expect(stacks_check(&event, tasks[i]).records, "a task has no records");
    }
}

static void test_freeze(uint64_t event)
{
    Settings settings = sampler_of(ALL_BRANCHES);
    StackTally tally;

    need_brbe();
    settings.attr.config = event;
    tally = record(settings, maze_make(NO_SYSCALL), SAMPLED_LAPS);
    expect(tally.most_above_maze <= MAX_LATE_RECORDS,
           "a sample starts with %u records of the interrupt's handler",
           tally.most_above_maze);
}

const Case records_cases[] = {
    { "every record of every bank, with cycles and flags", test_whole_buffer,
      0 },
    { "no_cycles", test_filter, BRANCH(ANY) | BRANCH(NO_CYCLES) },
    { "no_flags", test_filter, BRANCH(ANY) | BRANCH(NO_FLAGS) },
    { "none is left from an earlier event", test_restarts, 0 },
    { 0 },
};

const Case filters_cases[] = {
    { "any_call", test_filter, BRANCH(ANY_CALL) },
    { "any_ret", test_filter, BRANCH(ANY_RETURN) },
    { "call", test_filter, BRANCH(CALL) },
    { "ind_call", test_filter, BRANCH(IND_CALL) },
    { "ind_jmp", test_filter, BRANCH(IND_JUMP) },
    { "cond", test_filter, BRANCH(COND) },
    { "cond, ind_jmp and any_ret together", test_filter,
      BRANCH(COND) | BRANCH(IND_JUMP) | BRANCH(ANY_RETURN) },
    { "two events with different filters", test_two_filters, 0 },
    { "abort_tx is refused", test_refusal, BRANCH(ANY) | BRANCH(ABORT_TX) },
    { "stack is refused", test_refusal, BRANCH(ANY) | BRANCH(CALL_STACK) },
    { "a filter with no type is refused", test_refusal, 0 },
    { 0 },
};

const Case privilege_cases[] = {
    { "user alone", test_privilege, USER_BRANCHES },
    { "kernel alone", test_privilege, KERNEL_BRANCHES },
    { "both", test_privilege, ALL_BRANCHES },
    { "calls and exceptions", test_privilege,
      BRANCH(ANY_CALL) | BRANCH(USER) | BRANCH(KERNEL) },
    { "returns and exception returns", test_privilege,
      BRANCH(ANY_RETURN) | BRANCH(USER) | BRANCH(KERNEL) },
    { "a user event beside a kernel one", test_two_privileges, 0 },
    { "hv has the kernel's branches only at EL2", test_hypervisor, 0 },
    { 0 },
};

const Case tasks_cases[] = {
    { "a task's event sees no other task", test_own_event_of_task,
      USER_BRANCHES },
    { "nor with the kernel's branches", test_own_event_of_task, ALL_BRANCHES },
    { "a CPU's event keeps tasks apart", test_event_of_cpu, USER_BRANCHES },
    { 0 },
};

const Case freeze_cases[] = {
    { "comes with the overflow of instructions", test_freeze, INST_RETIRED },
    { "comes with the overflow of cycles", test_freeze, CPU_CYCLES },
    { 0 },
};
