/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cases for the Statistical Profiling Extension. */
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "groups.h"
#include "samples.h"
#include "system.h"

/* The largest PMSIDR_EL1.MaxSize of this machine */
#define MAX_RECORD_SIZE 128

static Profile run_profile(Settings settings, long syscall, unsigned kinds)
{
    Profile profile;

    need_spe();
    profile = profile_open(settings, maze_make(syscall), ROOMY_BUFFER);
    event_run(&profile.event, profile.maze, PROFILED_LAPS);
    profile_consume(&profile);
    if (kinds) {
        profile_expect(&profile, PROFILED_LAPS, kinds);
    }
    return profile;
}

static void test_plain(uint64_t unused)
{
    need_spe();
    profile_try_out();
}

static void test_config(uint64_t config)
{
    unsigned kinds = (config & SPE_BRANCHES ? BIT(TAKEN) | BIT(NOT_TAKEN) : 0) |
                     (config & SPE_LOADS ? BIT(LOAD) : 0) |
                     (config & SPE_STORES ? BIT(STORE) : 0);

    run_profile(profiler_of(config), NO_SYSCALL, kinds ?: EVERY_KIND);
}

static void test_newer_filter(uint64_t which)
{
    static const struct {
        uint64_t config;
        unsigned kinds;
    } filters[] = {
        { SPE_FLOAT, BIT(FLOAT) },
        { SPE_SIMD, BIT(VECTOR) },
        /* A masked type that is not asked for must be absent. */
        { SPE_BRANCHES_MASKED | SPE_LOADS_MASKED,
          ~(unsigned)(BIT(TAKEN) | BIT(NOT_TAKEN) | BIT(LOAD)) },
    };

    need_spe();
    if (!spe_has_extended_filter()) {
        skip("SPE has no extended type filter: it needs spe-version=v1p4");
    }
    run_profile(profiler_of(filters[which].config), NO_SYSCALL,
                filters[which].kinds);
}

static void test_jitter(uint64_t unused)
{
    Profile profile = run_profile(profiler_of(SPE_JITTER), NO_SYSCALL, 0);

    /* Jitter adds up to 255 instructions to each interval. */
    expect_between("samples", profile.in_maze, LAP_STEPS * 4 / 5, LAP_STEPS);
    expect_between("samples that are an interval apart", profile.in_step, 0,
                   profile.in_maze / 10);
}

/* PMSIRR_EL1 has no bits for the low byte of an interval. */
static void test_odd_period(uint64_t unused)
{
    Settings settings = profiler_of(0);
    Profile profile;

    settings.attr.sample_period = SPE_INTERVAL + 255;
    profile = run_profile(settings, NO_SYSCALL, EVERY_KIND);
    profile_expect_in_step(&profile);
}

static void test_physical_time(uint64_t unused)
{
    uint64_t before = timer_count();
    Profile profile = run_profile(profiler_of(SPE_TIMESTAMPS |
                                              SPE_PHYSICAL_TIME),
                                  NO_SYSCALL, EVERY_KIND);

    expect_between("the last timestamp", profile.last_time, before,
                   timer_count());
}

static void test_event_filter(uint64_t inverted)
{
    Settings settings = profiler_of(inverted ? SPE_BRANCHES : 0);
    Profile profile;

    settings.attr.config1 = inverted ? 0 : SPE_EVENT_NOT_TAKEN;
    settings.config3 = inverted ? SPE_EVENT_NOT_TAKEN : 0;
    profile = run_profile(settings, NO_SYSCALL, 0);
    /* The loop's branch counts as TAKEN, but falls through in the last lap. */
    if (!inverted) {
        profile.kinds &= ~BIT(TAKEN);
    }
    profile_expect(&profile, PROFILED_LAPS, BIT(inverted ? TAKEN : NOT_TAKEN));
}

