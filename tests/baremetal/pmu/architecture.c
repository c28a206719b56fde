/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Rules of PMUv3 that hold with and without the exact PMU, and that QEMU
 * breaks without our patches. This needs EL2 and EL3.
 */
#include "trace/counters.h"
#include "loops.h"

#define CYCLES_TYPE     (CPU_CYCLES | EVERY_LEVEL)
#define SW_TYPE         (SW_INCR | EVERY_LEVEL)
#define FGT_PMUSERENR   BIT(57)
#define HPMN            2
#define GUEST_COUNTERS  (PMU_CYCLE_BIT | (BIT(HPMN) - 1))

#define READER(reg)                             \
    static uint64_t read_##reg(void)            \
    {                                           \
        return read_sysreg(reg);                \
    }
#define WRITER(reg)                             \
    static void write_##reg(uint64_t value)     \
    {                                           \
        write_sysreg(reg, value);               \
    }

READER(pmccntr_el0)
READER(pmcntenset_el0)
READER(pmevcntr0_el0)
READER(pmevcntr1_el0)
READER(pmevcntr2_el0)
READER(pmevtyper2_el0)
READER(pmintenset_el1)
READER(pmovsset_el0)
READER(pmselr_el0)
READER(pmuserenr_el0)
READER(pmxevcntr_el0)
READER(pmxevtyper_el0)
WRITER(pmcntenclr_el0)
WRITER(pmcntenset_el0)
WRITER(pmcr_el0)
WRITER(pmevcntr2_el0)
WRITER(pmintenclr_el1)
WRITER(pmintenset_el1)
WRITER(pmovsclr_el0)
WRITER(pmovsset_el0)
WRITER(pmswinc_el0)
WRITER(pmuserenr_el0)

/* The level to which an access traps, or 0. */
static int trap_level(int el, const void *access)
{
    const Frame *frame = catch_at(el, access, 0);

    return !frame ? 0 : frame_ec(frame) == EC_SYSREG ? (int)frame->el : -1;
}

static void set_partition(uint64_t more)
{
    write_sysreg(mdcr_el2, HPMN | more);
}

static void test_flags_are_current(void)
{
    int stale = 0;

    for (int i = 0; i < 200; i++) {
        int counter = i % 2 ? CYCLE_COUNTER : 0;
        uint64_t start;

        pmu_reset();
        counter_start(counter, CYCLES_TYPE, overflow_after(1));
        write_sysreg(pmcr_el0, PMCR_E);
        /* A cycle is an instruction or a nanosecond: let both go by. */
        start = read_sysreg(cntpct_el0);
        while (read_sysreg(cntpct_el0) < start + 2) {
            continue;
        }
        stale += read_sysreg(pmovsset_el0) != BIT(counter);
    }
    check_eq(stale, 0, "a read of the flags sees every overflow so far");
}

static void test_pmcr_drives_interrupt(void)
{
    bool raised;

    pmu_reset();
    write_sysreg(pmintenset_el1, BIT(0));
    write_sysreg(pmovsset_el0, BIT(0));
    write_sysreg(pmcr_el0, PMCR_E);
    raised = gic_is_pending(INTID_PMU);
    write_sysreg(pmovsset_el0, BIT(0));
    write_sysreg(pmcr_el0, 0);
    check(raised && !gic_is_pending(INTID_PMU), "the interrupt follows PMCR.E");
}

static bool interrupts_untouched(uint64_t cycles)
{
    pmu_reset();
    counter_start(0, CYCLES_TYPE, overflow_after(cycles));
    write_sysreg(pmintenset_el1, BIT(0));
    write_sysreg(pmcr_el0, PMCR_E);
    for (int polls = 0; polls < 10000000; polls++) {
        if (gic_is_pending(INTID_PMU)) {
            return true;
        }
    }
    return false;
}

static void test_overflow_needs_no_access(void)
{
    check(interrupts_untouched(1) && interrupts_untouched(2) &&
          interrupts_untouched(1000),
          "an event counter interrupts with no further access");
}

