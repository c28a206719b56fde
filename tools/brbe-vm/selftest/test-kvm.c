/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cases for a KVM host's events while its guest runs another maze. */
#include "groups.h"
#include "kvm-probes.h"
#include "samples.h"
#include "stacks.h"
#include "system.h"
#include "traces.h"
#include "vcpu.h"

#define GUEST_DATA (GUEST_CODE + MAZE_SIZE / 2)
#define GUEST_END (GUEST_CODE + MAZE_SIZE - 4)

#define ROUNDS 20
#define GUEST_LAPS 100

static Vcpu guest_make(void)
{
    uint32_t *code = maze_make(NO_SYSCALL)->code;

    /* x2 is 0 after the last lap. */
    code[(GUEST_END - GUEST_CODE) / 4] = STR_XZR_X2;
    return vcpu_make(code, false);
}

static void guest_run(const Vcpu *guest, uint64_t laps)
{
    vcpu_set(guest, 2, laps);
    vcpu_set(guest, 3, GUEST_DATA);
    vcpu_set(guest, 10, GUEST_END);
    vcpu_run(guest, GUEST_CODE);
}

static void take_turns(const Vcpu *guest, const Event *event, const Maze *maze,
                       uint64_t laps)
{
    event_enable(event);
    for (unsigned round = 0; round < ROUNDS; round++) {
        guest_run(guest, GUEST_LAPS);
        maze_run(maze, laps / ROUNDS);
    }
    event_disable(event);
}

/* The cycles of the guest alone, or else of the host alone */
static Event open_cycles(bool of_guest)
{
    Settings settings = counter_of(CPU_CYCLES);

    need_counters_switched();
    settings.attr.exclude_kernel = false;
    settings.attr.exclude_host = of_guest;
    settings.attr.exclude_guest = !of_guest;
    return event_open(settings, THIS_TASK, 0);
}

static uint64_t count_guest(const Vcpu *guest, const Event *event,
                            uint64_t laps)
{
    uint64_t before = event_count(event);

    event_enable(event);
    guest_run(guest, laps);
    event_disable(event);
    return event_count(event) - before;
}

static void test_guest_count(uint64_t unused)
{
    const uint64_t laps = 1000, exact = laps * LAP_STEPS;
    Vcpu guest = guest_make();
    Event event = open_cycles(true);

    /* The extra instruction is the branch out of the maze. */
    expect_between("cycles", count_guest(&guest, &event, laps), exact + 1,
                   most_cycles(exact + 1));
}

static void test_host_count(uint64_t unused)
{
    const uint64_t laps = 50000;
    Vcpu guest = guest_make();
    Event event = open_cycles(false);

    guest_run(&guest, 1);
    /* The host has its interrupts to serve meanwhile. */
    expect_between("cycles", count_guest(&guest, &event, laps), 1,
                   laps * LAP_STEPS / 2);
}

static void test_branches(uint64_t filter)
{
    StackSource source = { .maze = maze_make(NO_SYSCALL), .shares_brbe = true };
    Settings settings = sampler_of(filter);
    Vcpu guest = guest_make();
    StackTally tally;
    Event event;

    need_brbe();
    /* So that samples fall in the guest too */
    settings.attr.exclude_kernel = false;
    settings.attr.sample_period = 2 * PERIOD + 1;
    event = sampler_open(settings, THIS_TASK);
    take_turns(&guest, &event, source.maze, SAMPLED_LAPS);
    tally = stacks_check(&event, source);
    expect(tally.in_maze > SAMPLES / 4 && tally.records > tally.in_maze,
           "the host's workload has only %u samples and %u records",
           tally.in_maze, tally.records);
}

static void profile_beside(const Vcpu *guest, bool with_kernel)
{
    const uint64_t laps = 200ULL * ROUNDS;
    Settings settings = profiler_of(0);
    Profile profile;

    settings.attr.exclude_kernel = !with_kernel;
    profile = profile_open(settings, maze_make(NO_SYSCALL), 4 * ROOMY_BUFFER);
    take_turns(guest, &profile.event, profile.maze, laps);
    profile_consume(&profile);
    profile_expect(&profile, laps, EVERY_KIND);
}

static void test_profile(uint64_t with_kernel)
{
    Vcpu guest = guest_make();

    need_spe();
    guest_run(&guest, GUEST_LAPS);
    profile_beside(&guest, with_kernel);
}

/* At a guest's first run, the hypervisor takes pages from the host. */
static void test_profile_of_start(uint64_t with_kernel)
{
    Vcpu guest = guest_make();

    need_spe();
    if (kvm_is_protected()) {
        skip("pKVM does not keep SPE's buffer mapped when it takes a page");
    }
    profile_beside(&guest, with_kernel);
}

static void test_trace(uint64_t with_kernel)
{
    Settings settings = tracer();
    Vcpu guest = guest_make();
    Trace trace;

    settings.attr.exclude_kernel = !with_kernel;
    settings.attr.exclude_guest = true;
    guest_run(&guest, GUEST_LAPS);
    trace = trace_open(settings, maze_make(NO_SYSCALL));
    take_turns(&guest, &trace.event, trace.maze, TRACED_LAPS);
    trace_consume(&trace);
    trace_expect(&trace, TRACED_LAPS);
    expect(!trace.guest_targets, "the host's trace has the guest's branches");
}

const Case kvm_cases[] = {
    { "a count of the guest is exact", test_guest_count, 0 },
    { "a count of the host leaves the guest out", test_host_count, 0 },
    { "user branches leave the guest out", test_branches, USER_BRANCHES },
    { "so do the kernel's", test_branches, USER_BRANCHES | BRANCH(KERNEL) },
    { "SPE loses no user sample to a guest", test_profile, false },
    { "nor while it samples the kernel", test_profile, true },
    { "nor to a guest's first run", test_profile_of_start, false },
    { "nor to that while it samples the kernel", test_profile_of_start, true },
    { "trace has all of the host's branches, and none of a guest's",
      test_trace, false },
    { "also while it traces the kernel", test_trace, true },
    { "a guest that is not offered BRBE cannot use it", probe_hiding, BRBE },
    { "nor SPE", probe_hiding, SPE },
    { "nor trace", probe_hiding, TRACE },
    { "a guest cannot read the host's BRBE", probe_reading, BRBE },
    { "nor its SPE", probe_reading, SPE },
    { "nor its counters", probe_reading, PMU },
    { "nor its trace unit", probe_reading, TRACE },
    { "a guest cannot change the host's BRBE", probe_writing, BRBE },
    { "nor the host's SPE", probe_writing, SPE },
    { "nor the host's counters", probe_writing, PMU },
    { "nor the host's trace", probe_writing, TRACE },
    { "a guest's BRBE outlives the host's turn and another guest's",
      probe_keeping, BRBE },
    { "so does its SPE", probe_keeping, SPE },
    { "so do its counters", probe_keeping, PMU },
    { "so does its trace unit", probe_keeping, TRACE },
    { 0 },
};
