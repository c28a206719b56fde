/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The trace unit's counters, sequencer and events (D4.6) */
#include "ete.h"

#define CALLS 1000
#define CALLEE 2        /* the selector of select_callee() */
#define INST_RETIRED 0x08
#define FILTER_EL0_ONLY BIT(31)
#define AT_ZERO(counter) (TRCRSCTLR_GROUP(GROUP_COUNTERS) | BIT(counter))
#define IN_STATE(state) (TRCRSCTLR_GROUP(GROUP_COUNTERS) | BIT(4 + (state)))

static void test_counting(unsigned start)
{
    check_context("a counter from %u", start);
    tracer_reset();
    select_callee();
    write_sysreg(trccntvr0, start);
    write_sysreg(trccntctlr0, CALLEE);
    trace_calls(CALLS);
    check_eq(read_sysreg(trccntvr0), start > CALLS ? start - CALLS : 0,
             "counts the calls, and stays at zero");
}

/* With @is_chained the counters take the general path, and else a short one. */
static void test_cycles(bool is_chained, unsigned reload)
{
    uint64_t period = reload + 1, cycles;

    check_context("a%s counter of cycles that reloads %u",
                  is_chained ? " chained" : "", reload);
    tracer_reset();
    count_event(INST_RETIRED);
    write_sysreg(pmevtyper0_el0, INST_RETIRED | FILTER_EL0_ONLY);
    write_sysreg(pmevcntr0_el0, 0);
    write_sysreg(trccntvr0, reload);
    write_sysreg(trccntrldvr0, reload);
    write_sysreg(trccntctlr0, SELECTOR_TRUE | TRCCNTCTLR_RLDSELF);
    write_sysreg(trccntvr1, 0xffff);
    write_sysreg(trccntctlr1, is_chained ? TRCCNTCTLR_CNTCHAIN : 0);
    trace_calls(10 * CALLS);
    cycles = read_sysreg(pmevcntr0_el0);
    check_eq(read_sysreg(trccntvr0), reload - cycles % period,
             "has counted EL0's instructions");
    check_eq(0xffff - read_sysreg(trccntvr1), is_chained ? cycles / period : 0,
             "the upper half");
}

static void test_events(unsigned event, unsigned reload)
{
    unsigned expected = CALLS / (reload + 1);
    Summary summary;

    check_context("event %u at every %u calls", event, reload + 1);
    tracer_reset();
    count_event(TRCEXTOUT(event));
    select_callee();
    write_sysreg(trccntvr1, reload);
    write_sysreg(trccntrldvr1, reload);
    write_sysreg(trccntctlr1, CALLEE | TRCCNTCTLR_RLDSELF);
    write_sysreg(trcrsctlr15, AT_ZERO(1));
    write_sysreg(TRCEVENTCTL0R, 15 << 8 * event);
    write_sysreg(TRCEVENTCTL1R, 0xe);
    tracer_set_buffer(buffer, sizeof(buffer), TRBLIMITR_TM(TRB_CARRY_ON));
    summary = summarise(buffer, trace_calls(CALLS));
    check_eq(summary.events[event], event ? expected : 0,
             "is traced as INSTEN says");
    check_eq(read_sysreg(pmevcntr0_el0), expected, "and counted");
    check_eq(summary.callee_targets, CALLS, "beside the calls");
}

static void test_restored_event(void)
{
    check_context("TRCRSR.EVENT");
    tracer_reset();
    write_sysreg(TRCEVENTCTL1R, 0xf);
    write_sysreg(TRCRSR, BIT(8 + 2));
    check_eq(summarise(buffer, trace_calls(1)).events[2], 1, "fires once");
    check_eq(read_sysreg(TRCRSR), TRCRSR_TA, "and is cleared");
}

