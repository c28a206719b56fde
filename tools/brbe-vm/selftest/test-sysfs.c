/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cases for the files in sysfs from which perf learns what to ask for. */
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/sysinfo.h>

#include "groups.h"
#include "samples.h"
#include "system.h"

/* Retired, L1D refill, TLB walk and mispredicted: in every PMSEVFR_EL1 */
#define FIRST_SPE_EVENTS (BIT(1) | BIT(3) | BIT(5) | BIT(7))

/* The bits are those that the other groups set, and see the effect of. */
typedef struct {
    const char *name;
    const char *word;
    uint64_t bits;
} Format;

static void expect_line(const char *path, const char *wanted)
{
    const char *line = read_line(path);

    expect(line, "there is no %s", path);
    expect(!strcmp(line, wanted), "%s is %s, but should be %s", path, line,
           wanted);
}

static void expect_formats(const char *directory, const Format *formats,
                           size_t count)
{
    for (const Format *format = formats; format < formats + count; format++) {
        int low = __builtin_ctzll(format->bits);
        int high = 63 - __builtin_clzll(format->bits);
        char path[PATH_MAX], wanted[32];

        snprintf(path, sizeof(path), "%s/%s", directory, format->name);
        snprintf(wanted, sizeof(wanted), low == high ? "%s:%d" : "%s:%d-%d",
                 format->word, low, high);
        expect_line(path, wanted);
    }
}

static void test_pmu_formats(uint64_t unused)
{
    static const Format formats[] = {
        { "event", "config", UINT16_MAX },
        { "long", "config1", CONFIG1_LONG },
        { "rdpmc", "config1", CONFIG1_USER_READS },
        { "threshold_count", "config1", CONFIG1_COUNT_CYCLES },
        { "threshold_compare", "config1", CONFIG1_EQUAL | CONFIG1_AT_LEAST },
        { "threshold", "config1", CONFIG1_THRESHOLD(MAX_THRESHOLD) },
    };

    need_pmu();
    expect_formats(pmu_path(home_cpu(), "format"), formats,
                   ARRAY_SIZE(formats));
}

static void expect_event(const char *name, unsigned number)
{
    char wanted[32];

    snprintf(wanted, sizeof(wanted), "event=0x%04x", number);
    expect_line(pmu_path(home_cpu(), name), wanted);
}

static void test_pmu_events(uint64_t unused)
{
    need_pmu();
    expect_event("events/ld_retired", LD_RETIRED);
    expect_event("events/st_retired", ST_RETIRED);
    expect_event("events/inst_retired", INST_RETIRED);
    expect_event("events/pc_write_retired", PC_WRITE_RETIRED);
    expect_event("events/cpu_cycles", CPU_CYCLES);
    expect_event("events/br_retired", BR_RETIRED);
    /* These have their bits in the upper half of PMCEID0_EL0. */
    if (has_spe()) {
        expect_event("events/sample_pop", SAMPLE_POP);
        expect_event("events/sample_feed", SAMPLE_FEED);
    }
    expect(!read_line(pmu_path(home_cpu(), "events/remote_access")),
           "remote_access is listed, but this machine has one socket");
}

static bool is_power_of_2(long number, long least, long most)
{
    return number >= least && number <= most && !(number & (number - 1));
}

/* EL0 cannot read PMMIR_EL1 or BRBIDR0_EL1, but we know their encodings. */
static void test_pmu_caps(uint64_t unused)
{
    long width = pmu_attribute(home_cpu(), "caps/bus_width");
    long threshold = pmu_attribute(home_cpu(), "caps/threshold_max");
    long records = pmu_attribute(home_cpu(), "caps/branches");

    need_pmu();
    expect_between("slots", pmu_attribute(home_cpu(), "caps/slots"), 0,
                   UINT8_MAX);
    expect_between("bus_slots", pmu_attribute(home_cpu(), "caps/bus_slots"), 0,
                   UINT8_MAX);
    expect(!width || is_power_of_2(width, 4, 2048), "bus_width is %ld", width);
    expect(is_power_of_2(threshold + 1, 1, MAX_THRESHOLD + 1),
           "threshold_max is %ld", threshold);
    expect(records < 0 || is_power_of_2(records, 8, 64), "branches is %ld",
           records);
}

static void test_spe_formats(uint64_t unused)
{
    static const Format of_v1p2[] = {
        { "ts_enable", "config", SPE_TIMESTAMPS },
        { "pa_enable", "config", SPE_PHYSICAL },
        { "pct_enable", "config", SPE_PHYSICAL_TIME },
        { "jitter", "config", SPE_JITTER },
        { "branch_filter", "config", SPE_BRANCHES },
        { "load_filter", "config", SPE_LOADS },
        { "store_filter", "config", SPE_STORES },
        { "discard", "config", SPE_DISCARD },
        { "event_filter", "config1", UINT64_MAX },
        { "min_latency", "config2", BIT(12) - 1 },
        { "inv_event_filter", "config3", UINT64_MAX },
    }, extended[] = {
        { "branch_filter_mask", "config", SPE_BRANCHES_MASKED },
        { "load_filter_mask", "config", SPE_LOADS_MASKED },
        { "store_filter_mask", "config", SPE_STORES_MASKED },
        { "simd_filter", "config", SPE_SIMD },
        { "simd_filter_mask", "config", SPE_SIMD_MASKED },
        { "float_filter", "config", SPE_FLOAT },
        { "float_filter_mask", "config", SPE_FLOAT_MASKED },
    }, source = { "inv_data_src_filter", "config4", UINT64_MAX };

    need_spe();
    expect_formats(SPE_PMU "format", of_v1p2, ARRAY_SIZE(of_v1p2));
    if (spe_has_extended_filter()) {
        expect_formats(SPE_PMU "format", extended, ARRAY_SIZE(extended));
    }
    if (spe_has_source_filter()) {
        expect_formats(SPE_PMU "format", &source, 1);
    }
}

/* This machine's PMSIDR_EL1, as "Choices" in docs/spe.md gives it */
static void test_spe_caps(uint64_t unused)
{
    uint64_t events;

    need_spe();
    expect_line(SPE_PMU "caps/arch_inst", "1");
    expect_line(SPE_PMU "caps/ernd", "0");
    expect_line(SPE_PMU "caps/count_size", "12");
    expect_line(SPE_PMU "caps/min_interval", "256");
    for (int cpu = 0; cpu < get_nprocs(); cpu++) {
        expect(lists_cpu(SPE_PMU "cpumask", cpu), "cpumask lacks CPU %d", cpu);
    }
    events = spe_filterable_events();
    /* Bit 0 of PMSEVFR_EL1 is RAZ/WI. */
    expect((events & (FIRST_SPE_EVENTS | BIT(0))) == FIRST_SPE_EVENTS,
           "event_filter is 0x%" PRIx64, events);
}

const Case sysfs_cases[] = {
    { "the PMU's formats", test_pmu_formats, 0 },
    { "the PMU's events have Arm's numbers", test_pmu_events, 0 },
    { "the PMU's caps are values of its ID registers", test_pmu_caps, 0 },
    { "SPE's formats", test_spe_formats, 0 },
    { "SPE's caps and CPUs", test_spe_caps, 0 },
    { 0 },
};
