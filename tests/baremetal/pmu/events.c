/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Every event's count over every trace, and under every filter. */
#include "trace/counters.h"

#define ALL_BUT_EL3 (PMEVTYPER_NSH | PMEVTYPER_M)

/* Runs the probe as often as it takes to count each event with a filter. */
static bool counts_match(Probe probe, uint64_t filter)
{
    bool ok = true;
    Path *path;

    probe.pmcr = PMCR_E;
    path = probe_plan(&probe);
    for (int first = 0; first < TRACE_EVENTS; first += EVENT_COUNTERS) {
        uint64_t types[EVENT_COUNTERS];

        pmu_reset();
        for (int i = 0; i < EVENT_COUNTERS; i++) {
            types[i] = trace_events[(first + i) % TRACE_EVENTS].number | filter;
            counter_start(i, types[i], 0);
        }
        counter_start(CYCLE_COUNTER, filter, 0);
        ok &= probe_run(&probe, path);
        for (int i = 0; i < EVENT_COUNTERS; i++) {
            ok &= count_matches(path, i, types[i]);
        }
        ok &= count_matches(path, CYCLE_COUNTER, CPU_CYCLES | filter);
    }
    return ok;
}

static void test_trace(const char *name, Probe probe)
{
    check(counts_match(probe, EVERY_LEVEL), "%s", name);
}

static void test_advertised(void)
{
    uint64_t want = BIT(SW_INCR) | BIT(CHAIN);

    for (int i = 0; i < TRACE_EVENTS; i++) {
        want |= trace_events[i].number < 64 ? BIT(trace_events[i].number) : 0;
    }
    want |= BIT(0x3a) | BIT(0x3b);      /* OP_RETIRED and OP_SPEC */
    /* D14.6 requires the stalls, and two long misses of the caches. */
    want |= BIT(0x23) | BIT(0x24) | BIT(0x3c) | BIT(0x39);
    check_eq(read_sysreg(pmceid0_el0), (uint32_t)want | BITS(BIT(6), 32),
             "PMCEID0");
    check_eq(read_sysreg(pmceid1_el0), want >> 32, "PMCEID1");
}

static void test_level(int el, uint64_t writable_offset)
{
    check_context("EL%d", el);
    for (const NamedTrace *t = portable_traces; t->name; t++) {
        test_trace(t->name, (Probe) { .trace = t->steps, .el = el });
    }
    test_trace("self-modifying code", (Probe) {
        .trace = self_modifying, .el = el, .arg = writable_offset,
    });
    gic_enable(INTID_VTIMER, AS_IRQ);
    test_trace("a halted CPU counts nothing", (Probe) {
        .trace = wait_for_timer, .el = el,
        .arg = read_sysreg(cntfrq_el0) / 1000,
    });
    gic_disable(INTID_VTIMER);
}

static void test_filters(const Step *tour)
{
    static const uint64_t inverting[] = {
        [NON_SECURE] = PMEVTYPER_NSK | PMEVTYPER_NSU | PMEVTYPER_M,
        [SECURE] = PMEVTYPER_SH | PMEVTYPER_NSK | PMEVTYPER_NSU,
        [REALM] = PMEVTYPER_RLK | PMEVTYPER_RLU | PMEVTYPER_RLH,
    };
    uint64_t varied = PMEVTYPER_P | PMEVTYPER_U | PMEVTYPER_NSH |
                      inverting[security_state()];
    uint64_t filter = 0;
    bool ok;

    do {
        ok = counts_match((Probe) { .trace = tour }, filter);
        filter = next_subset(filter, varied);
    } while (ok && filter);
    check(ok, "every event under every filter, through the levels");
}

/*
 * Counts the tour with no filter. True if only the levels that the filter
 * @levels lets through were counted.
 */
static bool only_levels_count(int counter, uint64_t pmcr, uint64_t levels)
{
    Probe probe = { .trace = tour_from_el3, .pmcr = PMCR_E | pmcr };
    Path *path = probe_plan(&probe);

    pmu_reset();
    counter_start(counter, INST_RETIRED | EVERY_LEVEL, 0);
    return probe_run(&probe, path) &&
           count_matches(path, counter, INST_RETIRED | levels);
}

static void test_prohibition(void)
{
    const uint64_t nothing = PMEVTYPER_P | PMEVTYPER_U;

    check_context("prohibited counting");
    modify_sysreg(mdcr_el2, 0, MDCR_HPMD);
    check(only_levels_count(0, 0, 0), "HPMD stops events at EL2");
    check(only_levels_count(CYCLE_COUNTER, 0, EVERY_LEVEL) &&
          only_levels_count(CYCLE_COUNTER, PMCR_DP, 0), "and cycles, with DP");
    modify_sysreg(mdcr_el2, MDCR_HPMD, MDCR_HCCD);
    check(only_levels_count(CYCLE_COUNTER, 0, 0) &&
          only_levels_count(0, 0, EVERY_LEVEL), "HCCD stops only cycles");
    modify_sysreg(mdcr_el2, MDCR_HCCD, 0);

    modify_sysreg(mdcr_el3, MDCR_SPME, 0);
    check(only_levels_count(0, 0, ALL_BUT_EL3), "SPME = 0 stops events at EL3");
    check(only_levels_count(CYCLE_COUNTER, 0, EVERY_LEVEL) &&
          only_levels_count(CYCLE_COUNTER, PMCR_DP, ALL_BUT_EL3),
          "and cycles, with DP");
    set_security_state(SECURE);
    check(only_levels_count(0, 0, nothing), "and events in Secure state");
    modify_sysreg(mdcr_el3, 0, MDCR_SPME | MDCR_SCCD);
    check(only_levels_count(CYCLE_COUNTER, 0, nothing) &&
          only_levels_count(0, 0, EVERY_LEVEL), "SCCD stops only cycles");
}

int main(void)
{
    uint64_t writable_offset = probe_alias(MAP_DATA);

    gic_init();
    test_advertised();
    for (int el = 0; el <= top_el; el++) {
        test_level(el, writable_offset);
    }
    check_context("AArch32");
    test_trace("A32, T32 and IT blocks", (Probe) { .trace = a32_and_t32 });
    modify_sysreg(sctlr_el1, 0, SCTLR_CP15BEN);
    test_trace("exclusives and barriers", (Probe) { .trace = a32_ordering });
    test_trace("an abort in A32", (Probe) { .trace = a32_fault });
    test_trace("an abort in an IT block", (Probe) { .trace = t32_fault });

    do {
        check_context("%s", security_state_name());
        test_filters(longest_tour());
    } while (next_security_state());
    if (top_el == 3 && !have_realm()) {
        test_prohibition();
    }
    return 0;
}
