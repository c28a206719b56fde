/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Both predictors: what they miss, and that BRBE and the PMU agree on it. */
#include "trace/counters.h"
#include "trace/records.h"
#include "loops.h"

#define ROUNDS  64
#define FEW     (ROUNDS / 8)
#define MANY    (ROUNDS / 4)
#define THIRDS  0x9249249249249249ul
#define NOISE   0x9e3779b97f4a7c15ul

static const Recording user_branches = {
    .brbcr_el1 = BRBCR_E0BRE | BRBCR_MPRED | BRBCR_FZP,
    .brbfcr = BRBFCR_ALL,
};

static void start(void)
{
    pmu_reset();
    counter_start(0, BR_MIS_PRED | ONLY_EL0, 0);
    counter_start(1, BR_MIS_PRED_RETIRED | ONLY_EL0, 0);
}

static uint64_t misses(const void *loop, uint64_t pattern)
{
    start();
    write_sysreg(pmcr_el0, PMCR_E);
    catch_with(spsr_for(0), loop, (uint64_t[4]) { pattern, ROUNDS });
    print("# %lu misses\n", counter_read(0));
    return counter_read(0);
}

static void test_static(void)
{
    /* The last round of each loop is a miss. */
    check_eq(misses(branch_on_bits, 0), 1, "forward, never taken");
    check_eq(misses(branch_on_bits, -1), ROUNDS + 1, "forward, always taken");
    check_eq(misses(branch_on_bits, 0xf0f), 8 + 1, "forward, at times");
    check_eq(misses(jump_on_bits, NOISE), 1, "indirect branches never miss");
    check_eq(misses(return_astray, 0), 1, "nor do returns");
}

static uint64_t trained(const void *loop, uint64_t lesson, uint64_t pattern)
{
    for (int i = 0; i < 3; i++) {
        misses(loop, lesson);
    }
    return misses(loop, pattern);
}

static void test_dynamic(void)
{
    check(trained(branch_on_bits, -1, -1) < FEW, "learns a taken branch");
    check(trained(branch_on_bits, 0, 0) < FEW, "and unlearns it");
    check(trained(branch_on_bits, THIRDS, THIRDS) < FEW, "learns a pattern");
    check(trained(branch_on_bits, 0, NOISE) > MANY, "misses on noise");
    check(trained(jump_on_bits, 0, 0) < FEW, "learns a target");
    check(trained(jump_on_bits, 0, NOISE) > MANY, "misses a changing one");
    check(trained(call_twice, 0, 0) < FEW, "follows calls and returns");
    check(trained(return_astray, 0, 0) >= ROUNDS, "misses a stray return");
}

static int mispredicted_records(void)
{
    Record records[MAX_RECORDS];
    int count = 0;

    brbe_read_bank(0, records);
    brbe_read_bank(1, records + 32);
    for (int i = 0; i < MAX_RECORDS; i++) {
        count += !!(records[i].info & INF_MPRED);
    }
    return count;
}

/* All of this trace's branches are taken, so each miss has a record. */
static void test_agreement(void)
{
    Probe probe = {
        .trace = every_type, .pmcr = PMCR_E, .recording = &user_branches,
    };
    uint64_t total = 0;
    bool ok = true;

    for (int run = 0; run < 8; run++) {
        start();
        ok &= probe_run(&probe, probe_plan(&probe)) &&
              counter_read(0) == counter_read(1) &&
              counter_read(0) == (uint64_t)mispredicted_records();
        total += counter_read(0);
    }
    check(ok && total, "MPRED and both events agree, on %lu misses", total);
}

/* The miss that overflows a counter is the newest record. */
static void test_sampling(const void *loop)
{
    bool ok = true;

    for (int nth = 5; nth < 15; nth++) {
        brbe_configure(&user_branches);
        brbe_invalidate();
        pmu_reset();
        counter_start(0, BR_MIS_PRED | ONLY_EL0, overflow_after(nth));
        write_sysreg(pmcr_el0, PMCR_E);
        write_sysreg(BRBFCR_EL1, BRBFCR_ALL);
        catch_with(spsr_for(0), loop, (uint64_t[4]) { -1, ROUNDS });
        ok &= (brbe_newest().info & INF_MPRED) && mispredicted_records() == nth;
    }
    check(ok, "a sample of misses ends with a miss");
}

int main(void)
{
    test_agreement();
    if (has_arg("dynamic")) {
        test_dynamic();
        test_sampling(return_astray);
    } else {
        test_static();
        test_sampling(branch_on_bits);
    }
    return 0;
}
