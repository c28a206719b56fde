/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The count is right at a fault, and an overflow just before it comes first. */
#include "trace/counters.h"
#include "fault-sites.h"

#define MDSCR_MDE       BIT(15)
#define DBGBCR_AT_EL0   0x1e5
#define BEFORE_FAULT    7

static void test_count(const char *name, const uint32_t *code, unsigned ec)
{
    const Frame *frame;

    pmu_reset();
    counter_start(0, INST_RETIRED | ONLY_EL0, 0);
    write_sysreg(pmcr_el0, PMCR_E);
    frame = catch_at(0, code, UNMAPPED);
    check_eq(frame_ec(frame), ec, "%s faults", name);
    check_eq(counter_read(0), BEFORE_FAULT, "and does not change the count");
}

static const Frame *run_with_overflow(const void *code, uint64_t target,
                                      uint64_t after)
{
    pmu_reset();
    counter_start(0, INST_RETIRED | ONLY_EL0, overflow_after(after));
    write_sysreg(pmintenset_el1, 1);
    write_sysreg(pmcr_el0, PMCR_E);
    return catch_with(0, code, (uint64_t[4]) { target });
}

static void test_order(const char *name, const void *code, uint64_t target,
                       unsigned ec)
{
    const Frame *frame = run_with_overflow(code, target, 3);

    check(frame_kind(frame) == IRQ && frame->elr == target,
          "the interrupt comes before %s", name);
    frame = run_with_overflow(code, target, 4);
    check(frame_kind(frame) == SYNC && frame_ec(frame) == ec &&
          frame->elr == target && counter_read(0) == overflow_after(1),
          "which comes if there is no overflow");

    /* A masked interrupt must not hold the fault back. */
    pmu_reset();
    counter_start(0, INST_RETIRED | ONLY_EL0, overflow_after(3));
    write_sysreg(pmcr_el0, PMCR_E);
    frame = catch_at(0, code, target);
    check(frame_ec(frame) == ec && read_sysreg(pmovsset_el0) == 1,
          "or no interrupt");
}

int main(void)
{
    uint64_t page = (uint64_t)third_ends_page & -PAGE_SIZE;

    test_count("a load", distant_load, EC_DABORT_LOWER);
    check_context("at a hazard's page offset");
    test_count("a load", aliased_load, EC_DABORT_LOWER);
    test_count("DC ZVA", aliased_helper, EC_DABORT_LOWER);
    test_count("AUTIAZ", aliased_authentication, EC_PAC_FAIL);
    test_count("a trapped MRS", aliased_trap, EC_SYSREG);
    test_count("UDF", aliased_undefined, EC_UNKNOWN);

    check_context("an overflow");
    pmu_route_interrupt();
    test_order("a fetch abort", third_jumps, UNMAPPED, EC_IABORT_LOWER);
    test_order("a misaligned PC", third_jumps, (uint64_t)third_jumps + 2,
               EC_PC_ALIGN);
    test_order("one in an unmapped page", third_jumps, UNMAPPED + 2,
               EC_PC_ALIGN);
    mmu_map(WINDOW(0), (void *)page, MAP_CODE);
    test_order("an abort on the next page", WINDOW(1) - 3 * 4,
               (uint64_t)WINDOW(1), EC_IABORT_LOWER);

    write_sysreg(dbgbvr0_el1, distant_load);
    write_sysreg(dbgbcr0_el1, DBGBCR_AT_EL0);
    write_sysreg(mdscr_el1, MDSCR_MDE);
    test_order("a breakpoint", third_jumps, (uint64_t)distant_load,
               EC_BREAK_LOWER);
    return 0;
}
