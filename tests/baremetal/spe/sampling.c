/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which instructions are sampled and kept, and what the PMU and BRBE see. */
#include "spe.h"

/* One bit for each instruction of mix() */
enum {
    LOAD = BIT(0),
    STORE = BIT(1),
    ATOMIC = BIT(2),
    UNTAKEN_BACKWARD = BIT(4),
    UNTAKEN_FORWARD = BIT(5),
    TAKEN_FORWARD = BIT(6),
    TAKEN_BACKWARD = BIT(8),
    UNTAKEN = UNTAKEN_BACKWARD | UNTAKEN_FORWARD,
    BRANCHES = UNTAKEN | TAKEN_FORWARD | TAKEN_BACKWARD,
    MISPREDICTED = UNTAKEN_BACKWARD | TAKEN_FORWARD,
    EVERYTHING = BIT(MIX_LENGTH) - 1,
};

/* D17.3.4.1: samples are one further apart than the interval. */
#define GAP(interval)   ((interval) + 1)
/* With an interval of 256, this many rounds sample each instruction once. */
#define ONE_SWEEP       257
/* A workload ends with RET, and the runtime's SVC. */
#define EPILOGUE        2
#define DESC_UXN        BIT(54)

static bool sampled_on_time(const uint32_t *loop, unsigned count,
                            unsigned first, unsigned interval)
{
    for (unsigned i = 0; i < count; i++) {
        unsigned index = (first - 1 + i * GAP(interval)) % MIX_LENGTH;

        if (records[i].pc != code_address(&loop[index], 0)) {
            return false;
        }
    }
    return true;
}

static void test_interval(const uint32_t *loop, unsigned first,
                          unsigned interval)
{
    const unsigned rounds = 600, total = rounds * MIX_LENGTH + EPILOGUE;
    const unsigned since_last = (total - first) % GAP(interval);
    unsigned count;

    check_context("%s loop, first %u, interval %u",
                  loop == mix ? "plain" : "awkward", first, interval);
    spe_reset();
    spe_set_interval(first, interval);
    run_workload(0, loop, rounds);
    count = spe_collect();
    check_eq(count, (total - first) / GAP(interval) + 1, "number of samples");
    check(sampled_on_time(loop, count, first, interval), "each is on time");
    check_eq(read_sysreg(PMSICR_EL1),
             since_last ? GAP(interval) - since_last : 0,
             "PMSICR_EL1 holds the rest");
}

static void test_counter(void)
{
    bool exact = true;

    check_context("interval counter");
    spe_reset();
    for (unsigned n = 1; n <= SLED_LENGTH; n += n < 20 ? 1 : 59) {
        exact &= sample_nth(0, sled, n)->pc == code_address(&sled[n - 1], 0);
    }
    check(exact, "any place in a long block can be sampled");

    spe_reset();
    spe_set_interval(0, 512);
    run_workload(0, sled, 1);
    check(spe_collect() && records[0].pc == code_address(&sled[512], 0),
          "zero is loaded from PMSIRR_EL1, by an instruction of its own");

    spe_reset();
    spe_set_interval(100, NEVER);
    run_workload(0, faulting_store, 0);
    run_workload(0, undefined, 0);
    check_eq(read_sysreg(PMSICR_EL1), 96, "instructions that fault count too");
    run_workload(0, WINDOW(100), 0);
    check_eq(read_sysreg(PMSICR_EL1), 96, "a failed fetch does not");

    spe_reset();
    spe_set_interval(100 * (1 + 1 + 1) + 1, NEVER);
    for (int i = 0; i < 101; i++) {
        run_workload(0, load, 0);
    }
    check(spe_collect() == 1 && records[0].pc == code_address(load, 0),
          "it is held while another EL runs");

    spe_reset();
    write_sysreg(PMBLIMITR_EL1, buffer + BUFFER_SIZE);
    run_workload(0, sled, 1);
    check(!spe_collect() && read_sysreg(PMSICR_EL1) == 256,
          "and while the buffer is disabled");
}

/* A loop whose length divides the interval must still be sampled evenly. */
static void test_spread(void)
{
    unsigned hits[4] = { };

    check_context("a loop of 4");
    spe_reset();
    spe_set_interval(1, 4096);
    run_workload(0, four_instructions, 10 * GAP(4096));
    for (unsigned n = spe_collect(); n--;) {
        hits[(records[n].pc - code_address(four_instructions, 0)) / 4 % 4]++;
    }
    /* The last sample is of the RET, and counts as the first instruction's. */
    check(hits[0] == 11 && hits[1] == 10 && hits[2] == 10 && hits[3] == 10,
          "is sampled evenly");
}