/* The table of R_JDPYL. Bit N of @f and @b is FN and BN. */
static unsigned next_state(unsigned state, unsigned f, unsigned b)
{
    bool f0 = f & 1, f1 = f & 2, f2 = f & 4, b0 = b & 1, b1 = b & 2, b2 = b & 4;
    const bool table[4][4] = {
        { !f0, f0 && !f1, f0 && f1 && !f2, f0 && f1 && f2 },
        { b0 && !f1 && !f0, (!b0 || f0) && !f1, f1 && !f2, f1 && f2 },
        { b0 && b1 && !f2 && !f1 && !f0, b1 && (!b0 || f0) && !f1 && !f2,
          (!b1 || f1) && !f2, f2 },
        { b0 && b1 && b2 && !f2 && !f1 && !f0,
          b2 && b1 && (!b0 || f0) && !f2 && !f1, b2 && (!b1 || f1) && !f2,
          !b2 || f2 },
    };
    unsigned next = 0;

    while (!table[state][next]) {
        next++;
    }
    return next;
}

static uint64_t transitions(unsigned f, unsigned b, int step)
{
    return (f >> step & 1) * CALLEE | (b >> step & 1) * CALLEE << 8;
}

static void test_sequencer(void)
{
    unsigned wrong = 0;

    check_context("the sequencer");
    for (unsigned n = 0; n < 512; n++) {
        unsigned state = n & 3, f = n >> 2 & 7, b = n >> 5 & 7, resets = n >> 8;

        tracer_reset();
        select_callee();
        write_sysreg(TRCSEQSTR, state);
        write_sysreg(trcseqevr0, transitions(f, b, 0));
        write_sysreg(trcseqevr1, transitions(f, b, 1));
        write_sysreg(trcseqevr2, transitions(f, b, 2));
        write_sysreg(TRCSEQRSTEVR, resets * CALLEE);
        trace_calls(1);
        wrong += read_sysreg(TRCSEQSTR) != (resets ? 0 :
                                            next_state(state, f, b));
    }
    check_eq(wrong, 0, "makes every transition");

    tracer_reset();
    select_callee();
    write_sysreg(trcseqevr0, CALLEE);
    write_sysreg(trcseqevr1, CALLEE);
    write_sysreg(trcrsctlr3, IN_STATE(1));
    write_sysreg(TRCEVENTCTL0R, 3 << 8);
    write_sysreg(TRCEVENTCTL1R, 2);
    check_eq(summarise(buffer, trace_calls(CALLS)).events[1], 1,
             "shows a state that it passes through");
}

/* Two counters and the sequencer trace a window in each period of cycles. */
static void test_strobing(void)
{
    const unsigned window = 400, pause = 3600, periods = 20;
    const unsigned count = periods * (window + pause) / INSNS_OF_CALL;
    Summary summary;

    check_context("strobing");
    tracer_reset();
    write_sysreg(trcrsctlr2, AT_ZERO(0));
    write_sysreg(trcrsctlr3, AT_ZERO(1));
    write_sysreg(trcrsctlr4, IN_STATE(0));
    write_sysreg(trcrsctlr5, IN_STATE(1));
    write_sysreg(trcseqevr0, 2 | 3 << 8);
    write_sysreg(trccntvr0, window);
    write_sysreg(trccntrldvr0, window);
    write_sysreg(trccntctlr0, 4 | TRCCNTCTLR_RLDSELF);
    write_sysreg(trccntvr1, pause);
    write_sysreg(trccntrldvr1, pause);
    write_sysreg(trccntctlr1, 5 | TRCCNTCTLR_RLDSELF);
    write_sysreg(TRCVICTLR, 4 | TRCVICTLR_SSSTATUS);
    summary = summarise(buffer, trace_calls(count));
    check_eq(summary.gaps, periods, "makes a window in each period");
    check(summary.callee_targets - periods * (window / INSNS_OF_CALL - 1) <=
          2 * periods, "with %u of the %u calls", summary.callee_targets,
          count);
}

void test_resources(void)
{
    test_counting(0xffff);
    test_counting(CALLS / 2);
    for (unsigned reload = 0; reload <= 0xffff; reload = reload * 16 + 15) {
        test_cycles(false, reload);
        test_cycles(true, reload);
    }
    for (unsigned event = 0; event < 4; event++) {
        test_events(event, event * event * 9);
    }
    test_restored_event();
    test_sequencer();
    test_strobing();
}
