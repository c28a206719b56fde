/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * No skid: a counter overflows at each step of a trace in turn, and the
 * interrupt must come before the next instruction, with all counts exact.
 */
#include "trace/counters.h"

/* Runs to an overflow at step "last", the nth of the event. */
static bool interrupts_after(const Probe *probe, Path *path, int last,
                             int counter, unsigned event, uint64_t nth)
{
    int next = last + 1, length = path->length;
    int witness = (counter + 1) % EVENT_COUNTERS;
    uint64_t type = event | EVERY_LEVEL;
    uint64_t witness_type = trace_events[last % TRACE_EVENTS].number |
                            EVERY_LEVEL;
    Step *cut, saved[2];
    bool ok;

    /* An SVC that has retired is taken first. */
    next += (path->steps[next].what & TYPE_MASK) == TYPE_SYSTEM_CALL;
    if (next >= length || path->steps[next].el == (unsigned)top_el) {
        return true;        /* the interrupt is masked at top_el */
    }

    cut = &path->steps[next];
    memcpy(saved, cut, sizeof(saved));
    cut->what = EXCEPTION | TYPE_IRQ;
    path->length = next + 1;

    pmu_reset();
    counter_start(counter, type, overflow_after(nth));
    counter_start(witness, witness_type, 0);
    write_sysreg(pmintenset_el1, BIT(counter));
    ok = probe_run(probe, path) && frame_kind(&path->end) == IRQ &&
         read_sysreg(pmovsset_el0) == BIT(counter) &&
         counter_read(counter) ==
             overflow_after(nth) + expect_count(path, type) &&
         count_matches(path, witness, witness_type);
    if (!ok) {
        print("# event %x, number %lu at %lx: counter %d is %lx, flags %lx\n",
              event, nth, path->steps[last].pc, counter, counter_read(counter),
              read_sysreg(pmovsset_el0));
    }

    memcpy(cut, saved, sizeof(saved));
    path->length = length;
    return ok;
}

/* A negative counter stands for each event counter in turn. */
static bool sweep(Probe probe, int counter, unsigned event)
{
    uint64_t events = 0;
    Path *path;

    probe.pmcr = PMCR_E;
    probe.unmasked = true;
    path = probe_plan(&probe);
    for (int i = 0; i < path->length; i++) {
        for (unsigned n = step_events(&path->steps[i], event); n; n--) {
            if (!interrupts_after(&probe, path, i,
                                  counter < 0 ? i % EVENT_COUNTERS : counter,
                                  event, ++events)) {
                return false;
            }
        }
    }
    return true;
}

static void test_trace(const char *name, Probe probe)
{
    bool ok = sweep(probe, CYCLE_COUNTER, CPU_CYCLES);

    for (int i = 0; i < TRACE_EVENTS; i++) {
        ok &= sweep(probe, -1, trace_events[i].number);
    }
    check(ok, "%s", name);
}

static bool wakes_from_wfi(void)
{
    /* The timer is far away, and its interrupt is disabled. */
    Probe probe = {
        .trace = wait_for_timer, .unmasked = true, .arg = INT32_MAX,
        .pmcr = PMCR_E,
    };
    int wfi = ENTRY_STEPS + 3;

    return interrupts_after(&probe, probe_plan(&probe), wfi, 0, INST_RETIRED,
                            wfi + 1);
}

int main(void)
{
    pmu_route_interrupt();
    for (const NamedTrace *t = portable_traces; t->name; t++) {
        test_trace(t->name, (Probe) { .trace = t->steps, .el = top_el - 1 });
    }
    test_trace("self-modifying code", (Probe) {
        .trace = self_modifying, .arg = probe_alias(MAP_DATA),
    });
    test_trace("A32, T32 and IT blocks", (Probe) { .trace = a32_and_t32 });
    modify_sysreg(sctlr_el1, 0, SCTLR_CP15BEN);
    test_trace("AArch32's exclusives and barriers",
               (Probe) { .trace = a32_ordering });
    test_trace("up to an abort", (Probe) { .trace = t32_fault });
    check(wakes_from_wfi(), "an overflow at WFI ends the wait");
    if (top_el > 1) {
        test_trace("through exceptions and returns",
                   (Probe) { .trace = tour_from_el1 });
    }
    return 0;
}