static void test_jitter(void)
{
    unsigned gaps[MAX_RECORDS], count = measure_gaps(gaps);
    unsigned least = UINT32_MAX, most = 0;

    for (unsigned i = 0; i < count; i++) {
        least = gaps[i] < least ? gaps[i] : least;
        most = gaps[i] > most ? gaps[i] : most;
    }
    check_context("jitter");
    check(count > 250 && least >= GAP(512) && most <= GAP(512 + 255),
          "adds less than 256");
    check(least < 512 + 64 && most >= 768 - 64, "and uses that range");
}

static void test_filters(void)
{
    static const struct {
        const char *name;
        uint64_t pmsfcr, events, inverted, latency, kept;
    } cases[] = {
        { "none", 0, .kept = EVERYTHING },
        { "set but not enabled", PMSFCR_LD, EVENT_NOT_TAKEN, EVENT_RETIRED, 9,
          EVERYTHING },
        { "loads", PMSFCR_FT | PMSFCR_LD, .kept = LOAD | ATOMIC },
        { "stores", PMSFCR_FT | PMSFCR_ST, .kept = STORE | ATOMIC },
        { "branches", PMSFCR_FT | PMSFCR_B, .kept = BRANCHES },
        { "stores or branches", PMSFCR_FT | PMSFCR_ST | PMSFCR_B,
          .kept = STORE | ATOMIC | BRANCHES },
        { "retired", PMSFCR_FE, EVENT_RETIRED, .kept = EVERYTHING },
        { "not taken", PMSFCR_FE, EVENT_NOT_TAKEN, .kept = UNTAKEN },
        { "mispredicted", PMSFCR_FE, EVENT_MISPREDICTED, .kept = MISPREDICTED },
        { "both events", PMSFCR_FE, EVENT_NOT_TAKEN | EVENT_MISPREDICTED,
          .kept = UNTAKEN_BACKWARD },
        { "cache refills", PMSFCR_FE, EVENT_L1D_REFILL, .kept = 0 },
        { "neither event", PMSFCR_FNE,
          .inverted = EVENT_NOT_TAKEN | EVENT_MISPREDICTED,
          .kept = EVERYTHING & ~(UNTAKEN | MISPREDICTED) },
        { "latency 1", PMSFCR_FL, .latency = 1, .kept = EVERYTHING },
        { "latency 2", PMSFCR_FL, .latency = 2, .kept = 0 },
        { "all four", PMSFCR_FT | PMSFCR_B | PMSFCR_FE | PMSFCR_FNE | PMSFCR_FL,
          EVENT_MISPREDICTED, EVENT_NOT_TAKEN, 1, TAKEN_FORWARD },
    };

    check_context("filter");
    for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
        uint64_t kept = 0;

        spe_reset();
        write_sysreg(PMSFCR_EL1, cases[i].pmsfcr);
        write_sysreg(PMSEVFR_EL1, cases[i].events);
        write_sysreg(PMSNEVFR_EL1, cases[i].inverted);
        write_sysreg(PMSLATFR_EL1, cases[i].latency);
        run_workload(0, mix, ONE_SWEEP);
        for (unsigned n = spe_collect(); n--;) {
            kept += BIT((records[n].pc - code_address(mix, 0)) / 4);
        }
        check_eq(kept, cases[i].kept, "%s", cases[i].name);
    }
}

/* Counts at EL0: SAMPLE_POP, _FEED, _FILTRATE, _COLLISION, INST_RETIRED */
static void start_counters(void)
{
    static const uint64_t events[] = { 0x4000, 0x4001, 0x4002, 0x4003, 0x08 };

    for (size_t i = 0; i < ARRAY_SIZE(events); i++) {
        write_sysreg(pmselr_el0, i);
        write_sysreg(pmxevtyper_el0, PMEVTYPER_P | events[i]);
    }
    write_sysreg(pmcntenset_el0, BIT(ARRAY_SIZE(events)) - 1);
    write_sysreg(pmcr_el0, PMCR_E | PMCR_P);
}

static void test_pmu_events(bool discard)
{
    const unsigned total = ONE_SWEEP * MIX_LENGTH + EPILOGUE;

    check_context(discard ? "discard mode" : "PMU");
    spe_reset();
    write_sysreg(PMSFCR_EL1, PMSFCR_FT | PMSFCR_B);
    if (discard) {
        /* Discard mode needs no buffer, so a limit of 0 is not full. */
        write_sysreg(PMBLIMITR_EL1, PMBLIMITR_E | PMBLIMITR_DISCARD);
    }
    start_counters();
    run_workload(0, mix, ONE_SWEEP);
    check_eq(spe_collect(), discard ? 0 : 4, "records");
    check_eq(read_sysreg(PMBSR_EL1), 0, "no buffer event");

    write_sysreg(PMSCR_EL1, 0);
    run_workload(0, mix, ONE_SWEEP);
    check_eq(read_sysreg(pmevcntr0_el0), total, "SAMPLE_POP");
    check_eq(read_sysreg(pmevcntr1_el0), MIX_LENGTH, "SAMPLE_FEED");
    check_eq(read_sysreg(pmevcntr2_el0), 4, "SAMPLE_FILTRATE");
    check_eq(read_sysreg(pmevcntr3_el0), 0, "SAMPLE_COLLISION");
    check_eq(read_sysreg(pmevcntr4_el0), 2 * total, "INST_RETIRED");
    check_eq(read_sysreg(pmceid0_el0) >> 32 & 0xf, 0xf, "PMCEID0 lists them");

    write_sysreg(PMSCR_EL1, PMSCR_E0SPE);
    run_workload(0, faulting_store, 0);
    check_eq(read_sysreg(pmevcntr0_el0), total + 2, "SAMPLE_POP has faults");
    write_sysreg(pmcr_el0, 0);
}

