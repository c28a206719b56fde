/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the oracle does not reach: time, locks, watchpoints and Realms */
#include "ete.h"

#define CALLS 20000
#define VIRTUAL_OFFSET BIT(40)
#define PHYSICAL_OFFSET BIT(44)
#define CNTHCTL_ECV BIT(12)
#define SCR_ECVEN BIT(28)
#define MDSCR_MDE BIT(15)
/* Enabled, at EL0, for loads of any of eight bytes */
#define WATCH_LOADS (1 | BITS(2, 1) | BITS(1, 3) | BITS(0xff, 5))
#define TYPE_DATA_DEBUG 7
#define STATE_REALM_EL0 0x38
#define TRCSTATR_IDLE 1
#define TRCOSLSR_OSLK 2

static uint64_t physical_count(void)
{
    asm volatile("isb");
    return read_sysreg(cntpct_el0);
}

/* Table D3-2 */
static void test_timestamps(unsigned el1_source, unsigned el2_source)
{
    static const uint64_t offsets[] = { 0, VIRTUAL_OFFSET, PHYSICAL_OFFSET, 0 };
    uint64_t offset = have_el(2) ? offsets[el2_source ?: el1_source] : 0;
    uint64_t before, after;
    Summary summary;

    check_context("TS %u under %u", el1_source, el2_source);
    tracer_reset();
    if (have_el(3)) {
        modify_sysreg(SCR_EL3, 0, SCR_ECVEN);
    }
    if (have_el(2)) {
        write_sysreg(cntvoff_el2, VIRTUAL_OFFSET);
        write_sysreg(CNTPOFF_EL2, PHYSICAL_OFFSET);
        modify_sysreg(cnthctl_el2, 0, CNTHCTL_ECV);
        write_sysreg(TRFCR_EL2, TRFCR_TS(el2_source));
    }
    write_sysreg(TRFCR_EL1, TRFCR_TS(el1_source) | TRFCR_E0TRE);
    write_sysreg(TRCCONFIGR, TRCCONFIGR_TS);
    before = physical_count();
    summary = summarise(buffer, trace_calls(CALLS));
    after = physical_count();
    check(summary.first_time + offset >= before &&
          summary.first_time + offset < summary.last_time + offset &&
          summary.last_time + offset <= after, "gives that counter's time");
}

/* As Linux asks for them, and then with a selector that hides that pattern */
static void test_periodic_timestamps(bool is_plain)
{
    const unsigned period = 2000;
    Summary summary;

    check_context("timestamps from a counter, %s",
                  is_plain ? "plainly" : "not");
    tracer_reset();
    write_sysreg(TRCCONFIGR, TRCCONFIGR_TS);
    write_sysreg(trccntvr0, period - 1);
    write_sysreg(trccntrldvr0, period - 1);
    write_sysreg(trccntctlr0, SELECTOR_TRUE | TRCCNTCTLR_RLDSELF);
    write_sysreg(trcrsctlr2, TRCRSCTLR_GROUP(GROUP_COUNTERS) |
                 (is_plain ? 1 : 1 | BIT(7)));
    write_sysreg(TRCTSCTLR, 2);
    summary = summarise(buffer, trace_calls(CALLS));
    /* The first branch and the last exception have one too. */
    check(summary.timestamps - CALLS * INSNS_OF_CALL / period - 1 <= 1,
          "number %u", summary.timestamps);
}

static void test_broadcast(uint64_t control, unsigned more_targets)
{
    unsigned plain;

    check_context("TRCBBCTLR 0x%lx", control);
    tracer_reset();
    plain = summarise(buffer, trace_calls(100)).targets;
    tracer_reset();
    write_sysreg(trcacvr0, calls);
    write_sysreg(trcacvr1, callee);
    write_sysreg(trcacatr1, 0);
    write_sysreg(TRCCONFIGR, TRCCONFIGR_BB);
    write_sysreg(TRCBBCTLR, control);
    check_eq(summarise(buffer, trace_calls(100)).targets, plain + more_targets,
             "broadcasts the loop's branch, or not");
}

