/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The counters themselves: enabling, width, chaining and the interrupt. */
#include "trace/counters.h"
#include "loops.h"

#define LOADS_TYPE  (MEM_ACCESS | EVERY_LEVEL)
#define CHAIN_TYPE  (CHAIN | EVERY_LEVEL)
#define ALL_ONES    0xfffffffful

static uint64_t flags(void)
{
    return read_sysreg(pmovsset_el0);
}

static void test_configuration(void)
{
    check_context("configuration");
    check_eq(read_sysreg(pmcr_el0) >> 11 & 0x1f, EVENT_COUNTERS, "PMCR.N");
    pmu_reset();
    counter_start(1, BR_RETIRED | PMEVTYPER_U, 0x123456789);
    check(read_sysreg(pmevtyper1_el0) == (BR_RETIRED | PMEVTYPER_U) &&
          read_sysreg(pmevcntr1_el0) == 0x123456789,
          "the selected and the numbered registers are the same");
    counter_start(2, 0x3ff | EVERY_LEVEL, 5);
    counter_start(3, LOADS_TYPE, 5);
    write_sysreg(pmcntenclr_el0, BIT(3));
    check_eq(read_sysreg(pmcntenset_el0), BIT(1) | BIT(2), "the enable bits");
    counted_loads(PMCR_E, 10);
    check_eq(counter_read(2), 5, "an unknown event counts nothing");
    check_eq(counter_read(3), 5, "nor does a disabled counter");
    counter_start(3, LOADS_TYPE, 5);
    counted_loads(0, 10);
    check_eq(counter_read(3), 5, "nor any, without PMCR.E");
    counter_start(CYCLE_COUNTER, 0, 7);
    write_sysreg(pmcr_el0, PMCR_P);
    check(counter_read(3) == 0 && counter_read(CYCLE_COUNTER) == 7,
          "PMCR.P clears the event counters alone");
    counter_start(3, LOADS_TYPE, 5);
    write_sysreg(pmcr_el0, PMCR_C);
    check(counter_read(3) == 5 && counter_read(CYCLE_COUNTER) == 0,
          "PMCR.C clears the cycle counter alone");
}

static void test_timing_of_accesses(void)
{
    uint64_t first, second, third;

    check_context("register accesses");
    pmu_reset();
    counter_start(0, INST_RETIRED | EVERY_LEVEL, 0);
    asm volatile("msr pmcr_el0, %3; mrs %0, pmevcntr0_el0;"
                 "nop; mrs %1, pmevcntr0_el0;"
                 "msr pmevcntr0_el0, %4; mrs %2, pmevcntr0_el0;"
                 "msr pmcr_el0, xzr"
                 : "=&r"(first), "=&r"(second), "=&r"(third)
                 : "r"(PMCR_E), "r"(1000ul));
    check_eq(first, 1, "the write that enables a counter is counted");
    check_eq(second, 3, "a read sees the instructions before it");
    check_eq(third, 1001, "a write to the counter is counted after it");
    check_eq(counter_read(0), 1002, "the write that disables is not counted");

    counter_start(0, INST_RETIRED | EVERY_LEVEL, 0);
    asm volatile("msr pmcr_el0, %0; nop; msr pmevtyper0_el0, %1;"
                 "nop; b 1f; 1: nop; msr pmcr_el0, xzr"
                 : : "r"(PMCR_E), "r"(BR_RETIRED | EVERY_LEVEL));
    check_eq(counter_read(0), 3, "a running counter changes its event");

    counter_start(0, INST_RETIRED | EVERY_LEVEL, overflow_after(2));
    asm volatile("msr pmcr_el0, %2; mrs %0, pmovsset_el0;"
                 "mrs %1, pmovsset_el0; msr pmcr_el0, xzr"
                 : "=&r"(first), "=&r"(second) : "r"(PMCR_E));
    check(!first && second == 1, "the next instruction sees an overflow");
}

static uint64_t cycles_of(uint64_t pmcr, uint64_t start, uint64_t rounds)
{
    pmu_reset();
    counter_start(CYCLE_COUNTER, EVERY_LEVEL, start);
    counted_loads(PMCR_E | pmcr, rounds);
    return counter_read(CYCLE_COUNTER);
}

