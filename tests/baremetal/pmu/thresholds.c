/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Threshold counting, against Arm's description of PMEVTYPER<n>_EL0.TC. */
#include "v3p9.h"

#define ROUNDS 20
#define STALL 0x3c
#define THRESHOLD(tc, th) (BITS(tc, 61) | BITS(th, 32))

enum { EQUAL_COUNT = 3, AT_LEAST_COUNT = 5 };

static unsigned increment(unsigned tc, unsigned th, unsigned v)
{
    switch (tc) {
    case 0:
        return v != th ? v : 0;
    case 1:
        return v != th;
    case 2:
        return v == th ? v : 0;
    case 3:
        return v == th;
    case 4:
        return v >= th ? v : 0;
    case 5:
        return v >= th;
    case 6:
        return v < th ? v : 0;
    default:
        return v < th;
    }
}

static void test_every_control(const char *name, unsigned event,
                               const uint8_t each_cycle[ROUND_LENGTH])
{
    unsigned wrong = 0;

    for (unsigned setting = 0; setting < 32; setting++) {
        unsigned tc = setting % 8, th = setting / 8, want = 0;

        for (int i = 0; i < ROUND_LENGTH; i++) {
            want += ROUNDS * increment(tc, th, each_cycle[i]);
        }
        fresh_pmu();
        counter_start(0, ONLY_EL0 | event | THRESHOLD(tc, th), 0);
        run_rounds(PMCR_E, ROUNDS);
        if (counter_read(0) != want) {
            print("# TC %u, TH %u: %lu, not %u\n", tc, th, counter_read(0),
                  want);
            wrong++;
        }
    }
    check_eq(wrong, 0, "%s, under every control", name);
}

/* FZO stops a second counter at the instruction that overflows the first. */
static uint64_t overflows_at(uint64_t threshold, uint64_t events)
{
    fresh_pmu();
    counter_start(0, ONLY_EL0 | MEM_ACCESS | threshold, overflow_after(events));
    counter_start(1, ONLY_EL0 | INST_RETIRED, 0);
    run_rounds(PMCR_E | PMCR_FZO, ROUNDS);
    return counter_read(1);
}

static void skip_calls(Frame *frame)
{
    if (frame_ec(frame) != EC_SVC) {
        run_abandon(frame);
    }
}

static void test_exceptions(void)
{
    const uint64_t args[4] = { 0, ROUNDS };

    fresh_pmu();
    counter_start(0, ONLY_EL0 | EXC_TAKEN | THRESHOLD(EQUAL_COUNT, 0), 0);
    set_handler(1, skip_calls);
    write_sysreg(pmcr_el0, PMCR_E);
    catch_with(spsr_for(0), calling_loop, args);
    write_sysreg(pmcr_el0, 0);
    set_handler(1, NULL);
    /* The BRK's exception may share the cycle of the last branch. */
    check(3 * ROUNDS - counter_read(0) <= 1, "a call's cycle has an exception");
}

void test_thresholds(void)
{
    check_context("a threshold");
    test_every_control("MEM_ACCESS", MEM_ACCESS, (uint8_t[]) { 1, 2, 0, 0, 0 });
    test_every_control("BR_RETIRED", BR_RETIRED, (uint8_t[]) { 0, 0, 0, 0, 1 });
    test_every_control("LDST_SPEC", LDST_SPEC, (uint8_t[]) { 1, 1, 0, 0, 0 });
    test_every_control("LSE_LD_SPEC", LSE_LD_SPEC,
                       (uint8_t[]) { 0, 1, 0, 0, 0 });
    test_every_control("CPU_CYCLES", CPU_CYCLES, (uint8_t[]) { 1, 1, 1, 1, 1 });
    test_every_control("STALL", STALL, (uint8_t[ROUND_LENGTH]) { });
    check_eq(overflows_at(THRESHOLD(EQUAL_COUNT, 0), 7), 2 * ROUND_LENGTH + 3,
             "overflows at the seventh cycle with no access");
    check_eq(overflows_at(THRESHOLD(AT_LEAST_COUNT, 2), 7),
             6 * ROUND_LENGTH + 2, "and at the seventh with two");
    test_exceptions();
}