static void test_tpm_beats_pmuserenr(void)
{
    static const struct {
        uint64_t enable;
        const void *access;
    } accesses[] = {
        { PMUSERENR_CR, read_pmccntr_el0 },
        { PMUSERENR_ER, read_pmevcntr0_el0 },
        { PMUSERENR_ER, read_pmxevcntr_el0 },
        { PMUSERENR_ER, read_pmselr_el0 },
        { PMUSERENR_SW, write_pmswinc_el0 },
    };
    bool ok = true;

    write_sysreg(pmselr_el0, 0);
    for (size_t i = 0; i < ARRAY_SIZE(accesses); i++) {
        write_sysreg(pmuserenr_el0, accesses[i].enable);
        ok &= trap_level(0, accesses[i].access) == 0;
        modify_sysreg(mdcr_el3, 0, MDCR_TPM);
        ok &= trap_level(0, accesses[i].access) == 3;
        modify_sysreg(mdcr_el2, 0, MDCR_TPM);
        ok &= trap_level(0, accesses[i].access) == 2;
        write_sysreg(pmuserenr_el0, 0);
        ok &= trap_level(0, accesses[i].access) == 1;
        cpu_reset_controls();
    }
    check(ok, "TPM traps what PMUSERENR lets EL0 do");
}

static void test_hpme_drives_interrupt(void)
{
    bool ok = true;

    for (int setting = 0; setting < 8; setting++) {
        bool e = setting & 1, hpme = setting & 2, of_el2 = setting & 4;

        pmu_reset();
        write_sysreg(pmintenset_el1, ALL_COUNTERS);
        write_sysreg(pmcr_el0, e ? PMCR_E : 0);
        set_partition(hpme ? 0 : MDCR_HPME);
        write_sysreg(pmovsset_el0, BIT(of_el2 ? HPMN : HPMN - 1));
        set_partition(hpme ? MDCR_HPME : 0);
        ok &= gic_is_pending(INTID_PMU) == (of_el2 ? hpme : e);
    }
    check(ok, "HPME enables the interrupts of EL2's counters");
}

static uint64_t after_increment(int el, int counter)
{
    pmu_reset();
    counter_start(counter, SW_TYPE, 0);
    write_sysreg(pmcr_el0, PMCR_E);
    run_at(el, write_pmswinc_el0, BIT(counter));
    return counter_read(counter);
}

static void test_disabled_el2(void)
{
    check_eq(after_increment(3, 0), 1, "counters count at EL3");
    set_security_state(SECURE);
    modify_sysreg(scr_el3, SCR_EEL2, 0);
    set_partition(MDCR_HPME);
    check(after_increment(3, 0) == 1 && after_increment(1, 0) == 1 &&
          after_increment(1, HPMN) == 1,
          "counters count in Secure state with EL2 disabled");
}

/* Whether EL1 sees and changes only its own bits of a set and clear pair. */
static bool pair_is_masked(uint64_t (*read)(void), void (*set)(uint64_t),
                           void (*clear)(uint64_t))
{
    bool ok;

    pmu_reset();
    run_at(1, set, ALL_COUNTERS);
    ok = read() == GUEST_COUNTERS;
    set(ALL_COUNTERS);
    ok &= run_at(1, read, 0) == GUEST_COUNTERS;
    run_at(1, clear, ALL_COUNTERS);
    return ok && read() == (ALL_COUNTERS & ~GUEST_COUNTERS);
}