static void test_cycle_counter(void)
{
    check_context("cycle counter");
    check_eq(cycles_of(0, 0, 1000), 3001, "a cycle for each instruction");
    check_eq(cycles_of(PMCR_D, 0, 2133), 100, "PMCR.D divides by 64");
    check_eq(cycles_of(PMCR_D | PMCR_LC, 0, 2133), 6400, "but not with LC");
    cycles_of(PMCR_D, overflow_after(101), 2133);
    check_eq(flags(), 0, "divided, it does not overflow early");
    cycles_of(PMCR_D, overflow_after(100), 2133);
    check_eq(flags(), PMU_CYCLE_BIT, "or late");
    check(cycles_of(0, ALL_ONES, 1) == ALL_ONES + 4 && flags() == PMU_CYCLE_BIT,
          "it overflows at 32 bits, and carries on");
    check(cycles_of(PMCR_LC, ALL_ONES, 1) == ALL_ONES + 4 && !flags(),
          "not with LC");
    check(cycles_of(PMCR_LC, -1, 1) == 3 && flags() == PMU_CYCLE_BIT,
          "then it overflows at 64");
}

/* Makes @event happen @amount times. */
static void feed(unsigned event, uint64_t pmcr, int amount)
{
    if (event != SW_INCR) {
        counted_loads(PMCR_E | pmcr, amount);
        return;
    }
    write_sysreg(pmcr_el0, PMCR_E | pmcr);
    while (amount--) {
        write_sysreg(pmswinc_el0, ALL_COUNTERS);
    }
    write_sysreg(pmcr_el0, pmcr);
}

static void start_pair(int even, unsigned event, uint64_t low, uint64_t high)
{
    pmu_reset();
    counter_start(even, event | EVERY_LEVEL, low);
    counter_start(even + 1, CHAIN_TYPE, high);
}

static bool pair_is(int even, uint64_t low, uint64_t high, uint64_t overflows)
{
    bool ok = counter_read(even) == low && counter_read(even + 1) == high &&
              flags() == overflows << even;

    if (!ok) {
        print("# counters %lx and %lx, flags %lx\n", counter_read(even),
              counter_read(even + 1), flags());
    }
    return ok;
}

static void test_width_and_chain(const char *name, unsigned event, int even)
{
    const uint64_t near = overflow_after(16), past = BIT(32) + 4;

    check_context("%s on counter %d", name, even);
    start_pair(even, event, near, 0);
    feed(event, 0, 15);
    check(pair_is(even, ALL_ONES, 0, 0), "all ones is no overflow");
    feed(event, 0, 5);
    check(pair_is(even, past, 1, 1), "an overflow at 32 bits chains");

    start_pair(even, event, near, ALL_ONES);
    feed(event, 0, 20);
    check(pair_is(even, past, BIT(32), 3), "the odd counter overflows too");

    start_pair(even, event, near, 0);
    feed(event, PMCR_LP, 20);
    check(pair_is(even, past, 0, 0), "LP: no overflow at 32 bits");
    start_pair(even, event, -16, 0);
    feed(event, PMCR_LP, 20);
    check(pair_is(even, 4, 0, 1), "LP: one at 64, which does not chain");

    start_pair(even, event, near, 0);
    write_sysreg(pmovsset_el0, BIT(even));
    check(pair_is(even, near, 0, 1), "setting the flag does not chain");
    feed(event, 0, 20);
    check(pair_is(even, past, 1, 1), "an overflow with the flag set does");
}

static void test_promotion(void)
{
    const uint64_t near = overflow_after(30), past = BIT(32) + 10;

    check_context("chain promotion");
    start_pair(0, MEM_ACCESS, near, 0);
    write_sysreg(pmcntenclr_el0, BIT(0));
    counted_loads(PMCR_E, 40);
    check(pair_is(0, near, 0, 0), "the odd counter alone counts nothing");

    start_pair(0, MEM_ACCESS, near, 0);
    write_sysreg(pmcntenclr_el0, BIT(1));
    counted_loads(PMCR_E, 40);
    write_sysreg(pmcntenset_el0, BIT(1));
    check(pair_is(0, past, 0, 1), "it misses an overflow while disabled");

    start_pair(0, MEM_ACCESS, near, 0);
    write_sysreg(pmcntenclr_el0, BIT(1));
    counted_loads(PMCR_E, 20);
    write_sysreg(pmcntenset_el0, BIT(1));
    counted_loads(PMCR_E, 20);
    check(pair_is(0, past, 1, 1), "it may be enabled half-way");

    start_pair(0, MEM_ACCESS, near, 0);
    counter_start(1, LOADS_TYPE, 0);
    counted_loads(PMCR_E, 20);
    write_sysreg(pmevtyper1_el0, CHAIN_TYPE);
    counted_loads(PMCR_E, 20);
    check(pair_is(0, past, 21, 1), "or turn to CHAIN half-way");

    start_pair(0, MEM_ACCESS, near, 0);
    counted_loads(PMCR_E, 20);
    write_sysreg(pmevtyper1_el0, LOADS_TYPE);
    counted_loads(PMCR_E, 20);
    check(pair_is(0, past, 20, 1), "or turn from it");

    start_pair(1, MEM_ACCESS, near, 0);
    counted_loads(PMCR_E, 40);
    check(pair_is(1, past, 0, 1), "CHAIN on an even counter counts nothing");
}

