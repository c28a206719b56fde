/* SPDX-License-Identifier: GPL-2.0-or-later */
/* No period, however short, keeps a program from finishing. */
#include "trace/counters.h"
#include "loops.h"
#include "exclusives.h"

#define ROUNDS      50
#define PATIENCE    20000
/* The skid from a load-exclusive to its store, and docs/pmu.md's limit */
#define RETRY_SKID  2
#define MOST_SKID   64

static uint64_t period, interruptions, late, worst_skid;
static uint32_t word;

/* As Linux does: stops the PMU, sets the period, and starts it again. */
static void on_overflow(Frame *frame)
{
    uint64_t skid;

    write_sysreg(pmcr_el0, 0);
    if (frame_kind(frame) != IRQ || ++interruptions == PATIENCE) {
        run_abandon(frame);
    }
    skid = (uint32_t)read_sysreg(pmevcntr0_el0);
    late += skid != 0;
    worst_skid = skid > worst_skid ? skid : worst_skid;
    write_sysreg(pmevcntr0_el0, overflow_after(period));
    write_sysreg(pmovsclr_el0, 1);
    write_sysreg(pmcr_el0, PMCR_E);
}

static const Frame *run_sampled(uint64_t spsr, const void *code, uint64_t type,
                                const uint64_t args[4])
{
    const Frame *end;

    interruptions = late = worst_skid = 0;
    pmu_reset();
    counter_start(0, type, overflow_after(period));
    write_sysreg(pmintenset_el1, 1);
    write_sysreg(pmcr_el0, PMCR_E);
    end = catch_with(spsr, code, args);
    write_sysreg(pmcr_el0, 0);
    return end;
}

static void test_exclusives(const char *name, uint64_t spsr, const void *code,
                            unsigned event)
{
    const uint64_t args[4] = { (uint64_t)&word, ROUNDS };
    bool finished = true, on_time = true;

    for (period = 1; period <= 12; period++) {
        word = 0;
        run_sampled(spsr, code, event | ONLY_EL0, args);
        finished &= word == ROUNDS;
        on_time &= late <= ROUNDS && worst_skid <= RETRY_SKID;
    }
    check(finished, "%s: a loop of exclusives ends at every period", name);
    check(on_time, "with skid only in its retries");
}

static void test_unfinished_retries(void)
{
    const uint64_t args[4] = { (uint64_t)&word };
    const Frame *end;

    set_handler(1, NULL);
    period = 2;
    end = run_sampled(0, retry_and_run_on, INST_RETIRED | ONLY_EL0, args);
    check_eq(end->elr, (uint64_t)&retry_and_run_on[2 + MOST_SKID],
             "a retry that runs on holds the interrupt only so long");
    end = run_sampled(0, retry_and_sleep, INST_RETIRED | ONLY_EL0, args);
    check(frame_kind(end) == IRQ, "and none is held from a CPU that sleeps");
    set_handler(1, on_overflow);
}

/* The end of the handler, some 30 instructions, overflows the counter again. */
static void test_storm(int el)
{
    const uint64_t args[4] = { 100000 };
    bool finished = true;

    for (period = 1; period <= 20; period += 19) {
        finished &= !run_sampled(spsr_for(el) & ~SPSR_I, spin,
                                 INST_RETIRED | EVERY_LEVEL, args);
    }
    check(finished, "EL%d gets on, though the handler outlasts the period", el);
}

#define INTID_IPI   5

/* As with perf's irq_work: each sample leaves a job to a second interrupt. */
static void on_overflow_or_ipi(Frame *frame)
{
    int intid = gic_acknowledge();

    gic_end(intid);
    if (intid == INTID_IPI) {
        for (int i = 0; i < 200; i++) {
            asm volatile("nop");
        }
    } else {
        gic_set_pending(INTID_IPI, true);
        on_overflow(frame);
    }
}

/* The overflow comes before the IPI is taken, or else within its handler. */
static void test_storm_with_ipis(int el)
{
    const uint64_t args[4] = { 100000 };

    set_handler(1, on_overflow_or_ipi);
    gic_enable(INTID_IPI, AS_IRQ);
    for (period = 1; period <= 301; period += 300) {
        check(!run_sampled(spsr_for(el) & ~SPSR_I, spin,
                           INST_RETIRED | EVERY_LEVEL, args),
              "EL%d gets on with an IPI per sample, at a period of %lu", el,
              period);
    }
    gic_disable(INTID_IPI);
    set_handler(1, on_overflow);
}

static void test_no_storm(void)
{
    period = 1;
    run_sampled(0, spin, INST_RETIRED | ONLY_EL0, (uint64_t[4]) { 1000 });
    check(interruptions == 2 * 1000 + 1 && !late,
          "a period of 1 at EL0 samples every instruction, with no skid");
}

int main(void)
{
    gic_init();
    gic_enable(INTID_PMU, AS_IRQ);
    set_handler(1, on_overflow);
    test_exclusives("instructions", 0, add_exclusively, INST_RETIRED);
    test_exclusives("loads", 0, add_exclusively, LD_RETIRED);
    test_exclusives("accesses", 0, add_exclusively, MEM_ACCESS);
    test_exclusives("A32", SPSR_AARCH32, add_exclusively_a32, INST_RETIRED);
    test_unfinished_retries();
    test_no_storm();
    test_storm(0);
    test_storm(1);
    test_storm_with_ipis(0);
    test_storm_with_ipis(1);
    return 0;
}