static void test_latency_filter(uint64_t unused)
{
    Settings settings = profiler_of(0);

    settings.attr.config2 = 4000;
    expect_between("samples", run_profile(settings, NO_SYSCALL, 0).in_maze, 0,
                   0);
}

/* config4 has a bit for each data source to leave out. */
static void test_source_filter(uint64_t unused)
{
    Settings settings = profiler_of(0);

    need_spe();
    if (!spe_has_source_filter()) {
        skip("SPE has no data source filter: it needs memory-model=on and "
             "spe-version=v1p4");
    }
    settings.config4 = UINT64_MAX;
    run_profile(settings, NO_SYSCALL, ~(unsigned)BIT(LOAD));
}

static void test_user(uint64_t unused)
{
    run_profile(profiler_of(0), SYS_getppid, EVERY_KIND);
}

static void test_kernel(uint64_t unused)
{
    Settings settings = profiler_of(0);

    settings.attr.exclude_kernel = false;
    settings.attr.exclude_user = true;
    expect(run_profile(settings, SYS_getppid, 0).in_kernel,
           "there are no samples");
}

static void test_task_switches(uint64_t unused)
{
    move_to_cpu(home_cpu());
    start_rival(maze_make(SYS_sched_yield));
    run_profile(profiler_of(0), SYS_sched_yield, EVERY_KIND);
}

/* Each run fills about a third of the buffer, which interrupts at each half. */
static void test_wrapping(uint64_t unused)
{
    const size_t size = 16 * getauxval(AT_PAGESZ);
    const uint64_t laps = size / 48, runs = 8;
    Profile profile;

    need_spe();
    profile = profile_open(profiler_of(SPE_TIMESTAMPS), maze_make(NO_SYSCALL),
                           size);
    for (unsigned i = 0; i < runs; i++) {
        event_run(&profile.event, profile.maze, laps);
        profile_consume(&profile);
    }
    expect(profile.event.page->aux_head > size, "the buffer has not wrapped");
    profile_expect(&profile, runs * laps, EVERY_KIND);
}

static void test_overrun(uint64_t unused)
{
    const size_t size = 4 * getauxval(AT_PAGESZ);
    Profile profile;

    need_spe();
    profile = profile_open(profiler_of(0), maze_make(NO_SYSCALL), size);
    for (unsigned i = 0; i < 2; i++) {
        unsigned before = profile.in_maze;

        event_run(&profile.event, profile.maze, size / 4);
        profile_consume(&profile);
        expect(profile.in_maze - before > size / 4 / 64,
               "run %u gave only %u samples", i, profile.in_maze - before);
    }
}

/*
 * A reader of a snapshot cannot find the start of a record that was partly
 * overwritten, so perf relies on each half of the buffer starting with one.
 */
static void test_snapshot(uint64_t unused)
{
    const size_t half = 2 * getauxval(AT_PAGESZ);
    uint64_t head, newer, near_end;
    Profile profile;

    need_spe();
    profile = profile_open_bare(profiler_of(SPE_TIMESTAMPS),
                                maze_make(NO_SYSCALL));
    checked(profile_map(&profile, 2 * half, PROT_READ), "mmap of SPE's buffer");
    event_enable(&profile.event);
    /* A record has over 16 bytes, so this fills the buffer more than once. */
    maze_run(profile.maze, half / 2);
    near_end = timer_count();
    maze_run(profile.maze, 10);
    event_disable(&profile.event);

    head = profile.event.page->aux_head % (2 * half);
    newer = head / half * half;
    profile_decode(&profile, half - newer, 2 * half - newer);
    profile_decode(&profile, newer, head);
    expect_between("samples", profile.in_maze, half / MAX_RECORD_SIZE,
                   UINT32_MAX);
    profile_expect_in_step(&profile);
    expect_between("the last timestamp", profile.last_time, near_end,
                   timer_count());
}

