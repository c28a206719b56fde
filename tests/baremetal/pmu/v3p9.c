/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Freezing, EL3's controls, the instruction counter and the vector events. */
#include "v3p9.h"

#define ROUNDS 20
#define TOTAL (ROUNDS * ROUND_LENGTH)
#define ONLY_EL3 (PMEVTYPER_P | PMEVTYPER_U | PMEVTYPER_M)

static uint64_t data[64];

void fresh_pmu(void)
{
    cpu_reset_controls();
    pmu_reset();
    write_sysreg(pmcntenclr_el0, UINT64_MAX);
    write_sysreg(pmintenclr_el1, UINT64_MAX);
    write_sysreg(pmovsclr_el0, UINT64_MAX);
}

void insn_counter_start(uint64_t filter, uint64_t value)
{
    write_sysreg(PMICFILTR_EL0, filter);
    write_sysreg(PMICNTR_EL0, value);
    write_sysreg(pmcntenset_el0, PMU_INSN_BIT);
}

static void run_code(uint64_t pmcr, const void *code, uint64_t rounds)
{
    const uint64_t args[4] = { (uint64_t)data, rounds };

    write_sysreg(pmcr_el0, pmcr);
    if (frame_ec(catch_with(spsr_for(0), code, args)) != EC_BRK) {
        bail_out("the workload did not reach its end");
    }
    write_sysreg(pmcr_el0, 0);
}

void run_rounds(uint64_t pmcr, uint64_t rounds)
{
    run_code(pmcr, accessing_loop, rounds);
}

static void test_insn_counter(void)
{
    check_context("the instruction counter");
    fresh_pmu();
    insn_counter_start(ONLY_EL0 | BR_RETIRED, BIT(32) - 1);
    check_eq(read_sysreg(PMICFILTR_EL0), ONLY_EL0 | INST_RETIRED,
             "has a fixed event");
    run_rounds(0, ROUNDS);
    run_rounds(PMCR_E | PMCR_P | PMCR_C | PMCR_D, ROUNDS);
    check_eq(read_sysreg(PMICNTR_EL0), BIT(32) - 1 + TOTAL,
             "counts under PMCR.E, and P, C and D leave it alone");
    check_eq(read_sysreg(pmovsclr_el0), 0, "does not overflow at 32 bits");

    insn_counter_start(ONLY_EL0 | PMEVTYPER_U, 0);
    run_rounds(PMCR_E, ROUNDS);
    check_eq(read_sysreg(PMICNTR_EL0), 0, "obeys its filter");

    counter_start(0, SW_INCR, 7);
    counter_start(1, SW_INCR, 7);
    counter_start(CYCLE_COUNTER, 0, 7);
    write_sysreg(PMICNTR_EL0, 7);
    write_sysreg(PMZR_EL0, PMU_INSN_BIT | BIT(1));
    check(!read_sysreg(PMICNTR_EL0) && !counter_read(1) &&
          counter_read(0) == 7 && counter_read(CYCLE_COUNTER) == 7,
          "PMZR zeroes it, and only what is named");
}

static void test_insn_overflow(void)
{
    const uint64_t args[4] = { (uint64_t)data, ROUNDS };
    const Frame *frame;

    fresh_pmu();
    pmu_route_interrupt();
    insn_counter_start(ONLY_EL0, -13);
    write_sysreg(pmintenset_el1, PMU_INSN_BIT);
    write_sysreg(BRBFCR_EL1, BRBFCR_ALL);
    write_sysreg(BRBCR_EL1, BRBCR_E0BRE | BRBCR_FZP);
    write_sysreg(pmcr_el0, PMCR_E);
    frame = catch_with(spsr_for(0) & ~SPSR_I, accessing_loop, args);
    write_sysreg(pmcr_el0, 0);
    check(frame_kind(frame) == IRQ &&
          frame->elr == (uint64_t)&accessing_loop[13 % ROUND_LENGTH],
          "interrupts right after it overflows");
    check_eq(read_sysreg(pmovsclr_el0), PMU_INSN_BIT, "with its own flag");
    check(read_sysreg(BRBFCR_EL1) & BRBFCR_PAUSED, "and freezes BRBE");
    write_sysreg(BRBCR_EL1, 0);
}

/* Counters 0 to 3 and the two fixed ones; @first overflows after 13. */
static void start_for_freeze(int first)
{
    for (int i = 0; i < 4; i++) {
        counter_start(i, ONLY_EL0 | INST_RETIRED,
                      i == first ? overflow_after(13) : 0);
    }
    counter_start(CYCLE_COUNTER, ONLY_EL0,
                  first == CYCLE_COUNTER ? overflow_after(13) : 0);
    insn_counter_start(ONLY_EL0, first == 32 ? -13 : 0);
    write_sysreg(pmovsclr_el0, UINT64_MAX);
}

