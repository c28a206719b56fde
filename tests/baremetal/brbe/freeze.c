/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Freezing on a PMU overflow, and its timestamp. */
#include "trace/counters.h"
#include "trace/records.h"

#define CNTHCTL_ECV     BIT(12)
#define VIRTUAL_OFFSET  BIT(40)
#define PHYSICAL_OFFSET BIT(44)

static Recording freezing(void)
{
    Recording recording = record_everything;

    recording.brbcr_el1 |= BRBCR_FZP | BRBCR_TS(1);
    return recording;
}

static bool paused(void)
{
    return read_sysreg(BRBFCR_EL1) & BRBFCR_PAUSED;
}

static void set_hpmn(int hpmn)
{
    modify_sysreg(mdcr_el2, MDCR_HPMN_MASK, hpmn);
}

/* Overflows at each step in turn; the ring must end with that step. */
static bool freezes_at_each(const Step *trace, unsigned event)
{
    Recording recording = freezing();
    Probe probe = { .trace = trace, .pmcr = PMCR_E, .recording = &recording };
    Path *path = probe_plan(&probe);
    static Path whole;
    Record unused[MAX_RECORDS];
    uint64_t events = 0;

    pmu_reset();
    if (!probe_run(&probe, path)) {
        return false;
    }
    expect_records(path, path->length, &recording, unused);
    whole = *path;
    for (int i = 0; i < whole.length; i++) {
        if (!step_events(&whole.steps[i], event)) {
            continue;
        }
        events += step_events(&whole.steps[i], event);
        if (whole.steps[i].aarch32 || whole.steps[i + 1].aarch32) {
            continue;       /* prohibited, so the freeze has to wait */
        }
        pmu_reset();
        counter_start(i % EVENT_COUNTERS, event | EVERY_LEVEL,
                      overflow_after(events));
        if (!probe_run(&probe, path) || !path->ended_paused ||
            !brbe_holds_path(path, i + 1, &recording)) {
            print("# overflow at %lx; paused: %d\n", whole.steps[i].pc,
                  path->ended_paused);
            return false;
        }
    }
    return events > 0;
}

static void test_position(void)
{
    static const Event events[] = {
        { "INST_RETIRED", INST_RETIRED }, { "CPU_CYCLES", CPU_CYCLES },
        { "BR_RETIRED", BR_RETIRED }, { "BR_MIS_PRED", BR_MIS_PRED },
        { "BRB_FILTRATE", BRB_FILTRATE },
    };

    for (size_t i = 0; i < ARRAY_SIZE(events); i++) {
        check(freezes_at_each(every_type, events[i].number) &&
              freezes_at_each(loops, events[i].number) &&
              freezes_at_each(tour_from_el1, events[i].number),
              "%s freezes at the very instruction", events[i].name);
    }
}

static void test_interrupt_is_not_recorded(void)
{
    const int rungs = 30;
    Recording recording = freezing();
    Probe probe = {
        .trace = ladder, .unmasked = true, .pmcr = PMCR_E,
        .recording = &recording,
    };
    Path *path = probe_plan(&probe);

    pmu_reset();
    pmu_route_interrupt();
    counter_start(0, INST_RETIRED | ONLY_EL0, overflow_after(rungs));
    write_sysreg(pmintenset_el1, BIT(0));
    path->length = ENTRY_STEPS + rungs + 1;
    check(probe_run(&probe, path) && frame_kind(&path->end) == IRQ &&
          brbe_holds_path(path, ENTRY_STEPS + rungs, &recording),
          "the freeze comes before the overflow interrupt");
    gic_disable(INTID_PMU);
    cpu_reset_controls();
}

static void loop_for_ever(void)
{
    for (;;) {
        asm volatile("nop");
    }
}

/* Without the exact PMU, another thread finds the overflow, and late. */
static void test_late_overflow(void)
{
    Recording recording = freezing();
    bool ok = true;

    recording.brbcr_el1 &= ~BRBCR_EXBRE;
    recording.brbcr_el2 &= ~BRBCR_EXBRE;
    pmu_route_interrupt();
    for (int i = 1; i <= 50; i++) {
        brbe_configure(&recording);
        brbe_invalidate();
        pmu_reset();
        counter_start(0, CPU_CYCLES | ONLY_EL0, overflow_after(i * 5000));
        write_sysreg(pmintenset_el1, BIT(0));
        write_sysreg(pmcr_el0, PMCR_E);
        write_sysreg(BRBFCR_EL1, BRBFCR_ALL);
        catch_with(0, loop_for_ever, (uint64_t[4]) { });
        ok &= paused() && !(brbe_newest().info & INF_TYPE(0x20));
    }
    check(ok, "a late freeze still comes before the interrupt");
    gic_disable(INTID_PMU);
    cpu_reset_controls();
}