/* Returns the PMU's count of the samples that SPE takes in a run. */
static uint64_t samples_taken(const Profile *profile)
{
    Event feed = event_open(counter_of(SAMPLE_FEED), THIS_TASK, 0);

    event_enable(&feed);
    event_run(&profile->event, profile->maze, PROFILED_LAPS);
    event_disable(&feed);
    return event_count(&feed);
}

static void test_discard(uint64_t unused)
{
    Profile profile;

    need_spe();
    need_pmu();
    profile = profile_open(profiler_of(SPE_DISCARD), maze_make(NO_SYSCALL),
                           ROOMY_BUFFER);
    expect_between("SAMPLE_FEED", samples_taken(&profile), LAP_STEPS - 2,
                   LAP_STEPS + 2);
    expect_between("bytes of trace", profile.event.page->aux_head, 0, 0);
}

static void test_late_buffer(uint64_t unused)
{
    Profile profile;

    need_spe();
    need_pmu();
    profile = profile_open_bare(profiler_of(0), maze_make(NO_SYSCALL));
    expect_between("SAMPLE_FEED with no buffer", samples_taken(&profile), 0, 0);
    checked(profile_map(&profile, ROOMY_BUFFER, PROT_READ | PROT_WRITE),
            "mmap of SPE's buffer");
    expect_between("SAMPLE_FEED", samples_taken(&profile), LAP_STEPS - 2,
                   LAP_STEPS + 2);
    profile_consume(&profile);
    profile_expect(&profile, PROFILED_LAPS, EVERY_KIND);
}

/* An event that has SPE to itself runs for all the time that it is enabled. */
static void test_read_while_running(uint64_t unused)
{
    struct {
        uint64_t count, enabled, running;
    } times;
    Settings settings = profiler_of(0);
    Profile profile;

    need_spe();
    settings.attr.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED |
                                PERF_FORMAT_TOTAL_TIME_RUNNING;
    profile = profile_open(settings, maze_make(NO_SYSCALL), ROOMY_BUFFER);
    event_enable(&profile.event);
    maze_run(profile.maze, PROFILED_LAPS);
    checked(read(profile.event.fd, &times, sizeof(times)), "reading the event");
    maze_run(profile.maze, PROFILED_LAPS);
    event_disable(&profile.event);
    expect(times.enabled, "it has been enabled for no time");
    expect_between("the time that it ran", times.running, times.enabled,
                   times.enabled);
    profile_consume(&profile);
    profile_expect(&profile, 2 * PROFILED_LAPS, EVERY_KIND);
}

const Case spe_cases[] = {
    { "each sample's type, addresses and place", test_plain, 0 },
    { "timestamps", test_config, SPE_TIMESTAMPS },
    { "physical timestamps", test_physical_time, 0 },
    { "physical addresses", test_config, SPE_PHYSICAL },
    { "jitter", test_jitter, 0 },
    { "a period is rounded down to a multiple of 256", test_odd_period, 0 },
    { "the branch filter", test_config, SPE_BRANCHES },
    { "the load filter", test_config, SPE_LOADS },
    { "the store filter", test_config, SPE_STORES },
    { "the floating-point filter", test_newer_filter, 0 },
    { "the SIMD filter", test_newer_filter, 1 },
    { "the filter's masks", test_newer_filter, 2 },
    { "the event filter", test_event_filter, false },
    { "the inverted event filter", test_event_filter, true },
    { "the latency filter", test_latency_filter, 0 },
    { "the data source filter", test_source_filter, 0 },
    { "user alone", test_user, 0 },
    { "kernel alone", test_kernel, 0 },
    { "across task switches", test_task_switches, 0 },
    { "a buffer that wraps loses nothing", test_wrapping, 0 },
    { "a full buffer stops, and starts again", test_overrun, 0 },
    { "a snapshot has the newest records, whole", test_snapshot, 0 },
    { "discard mode samples, and writes nothing", test_discard, 0 },
    { "nothing is sampled until there is a buffer", test_late_buffer, 0 },
    { "a read gives its times, and loses nothing", test_read_while_running, 0 },
    { 0 },
};