/* Counters 0 to 3 are EL1's, and with EL2, counter 4 is that level's. */
static void test_freeze(bool pmfz, bool fzs, bool hpmfzs)
{
    const unsigned rounds = 100, total = rounds * SLED_LENGTH + EPILOGUE;
    unsigned until_full;

    check_context("PMFZ %d, FZS %d, HPMFZS %d", pmfz, fzs, hpmfzs);
    spe_reset();
    if (have_el(2)) {
        modify_sysreg(mdcr_el2, MDCR_HPMN_MASK,
                      4 | MDCR_HPME | (hpmfzs ? MDCR_HPMFZS : 0));
    }
    start_counters();
    write_sysreg(pmevtyper0_el0, PMEVTYPER_P | 0x08);
    modify_sysreg(pmcr_el0, 0, fzs ? PMCR_FZS : 0);
    write_sysreg(PMBLIMITR_EL1, (uint64_t)(buffer + PAGE_SIZE) | PMBLIMITR_E |
                 (pmfz ? PMBLIMITR_PMFZ : 0));
    run_workload(0, sled, rounds);
    until_full = 256 + (spe_collect() - 1) * GAP(256);
    check_eq(read_sysreg(pmevcntr0_el0), pmfz && fzs ? until_full : total,
             "the count when the buffer fills");
    if (have_el(2)) {
        check_eq(read_sysreg(pmevcntr4_el0),
                 pmfz && hpmfzs ? until_full : total, "and EL2's count");
    }

    write_sysreg(pmevcntr0_el0, 0);
    spe_set_interval(NEVER, NEVER);
    write_sysreg(PMBSR_EL1, 0);
    run_workload(0, sled, rounds);
    check_eq(read_sysreg(pmevcntr0_el0), total, "clearing S thaws it");
    write_sysreg(pmcr_el0, 0);
}

/* A counter overflows on the very branch that is sampled. */
static void test_with_brbe(void)
{
    const unsigned last = 20 * MIX_LENGTH;

    check_context("with BRBE and the PMU");
    spe_reset();
    start_counters();
    write_sysreg(pmevcntr4_el0, UINT32_MAX - last + 1);
    if (have_el(2)) {
        write_sysreg(BRBCR_EL2, BRBCR_CC);
    }
    write_sysreg(BRBFCR_EL1, BRBFCR_ALL);
    write_sysreg(BRBCR_EL1, BRBCR_E0BRE | BRBCR_CC | BRBCR_FZP | BRBCR_TS(1));
    spe_set_interval(last, 256);
    run_workload(0, mix, ONE_SWEEP);
    write_sysreg(pmcr_el0, 0);

    check(spe_collect() == MIX_LENGTH &&
          sampled_on_time(mix, MIX_LENGTH, last, 256), "samples are on time");
    check(read_sysreg(BRBFCR_EL1) & BRBFCR_PAUSED, "BRBE freezes");
    check_eq(read_sysreg(S2_1_C8_C0_1), (uint64_t)&mix[8], "on that branch");
    check_eq(read_sysreg(S2_1_C8_C0_0), BITS(2, 32) | 0x803, "with its cycles");
    check_eq(read_sysreg(S2_1_C8_C1_1), (uint64_t)&mix[6], "recorded once");
    write_sysreg(BRBCR_EL1, 0);
    write_sysreg(pmovsclr_el0, UINT32_MAX);
}

static const uint32_t *writable_copy(const uint32_t *code)
{
    static uint32_t page[PAGE_SIZE / 4] PAGE_ALIGNED;

    memcpy(page, code, sizeof(page));
    return mmu_map(WINDOW(2), page, MAP_DATA & ~DESC_UXN);
}

void test_sampling(void)
{
    test_interval(mix, 256, 256);
    test_interval(mix, 1, 256);
    test_interval(mix, 7, 1024);
    test_interval(mix, 5000, 0x10000);
    test_interval(writable_copy(awkward), 256, 256);
    test_counter();
    test_spread();
    test_jitter();
    test_filters();
    test_pmu_events(false);
    test_pmu_events(true);
    test_freeze(true, true, false);
    test_freeze(true, false, true);
    test_freeze(false, true, true);
    if (read_sysreg(id_aa64dfr0_el1) >> 52 & 0xf) {
        test_with_brbe();
    }
}