/* Sets @counter's overflow flag; true if BRBE then freezes as @want says. */
static bool flag_freezes(int counter, const Recording *recording, bool want)
{
    Probe probe = { .trace = direct_branches, .recording = recording };
    Path *path = probe_plan(&probe);

    pmu_reset();
    write_sysreg(pmovsset_el0, BIT(counter));
    return probe_run(&probe, path) && path->ended_paused == want &&
           brbe_holds_path(path, want ? 0 : path->length, recording);
}

static bool partition_holds(int hpmn)
{
    for (int fzp = 0; fzp < 4; fzp++) {
        Recording recording = {
            .brbcr_el1 = BRBCR_E0BRE | (fzp & 1 ? BRBCR_FZP : 0),
            .brbcr_el2 = BRBCR_E0BRE | (fzp & 2 ? BRBCR_FZP : 0),
            .brbfcr = BRBFCR_ALL, .mdcr_el3 = MDCR_SBRBE(3),
        };

        for (int i = 0; i < EVENT_COUNTERS; i++) {
            if (!flag_freezes(i, &recording, fzp & (i < hpmn ? 1 : 2))) {
                print("# counter %d, HPMN %d, FZP bits %d\n", i, hpmn, fzp);
                return false;
            }
        }
        if (!flag_freezes(CYCLE_COUNTER, &recording, false)) {
            return false;
        }
    }
    return true;
}

static void test_partitions(const char *mode)
{
    int hpmn;

    for (hpmn = 0; hpmn <= EVENT_COUNTERS; hpmn++) {
        set_hpmn(hpmn);
        if (!partition_holds(hpmn)) {
            break;
        }
    }
    check(hpmn > EVENT_COUNTERS, "%s: HPMN picks the FZP bit", mode);
    cpu_reset_controls();
}

static void test_which_counters(void)
{
    Recording recording = freezing();
    Probe probe = { .trace = loops, .pmcr = PMCR_E, .recording = &recording };

    recording.brbcr_el2 |= BRBCR_FZP;
    pmu_reset();
    counter_start(CYCLE_COUNTER, EVERY_LEVEL, overflow_after(10));
    check(records_match(&probe) && read_sysreg(pmovsset_el0) == PMU_CYCLE_BIT,
          "the cycle counter's overflow never freezes");

    if (!have_el(2)) {
        check(partition_holds(EVENT_COUNTERS),
              "without EL2, BRBCR_EL1.FZP watches every event counter");
        return;
    }
    test_partitions("no VHE");
    set_host_mode(HCR_E2H | HCR_TGE);
    test_partitions("VHE");
    if (have_el(3)) {
        set_security_state(SECURE);
        modify_sysreg(scr_el3, SCR_EEL2, 0);
        test_partitions("EL2 disabled");
    }
}

/* Starts recording at the highest level, with this flag set or none. */
static void start(const Recording *recording, uint64_t flags)
{
    brbe_configure(recording);
    pmu_reset();
    write_sysreg(pmovsset_el0, flags);
    write_sysreg(BRBFCR_EL1, BRBFCR_ALL);
}

static void test_level_condition(void)
{
    Recording recording = freezing();

    start(&recording, 0);
    counter_start(0, SW_INCR | EVERY_LEVEL, overflow_after(2));
    write_sysreg(pmcr_el0, PMCR_E);
    write_sysreg(pmswinc_el0, BIT(0));
    check(!paused(), "no freeze before the overflow");
    write_sysreg(pmswinc_el0, BIT(0));
    check(paused(), "a software increment freezes, with interrupts masked");
    modify_sysreg(BRBFCR_EL1, BRBFCR_PAUSED, 0);
    check(paused(), "clearing PAUSED while the flag stands freezes again");
    write_sysreg(pmovsclr_el0, BIT(0));
    check(paused(), "PAUSED outlasts the flag");
    modify_sysreg(BRBFCR_EL1, BRBFCR_PAUSED, 0);
    check(!paused(), "and can then be cleared");
    write_sysreg(pmovsset_el0, BIT(1));
    write_sysreg(pmovsclr_el0, BIT(1));
    check(paused(), "a flag that came and went froze, with its counter off");
}

static void do_nothing(void)
{
}

