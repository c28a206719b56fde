/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cases for events that the hardware cannot honour, or a user may not have. */
#include <errno.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

#include "groups.h"
#include "samples.h"
#include "stacks.h"
#include "system.h"

#define PARANOID "/proc/sys/kernel/perf_event_paranoid"
#define NO_KERNEL_PROFILING 2
#define NOBODY 65534

static void expect_support(const char *what, Settings settings, bool supported)
{
    if (supported) {
        close(checked(event_try(settings, THIS_TASK, -1), what));
    } else {
        event_expect_refusal(what, settings, THIS_TASK);
    }
}

/* No filter of the PMU or of SPE knows the idle task. */
static void test_idle(uint64_t of_spe)
{
    Settings settings = of_spe ? profiler_of(0) : counter_of(INST_RETIRED);

    (of_spe ? need_spe : need_pmu)();
    settings.attr.exclude_idle = true;
    event_expect_refusal("the event", settings, THIS_TASK);
}

/* CHAIN would count the overflows of whichever event has the counter below. */
static void test_chain(uint64_t unused)
{
    need_pmu();
    event_expect_refusal("the event", counter_of(CHAIN), THIS_TASK);
}

static void test_threshold(uint64_t unused)
{
    long most = pmu_attribute(home_cpu(), "caps/threshold_max");
    Settings settings = counter_of(LD_RETIRED);

    need_pmu();
    expect(most >= 0, "there is no caps/threshold_max");
    settings.attr.config1 = CONFIG1_THRESHOLD(most);
    expect_support("threshold_max", settings, true);
    if (most < MAX_THRESHOLD) {
        settings.attr.config1 = CONFIG1_THRESHOLD(most + 1);
        expect_support("a higher threshold", settings, false);
    }
}

/* User access is for a task that monitors itself. */
static void test_user_reads_of_cpu(uint64_t unused)
{
    Settings settings = counter_of(INST_RETIRED);

    need_pmu();
    settings.attr.config1 = CONFIG1_USER_READS;
    event_expect_refusal("the event", settings, home_cpu());
}

/* KVM turns BRBE off in a guest, so such an event could record nothing. */
static void test_branches_of_guest(uint64_t unused)
{
    Settings settings = sampler_of(USER_BRANCHES);

    need_brbe();
    settings.attr.exclude_host = true;
    event_expect_refusal("the event", settings, THIS_TASK);
}

/* SPE's interval is in operations, and no interrupt comes to adjust it. */
static void test_spe_frequency(uint64_t unused)
{
    Settings settings = profiler_of(0);

    need_spe();
    settings.attr.freq = true;
    settings.attr.sample_freq = 100;
    event_expect_refusal("the event", settings, THIS_TASK);
}

static void test_spe_events(uint64_t unused)
{
    uint64_t filterable;

    need_spe();
    filterable = spe_filterable_events();
    for (unsigned bit = 0; bit < 64; bit++) {
        Settings plain = profiler_of(0), inverted = plain;

        plain.attr.config1 = inverted.config3 = BIT(bit);
        expect_support("a bit of event_filter", plain, filterable & BIT(bit));
        expect_support("a bit of inv_event_filter", inverted,
                       filterable & BIT(bit));
    }
}

static void test_spe_newer_filters(uint64_t unused)
{
    static const uint64_t extended[] = {
        SPE_BRANCHES_MASKED, SPE_LOADS_MASKED, SPE_STORES_MASKED, SPE_SIMD,
        SPE_SIMD_MASKED, SPE_FLOAT, SPE_FLOAT_MASKED,
    };
    Settings source = profiler_of(0);

    need_spe();
    for (size_t i = 0; i < ARRAY_SIZE(extended); i++) {
        expect_support("an extended type filter", profiler_of(extended[i]),
                       spe_has_extended_filter());
    }
    source.config4 = BIT(0);
    /* A kernel that does not know config4 says E2BIG. */
    expect((event_try(source, THIS_TASK, -1) >= 0) == spe_has_source_filter(),
           "the data source filter does not follow its file in sysfs");
}

/* Returns 0 if an ordinary user can open SPE with @config, or else errno. */
static int error_for_user(uint64_t config)
{
    Settings settings = profiler_of(config);
    long paranoid = read_number(PARANOID);
    int error;

    write_number(PARANOID, NO_KERNEL_PROFILING);
    checked(seteuid(NOBODY), "seteuid");
    error = event_try(settings, THIS_TASK, -1) < 0 ? errno : 0;
    checked(seteuid(0), "seteuid");
    write_number(PARANOID, paranoid);
    return error;
}

static void test_spe_privilege(uint64_t unused)
{
    need_spe();
    if (seteuid(0) < 0) {
        skip("there are no users: it needs CONFIG_MULTIUSER");
    }
    expect_between("errno for ts_enable", error_for_user(SPE_TIMESTAMPS), 0, 0);
    expect_between("errno for pa_enable", error_for_user(SPE_PHYSICAL), EACCES,
                   EACCES);
    expect_between("errno for pct_enable", error_for_user(SPE_PHYSICAL_TIME),
                   EACCES, EACCES);
}

/* A snapshot needs two halves, and a limit is a multiple of the page size. */
static void test_spe_one_page(uint64_t unused)
{
    Profile profile;

    need_spe();
    profile = profile_open_bare(profiler_of(0), maze_make(NO_SYSCALL));
    expect(profile_map(&profile, getauxval(AT_PAGESZ), PROT_READ) < 0,
           "the buffer was accepted");
}

const Case refusals_cases[] = {
    { "exclude_idle on the PMU", test_idle, false },
    { "CHAIN as an event of its own", test_chain, 0 },
    { "a threshold above threshold_max", test_threshold, 0 },
    { "user reads of a CPU's event", test_user_reads_of_cpu, 0 },
    { "a branch stack of guests alone", test_branches_of_guest, 0 },
    { "exclude_idle on SPE", test_idle, true },
    { "a frequency for SPE", test_spe_frequency, 0 },
    { "just the events that SPE cannot filter on", test_spe_events, 0 },
    { "just the filters that SPE lacks", test_spe_newer_filters, 0 },
    { "physical addresses and time, to a user", test_spe_privilege, 0 },
    { "a snapshot of one page", test_spe_one_page, 0 },
    { 0 },
};