static void test_software_increment(void)
{
    check_context("PMSWINC");
    pmu_reset();
    counter_start(0, SW_INCR | EVERY_LEVEL, 0);
    counter_start(1, SW_INCR | EVERY_LEVEL, 0);
    counter_start(2, EXC_TAKEN | EVERY_LEVEL, 0);
    write_sysreg(pmswinc_el0, ALL_COUNTERS);
    check_eq(counter_read(0), 0, "needs PMCR.E");
    write_sysreg(pmcr_el0, PMCR_E);
    write_sysreg(pmswinc_el0, BIT(1) | BIT(2));
    check(counter_read(0) == 0 && counter_read(1) == 1 && counter_read(2) == 0,
          "adds to the named counters that count SW_INCR");
}

/* Whether overflows of a pair leave the interrupt pending. */
static bool interrupts(uint64_t enables, uint64_t pmcr, uint64_t low,
                       uint64_t high)
{
    start_pair(0, MEM_ACCESS, low, high);
    write_sysreg(pmintenset_el1, enables);
    counted_loads(PMCR_E | pmcr, 20);
    write_sysreg(pmcntenclr_el0, ALL_COUNTERS);
    write_sysreg(pmcr_el0, PMCR_E | pmcr);
    return gic_is_pending(INTID_PMU);
}

static void test_interrupt(void)
{
    const uint64_t near = overflow_after(16);

    check_context("interrupt");
    check(!interrupts(0, 0, near, ALL_ONES), "none unless enabled");
    check(interrupts(BIT(0), 0, near, 0), "at 32 bits");
    write_sysreg(pmintenclr_el1, BIT(0));
    check(!gic_is_pending(INTID_PMU), "falls with its enable bit");
    write_sysreg(pmintenset_el1, BIT(0));
    check(gic_is_pending(INTID_PMU), "rises with it");
    write_sysreg(pmovsclr_el0, BIT(0));
    check(!gic_is_pending(INTID_PMU), "falls with the flag");
    check(!interrupts(BIT(0), PMCR_LP, near, 0), "LP: not at 32 bits");
    check(interrupts(BIT(0), PMCR_LP, -16, 0), "LP: at 64 bits");
    check(!interrupts(BIT(1), 0, near, 0), "chained: not for the low half");
    check(interrupts(BIT(1), 0, near, ALL_ONES), "chained: for the high half");
}

static void test_el2_width(void)
{
    const uint64_t near = overflow_after(16);

    check_context("counters of EL2");
    modify_sysreg(mdcr_el2, MDCR_HPMN_MASK, 2 | MDCR_HPME);
    start_pair(4, MEM_ACCESS, near, 0);
    counted_loads(PMCR_LP, 20);
    check(flags() == BIT(4) && counter_read(5) == 1,
          "count and chain by HPME, whatever PMCR holds");
    modify_sysreg(mdcr_el2, 0, MDCR_HLP);
    start_pair(4, MEM_ACCESS, near, 0);
    counted_loads(0, 20);
    check(!flags() && !counter_read(5) && counter_read(4) > ALL_ONES,
          "are 64 bits wide with HLP");
}

int main(void)
{
    gic_init();
    test_configuration();
    test_timing_of_accesses();
    test_cycle_counter();
    test_software_increment();
    for (int even = 0; even < EVENT_COUNTERS; even += 2) {
        test_width_and_chain("MEM_ACCESS", MEM_ACCESS, even);
        test_width_and_chain("LD_SPEC", LD_SPEC, even);
        test_width_and_chain("SW_INCR", SW_INCR, even);
    }
    test_promotion();
    test_interrupt();
    if (have_el(2)) {
        test_el2_width();
    }
    return 0;
}