static void test_late_conditions(void)
{
    Recording recording = record_everything;

    start(&recording, BIT(0));
    check(!paused(), "no freeze without FZP");
    modify_sysreg(BRBCR_EL1, 0, BRBCR_FZP);
    check(paused(), "setting FZP freezes");

    recording = (Recording) {
        .brbcr_el1 = BRBCR_FZP, .mdcr_el3 = MDCR_SBRBE(3),
    };
    start(&recording, BIT(0));
    run_at(0, do_nothing, 0);
    check(!paused(), "no freeze in prohibited regions");
    if (top_el == 3) {
        modify_sysreg(mdcr_el3, 0, MDCR_E3BREC);
    } else if (top_el == 2) {
        write_sysreg(BRBCR_EL2, BRBCR_EXBRE);
    } else {
        modify_sysreg(BRBCR_EL1, 0, BRBCR_EXBRE);
    }
    write_sysreg(pmovsclr_el0, BIT(0));
    check(paused(), "allowing the running level freezes");

    if (have_el(2)) {
        recording = freezing();
        set_hpmn(2);
        start(&recording, BIT(3));
        check(!paused(), "no freeze for a counter of EL2");
        set_hpmn(EVENT_COUNTERS);
        check(paused(), "raising HPMN above it freezes");
    }
}

/* Whether BRBTS is the physical count at the freeze, less this offset. */
static bool stamps(int ts_el1, int ts_el2, uint64_t offset)
{
    Recording recording = record_everything;
    uint64_t before, stamp, after;

    recording.brbcr_el1 |= BRBCR_FZP | BRBCR_TS(ts_el1);
    recording.brbcr_el2 |= BRBCR_TS(ts_el2);
    start(&recording, 0);
    write_sysreg(BRBTS_EL1, 0);
    before = read_sysreg(cntpct_el0);
    write_sysreg(pmovsset_el0, BIT(0));
    after = read_sysreg(cntpct_el0);
    stamp = read_sysreg(BRBTS_EL1) + offset;
    if (stamp < before || stamp > after) {
        print("# TS %d and %d: %lx is not in %lx to %lx\n", ts_el1, ts_el2,
              stamp, before, after);
    }
    return stamp >= before && stamp <= after;
}

static void test_time_sources(const char *mode, uint64_t virtual,
                              uint64_t physical)
{
    const uint64_t offsets[] = { virtual, virtual, physical, 0 };
    bool ok = true;

    for (int el2 = 0; el2 < (have_el(2) ? 4 : 1); el2++) {
        for (int el1 = 0; el1 < 4; el1++) {
            ok = ok && stamps(el1, el2, offsets[el2 ? el2 : el1]);
        }
    }
    check(ok, "%s: BRBTS follows the TS fields", mode);
}

static void test_timestamp(void)
{
    Recording recording = freezing();

    start(&recording, 0);
    write_sysreg(BRBTS_EL1, 7);
    write_sysreg(BRBFCR_EL1, BRBFCR_PAUSED);
    write_sysreg(pmovsset_el0, BIT(0));
    check_eq(read_sysreg(BRBTS_EL1), 7,
             "neither pausing nor an overflow while paused sets BRBTS");

    if (!have_el(2)) {
        test_time_sources("no EL2", 0, 0);
        return;
    }
    write_sysreg(cntvoff_el2, VIRTUAL_OFFSET);
    write_sysreg(CNTPOFF_EL2, PHYSICAL_OFFSET);
    test_time_sources("CNTPOFF disabled", VIRTUAL_OFFSET, 0);
    modify_sysreg(cnthctl_el2, 0, CNTHCTL_ECV);
    test_time_sources("CNTPOFF enabled", VIRTUAL_OFFSET, PHYSICAL_OFFSET);
    if (have_el(3)) {
        modify_sysreg(scr_el3, SCR_ECVEN, 0);
        test_time_sources("SCR_EL3.ECVEn clear", VIRTUAL_OFFSET, 0);
    }
    set_host_mode(HCR_E2H | HCR_TGE);
    check(stamps(1, 0, VIRTUAL_OFFSET), "a VHE host's virtual time is offset");
}

static void test_filtrate(void)
{
    Recording recording = record_everything;
    Probe probe = { .trace = ladder, .pmcr = PMCR_E, .recording = &recording };

    recording.brbfcr = BRBFCR_DIRECT;
    pmu_reset();
    counter_start(0, BRB_FILTRATE | EVERY_LEVEL, 0);
    check(records_match(&probe) && counter_read(0) == 72,
          "BRB_FILTRATE counts captured records, also overwritten ones");
}

int main(void)
{
    if (has_arg("inexact")) {
        test_late_overflow();
    } else {
        test_position();
        test_interrupt_is_not_recorded();
        test_which_counters();
        test_filtrate();
    }
    test_level_condition();
    test_late_conditions();
    test_timestamp();
    return 0;
}