static void test_partition(void)
{
    set_partition(MDCR_HPME);
    check(pair_is_masked(read_pmcntenset_el0, write_pmcntenset_el0,
                         write_pmcntenclr_el0), "HPMN hides enable bits");
    check(pair_is_masked(read_pmintenset_el1, write_pmintenset_el1,
                         write_pmintenclr_el1), "HPMN hides interrupt enables");
    check(pair_is_masked(read_pmovsset_el0, write_pmovsset_el0,
                         write_pmovsclr_el0), "HPMN hides overflow flags");
    check(after_increment(1, HPMN - 1) == 1 && after_increment(1, HPMN) == 0 &&
          after_increment(2, HPMN) == 1, "HPMN limits PMSWINC");

    counter_start(HPMN - 1, SW_TYPE, 7);
    counter_start(HPMN, SW_TYPE, 7);
    run_at(1, write_pmcr_el0, PMCR_P);
    check(counter_read(HPMN - 1) == 0 && counter_read(HPMN) == 7,
          "HPMN limits PMCR.P");

    write_sysreg(pmselr_el0, HPMN);
    check(trap_level(1, read_pmevcntr1_el0) == 0 &&
          trap_level(1, read_pmevcntr2_el0) == 2 &&
          trap_level(0, read_pmevcntr2_el0) == 2 &&
          trap_level(1, write_pmevcntr2_el0) == 2 &&
          trap_level(1, read_pmevtyper2_el0) == 2 &&
          trap_level(1, read_pmxevcntr_el0) == 2 &&
          trap_level(1, read_pmxevtyper_el0) == 2 &&
          trap_level(2, read_pmevcntr2_el0) == 0,
          "HPMN traps accesses to EL2's counters");
}

static void test_wrap_from_lower_half(void)
{
    const uint64_t start = 0x7fff0000;

    pmu_reset();
    counter_start(0, CYCLES_TYPE, start);
    counter_start(CYCLE_COUNTER, CYCLES_TYPE, start);
    counter_start(1, CYCLES_TYPE, 0);
    write_sysreg(pmcr_el0, PMCR_E);
    while (read_sysreg(pmevcntr1_el0) < BIT(32) - start) {
        spin_fast(1000);
    }
    write_sysreg(pmcr_el0, 0);
    check_eq(read_sysreg(pmovsset_el0) & ~BIT(1), BIT(0) | PMU_CYCLE_BIT,
             "a wrap from the lower half of the range is an overflow");
}

/* Tries each setting of the filter bits with a software increment. */
static bool filters_hold(int el)
{
    const uint64_t bits = BITS(0x3f, 26) | PMEVTYPER_SH |
                          (have_realm() ? BITS(7, 20) : 0);
    uint64_t filter = 0;

    pmu_reset();
    write_sysreg(pmcr_el0, PMCR_E);
    do {
        counter_start(0, SW_INCR | filter, 0);
        run_at(el, write_pmswinc_el0, BIT(0));
        if (counter_read(0) != filter_counts(filter, el, security_state())) {
            print("# filter %lx at EL%d\n", filter, el);
            return false;
        }
        filter = next_subset(filter, bits);
    } while (filter);
    return true;
}

static void test_filters(void)
{
    bool ok = true;

    do {
        for (int el = 0; el <= 3; el++) {
            ok = ok && filters_hold(el);
        }
    } while (next_security_state());
    check(ok, "every filter setting, at each level of each Security state");
}

static void test_pmuserenr_trap(void)
{
    bool ok;

    modify_sysreg(HDFGRTR_EL2, 0, FGT_PMUSERENR);
    ok = trap_level(0, read_pmuserenr_el0) == 2 &&
         trap_level(1, read_pmuserenr_el0) == 2 &&
         trap_level(1, write_pmuserenr_el0) == 0;
    modify_sysreg(HDFGWTR_EL2, 0, FGT_PMUSERENR);
    check(ok && trap_level(1, write_pmuserenr_el0) == 2,
          "PMUSERENR has fine-grained traps");
}

int main(void)
{
    static void (*const tests[])(void) = {
        test_flags_are_current, test_pmcr_drives_interrupt,
        test_overflow_needs_no_access, test_tpm_beats_pmuserenr,
        test_hpme_drives_interrupt, test_disabled_el2, test_partition,
        test_wrap_from_lower_half, test_filters, test_pmuserenr_trap,
    };

    gic_init();
    for (size_t i = 0; i < ARRAY_SIZE(tests); i++) {
        tests[i]();
        pmu_reset();
        cpu_reset_controls();
    }
    return 0;
}