static void test_freeze(void)
{
    check_context("FZO");
    fresh_pmu();
    start_for_freeze(0);
    run_rounds(PMCR_E | PMCR_FZO, ROUNDS);
    check(counter_read(1) == 13 && read_sysreg(PMICNTR_EL0) == 13,
          "stops the other counters");
    check_eq(counter_read(CYCLE_COUNTER), TOTAL, "but not cycles");
    write_sysreg(pmovsclr_el0, BIT(0));
    run_rounds(PMCR_E | PMCR_FZO, ROUNDS);
    check_eq(counter_read(1), 13 + TOTAL, "until the flag is cleared");

    start_for_freeze(32);
    run_rounds(PMCR_E | PMCR_FZO | PMCR_DP, ROUNDS);
    check(counter_read(1) == 13 && counter_read(CYCLE_COUNTER) == 13,
          "acts on the instruction counter's flag, and with DP on cycles");
    start_for_freeze(CYCLE_COUNTER);
    run_rounds(PMCR_E | PMCR_FZO | PMCR_DP, ROUNDS);
    check_eq(counter_read(1), TOTAL, "ignores the cycle counter's flag");

    start_for_freeze(-1);
    counter_start(0, ONLY_EL0 | LSE_LD_SPEC, overflow_after(3));
    counter_start(2, ONLY_EL0 | LDST_SPEC, 0);
    run_rounds(PMCR_E | PMCR_FZO, ROUNDS);
    check(counter_read(1) == 2 * ROUND_LENGTH + 2 && counter_read(2) == 6,
          "acts right after the third atomic");
}

static void test_freeze_ranges(void)
{
    for (int i = 0; i < 8; i++) {
        bool fzo = i & 1, hpmfzo = i & 2, upper = i & 4;

        fresh_pmu();
        write_sysreg(mdcr_el2, 2 | MDCR_HPME | (hpmfzo ? MDCR_HPMFZO : 0));
        start_for_freeze(upper ? 2 : 0);
        run_rounds(PMCR_E | (fzo ? PMCR_FZO : 0), ROUNDS);
        check(counter_read(1) == (fzo && !upper ? 13 : TOTAL) &&
              counter_read(3) == (hpmfzo && upper ? 13 : TOTAL),
              "%d and HPMFZO %d, with a flag %s HPMN", fzo, hpmfzo,
              upper ? "from" : "below");
    }
}

/* D13.5.4, RGNGCW and RCSRMB */
static void test_el3_controls(void)
{
    for (int i = 0; i < 4; i++) {
        bool spme = i & 1, mpmx = i & 2, upper = have_el(2);

        check_context("SPME %d, MPMX %d", spme, mpmx);
        fresh_pmu();
        modify_sysreg(mdcr_el3, MDCR_SPME,
                      (spme ? MDCR_SPME : 0) | (mpmx ? MDCR_MPMX : 0));
        if (have_el(2)) {
            write_sysreg(mdcr_el2, 2 | MDCR_HPME);
        }
        counter_start(0, ONLY_EL3 | INST_RETIRED, 0);
        counter_start(1, ONLY_EL0 | INST_RETIRED, 0);
        counter_start(2, ONLY_EL3 | INST_RETIRED, 0);
        insn_counter_start(ONLY_EL3, 0);
        set_security_state(SECURE);
        run_rounds(PMCR_E, ROUNDS);
        check_eq(!!counter_read(0), spme && !mpmx, "EL3, below HPMN");
        check_eq(!!counter_read(2), spme && (!mpmx || upper), "EL3, from HPMN");
        check_eq(!!read_sysreg(PMICNTR_EL0), spme && (!mpmx || upper),
                 "EL3, instructions");
        check_eq(counter_read(1), spme || mpmx ? TOTAL : 0, "Secure EL0");
    }
    check_context("MCCD");
    fresh_pmu();
    modify_sysreg(mdcr_el3, 0, MDCR_MCCD);
    set_security_state(SECURE);
    counter_start(CYCLE_COUNTER, ONLY_EL0 | PMEVTYPER_M, 0);
    run_rounds(PMCR_E, ROUNDS);
    check_eq(counter_read(CYCLE_COUNTER), TOTAL, "stops cycles at EL3 alone");
}

static void test_vector_events(void)
{
    static const struct {
        unsigned event, count;
    } events[] = {
        { 0x8002, 5 }, { 0x8006, 5 }, { 0x835a, 3 }, { 0x835e, 3 },
        { 0x8358, 2 }, { 0x835c, 2 },
    };

    check_context("SVE and SME");
    for (size_t i = 0; i < ARRAY_SIZE(events); i++) {
        fresh_pmu();
        counter_start(0, ONLY_EL0 | events[i].event, 0);
        run_code(PMCR_E, vector_mix, 0);
        check_eq(counter_read(0), events[i].count, "event %x", events[i].event);
    }
}

static void test_last_counter(void)
{
    check_context("pmu-num-counters=31");
    fresh_pmu();
    check_eq(read_sysreg(pmcr_el0) >> 11 & 0x1f, 31, "PMCR.N");
    counter_start(30, ONLY_EL0 | INST_RETIRED, overflow_after(13));
    run_rounds(PMCR_E, ROUNDS);
    check(read_sysreg(pmevcntr30_el0) == overflow_after(13) + TOTAL &&
          read_sysreg(pmovsclr_el0) == BIT(30), "the last counter counts");
}

int main(void)
{
    test_insn_counter();
    test_insn_overflow();
    test_freeze();
    if (have_el(2)) {
        test_freeze_ranges();
    }
    if (have_el(3)) {
        test_el3_controls();
    }
    test_vector_events();
    test_last_counter();
    test_user_access();
    test_thresholds();
    return 0;
}