static void test_states(void)
{
    check_context("the trace unit");
    tracer_reset();
    check_eq(read_sysreg(TRCSTATR), 3, "is idle and stable");
    tracer_start();
    check_eq(read_sysreg(TRCSTATR) & TRCSTATR_IDLE, 0, "but not once enabled");
    check_eq(read_sysreg(TRCOSLSR), BIT(4), "follows the CPU's OS Lock");
    write_sysreg(oslar_el1, 1);
    check_eq(read_sysreg(TRCOSLSR), BIT(4) | TRCOSLSR_OSLK, "which is locked");
    check_eq(read_sysreg(TRCSTATR), 3, "and so disables it");
    run_at(0, calls, 10);
    write_sysreg(oslar_el1, 0);
    run_at(0, calls, 5);
    check_eq(summarise(buffer, tracer_stop()).callee_targets, 5,
             "until it is unlocked");

    check_eq(read_sysreg(TRCCLAIMSET), 0xf, "has four claim tags");
    write_sysreg(TRCCLAIMSET, 0x13);
    write_sysreg(TRCCLAIMSET, 0x4);
    write_sysreg(TRCCLAIMCLR, 0x9);
    check_eq(read_sysreg(TRCCLAIMCLR), 0x6, "which are set and cleared");
}

static void test_watchpoint(void)
{
    static uint64_t watched;

    check_context("a watchpoint");
    tracer_reset();
    write_sysreg(dbgwvr0_el1, &watched);
    write_sysreg(dbgwcr0_el1, WATCH_LOADS);
    write_sysreg(mdscr_el1, MDSCR_MDE);
    write_sysreg(TRCRSR, TRCRSR_TA);
    tracer_start();
    catch_at(0, watched_load, (uint64_t)&watched);
    check_eq(summarise(buffer, tracer_stop()).last_exception, TYPE_DATA_DEBUG,
             "is traced as Data debug");
    write_sysreg(mdscr_el1, 0);
}

static void test_realm(uint64_t mdcr, uint64_t excluded, bool is_traced)
{
    Summary summary;

    check_context("a Realm, with MDCR_EL3 0x%lx and EXLEVEL 0x%lx", mdcr,
                  excluded);
    tracer_reset();
    write_sysreg(TRBLIMITR_EL1, 0);
    set_security_state(REALM);
    modify_sysreg(MDCR_EL3, 0, mdcr);
    modify_sysreg(TRCVICTLR, 0, excluded << TRCVICTLR_EXLEVEL_SHIFT);
    tracer_set_buffer(buffer, sizeof(buffer), 0);
    summary = summarise(buffer, trace_calls(10));
    check_eq(summary.callee_targets, is_traced ? 10 : 0, "its calls");
    check_eq(summary.last_state, is_traced ? STATE_REALM_EL0 : 0, "its state");
}

void test_context(void)
{
    for (unsigned source = 1; source <= 3; source++) {
        test_timestamps(source, 0);
        if (have_el(2)) {
            test_timestamps(source % 3 + 1, source);
        }
    }
    test_periodic_timestamps(true);
    test_periodic_timestamps(false);
    test_broadcast(0, 99);
    test_broadcast(1, 0);
    test_broadcast(TRCBBCTLR_INCLUDE | 1, 99);
    test_states();
    test_watchpoint();
    if (has_arg("realm")) {
        /* A Realm's bit of EXLEVEL inverts the Non-secure one. */
        test_realm(MDCR_RLTE | MDCR_NSTBE, 0, true);
        test_realm(MDCR_RLTE | MDCR_NSTBE, BIT(4), false);
        test_realm(MDCR_RLTE | MDCR_NSTBE, BIT(8), false);
        test_realm(MDCR_RLTE | MDCR_NSTBE, BIT(4) | BIT(8), true);
        test_realm(MDCR_NSTBE, 0, false);
        test_realm(MDCR_RLTE, 0, false);
    }
}
