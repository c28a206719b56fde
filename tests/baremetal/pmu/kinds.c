/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The events that tell kinds of instruction and exception apart, where no
 * trace goes: registers' other names, AArch32 at EL1, and long runs.
 */
#include "trace/counters.h"
#include "kind-workloads.h"

#define A32_SVC_MODE (SPSR_AARCH32 | SPSR_A | SPSR_I | SPSR_F | 3)
#define HCR_TVM BIT(26)
#define ROUND_LENGTH 7

static void check_writes(const char *name, uint64_t spsr, const void *code,
                         unsigned ttbr, unsigned contextidr)
{
    pmu_reset();
    counter_start(0, TTBR_WRITE_RETIRED | EVERY_LEVEL, 0);
    counter_start(1, CID_WRITE_RETIRED | EVERY_LEVEL, 0);
    write_sysreg(pmcr_el0, PMCR_E);
    catch_with(spsr, code, (uint64_t[4]) { });
    write_sysreg(pmcr_el0, 0);
    check_eq(counter_read(0), ttbr, "%s: TTBR", name);
    check_eq(counter_read(1), contextidr, "%s: CONTEXTIDR", name);
}

static void test_names(void)
{
    static uint64_t nested_registers[PAGE_SIZE / 8] PAGE_ALIGNED;

    check_context("writes");
    check_writes("at EL1", spsr_for(1), write_el1_names, 2, 1);
    check_writes("UNDEFINED at EL0", spsr_for(0), write_nested_names, 0, 0);
    modify_sysreg(hcr_el2, 0, HCR_TVM);
    check_writes("trapped", spsr_for(1), write_el1_names, 0, 0);

    write_sysreg(VNCR_EL2, nested_registers);
    modify_sysreg(hcr_el2, HCR_TVM, HCR_NV | HCR_NV1 | HCR_NV2);
    check_writes("sent to memory", spsr_for(1), write_nested_names, 2, 1);
    cpu_reset_controls();

    set_host_mode(HCR_E2H);
    check_writes("EL1's names in a host", spsr_for(2), write_el1_names, 2, 1);
    check_writes("other names", spsr_for(2), write_other_names, 0, 0);
    set_host_mode(0);
}

static void test_aarch32_exceptions(void)
{
    /* In the order of a32_exceptions */
    static const unsigned kinds[] = {
        EXC_SVC, EXC_UNDEF, EXC_PABORT, EXC_DABORT,
    };
    const uint64_t misaligned = (uint64_t)a32_vectors + 1;

    write_sysreg(vbar_el1, a32_vectors);
    for (size_t taken = 0; taken < ARRAY_SIZE(kinds); taken++) {
        bool ok = true;

        pmu_reset();
        for (size_t i = 0; i < ARRAY_SIZE(kinds); i++) {
            counter_start(i, kinds[i], 0);
        }
        counter_start(4, EXC_HVC, 0);
        counter_start(5, LDREX_SPEC, 0);
        write_sysreg(pmcr_el0, PMCR_E);
        catch_with(A32_SVC_MODE, &a32_exceptions[taken],
                   (uint64_t[4]) { misaligned });
        for (size_t i = 0; i < EVENT_COUNTERS; i++) {
            ok &= counter_read(i) == (i == taken || i == 4);
        }
        check(ok, "event %x, and then the vector's HVC", kinds[taken]);
    }
}

static void test_aarch32(void)
{
    check_context("AArch32 at EL1");
    write_sysreg(sctlr_el1, SCTLR_CP15BEN);
    modify_sysreg(hcr_el2, HCR_RW, 0);
    mmu_flush();
    check_writes("A32", A32_SVC_MODE, a32_writes, 4, 1);
    check_writes("T32", A32_SVC_MODE | SPSR_THUMB, t32_writes, 4, 1);
    test_aarch32_exceptions();

    /* With profile-sync=late, only a barrier starts the counter. */
    pmu_reset();
    counter_start(0, DMB_SPEC, 0);
    catch_with(A32_SVC_MODE, a32_start_with_cp15isb, (uint64_t[4]) { PMCR_E });
    check_eq(counter_read(0), 1, "CP15ISB synchronises");
    cpu_reset_controls();
}

/* For each event: how often a round has it, and the last step that does */
static const struct {
    unsigned number, each_round, last_step;
    const uint32_t *next;
} long_events[EVENT_COUNTERS] = {
    { LD_SPEC, 2, 2, &kind_rounds[2] },
    { ST_SPEC, 2, 3, &kind_rounds[3] },
    { LDST_SPEC, 3, 3, &kind_rounds[3] },
    { STREX_FAIL_SPEC, 1, 3, &kind_rounds[3] },
    { BR_INDIRECT_SPEC, 2, 5, &kind_rounds[4] },
    { BR_RETURN_SPEC, 1, 5, &kind_rounds[4] },
};

/* Sets @counter to overflow at its last event in @rounds rounds. */
static bool stops_in_round(unsigned counter, uint64_t rounds)
{
    static uint64_t word;
    const Frame *end;

    pmu_reset();
    counter_start(counter, long_events[counter].number | ONLY_EL0,
                  overflow_after(rounds * long_events[counter].each_round));
    counter_start(CYCLE_COUNTER, ONLY_EL0, 0);
    write_sysreg(pmintenset_el1, BIT(counter));
    write_sysreg(pmcr_el0, PMCR_E);
    end = catch_with(spsr_for(0) & ~SPSR_I, kind_rounds, (uint64_t[4]) {
        (uint64_t)&word, 2 * rounds, 0, (uint64_t)kind_return,
    });
    return frame_kind(end) == IRQ && counter_read(counter) == BIT(32) &&
           end->elr == (uint64_t)long_events[counter].next &&
           counter_read(CYCLE_COUNTER) ==
               (rounds - 1) * ROUND_LENGTH + long_events[counter].last_step;
}

/* Far from an overflow, loads, stores and branches are counted in bulk. */
static void test_long_runs(void)
{
    check_context("an overflow from any distance");
    pmu_route_interrupt();
    for (unsigned i = 0; i < EVENT_COUNTERS; i++) {
        bool ok = true;

        for (uint64_t rounds = 1; rounds < 1000000; rounds = 3 * rounds + 1) {
            ok &= stops_in_round(i, rounds);
        }
        check(ok, "event %x", long_events[i].number);
    }
}

int main(void)
{
    test_names();
    test_aarch32();
    if (!has_arg("late")) {
        test_long_runs();
    }
    return 0;
}
