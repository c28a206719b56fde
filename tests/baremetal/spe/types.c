/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Operation types by version, the type filter, and the PMU's view of both. */
#include "spe.h"
#include "types.h"

#define POSITION    7
#define ZCR_EL1     S3_0_C1_C2_0
#define ZCR_EL2     S3_4_C1_C2_0
#define ZCR_EL3     S3_6_C1_C2_0
#define SMCR_EL1    S3_0_C1_C2_6
#define SMCR_EL2    S3_4_C1_C2_6
#define SMCR_EL3    S3_6_C1_C2_6

enum {
    SAMPLE_BUFFER_FULL = 0x8123,
    FEED_BR = 0x812a, FEED_LD, FEED_ST, FEED_OP, FEED_EVENT, FEED_LAT,
    FEED_FP = 0x8348, FEED_SIMD,
};

/* In units of 128 bits */
static void set_vector_length(uint64_t length)
{
    if (have_el(3)) {
        write_sysreg(ZCR_EL3, length - 1);
        write_sysreg(SMCR_EL3, length - 1);
    }
    if (have_el(2)) {
        write_sysreg(ZCR_EL2, length - 1);
        write_sysreg(SMCR_EL2, length - 1);
    }
    write_sysreg(ZCR_EL1, length - 1);
    write_sysreg(SMCR_EL1, length - 1);
}

static void start_counting(const unsigned *events, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        write_sysreg(pmselr_el0, i);
        write_sysreg(pmxevtyper_el0, events[i] | PMEVTYPER_P);
    }
    write_sysreg(pmcntenset_el0, BIT(count) - 1);
    write_sysreg(pmcr_el0, PMCR_E | PMCR_P);
}

static uint64_t count_of(int counter)
{
    write_sysreg(pmselr_el0, counter);
    return read_sysreg(pmxevcntr_el0);
}

static void test_packets_and_feed(void)
{
    /* In the order of PMSFCR's bits */
    static const unsigned feed[] = {
        FEED_BR, FEED_LD, FEED_ST, FEED_FP, FEED_SIMD,
    };
    size_t types = spe_is_v1p4() ? 5 : 3;

    for (const Typed *op = typed_operations; op->name; op++) {
        const Record *record;
        uint64_t counted = 0;

        check_context("%s", op->name);
        start_counting(feed, types);
        record = sample_nth(0, op->code, POSITION);
        check_eq(record->class << 8 | record->subclass,
                 op->class << 8 | (spe_is_v1p4() ? op->v1p4 : op->v1p2),
                 "operation");
        check_eq(record->events, op->events, "events");
        for (size_t i = 0; i < types; i++) {
            counted |= count_of(i) * (PMSFCR_B << i);
        }
        check_eq(counted, op->types & BITS(BIT(types) - 1, 16), "SAMPLE_FEED");
    }
}

/* D17.5.1 */
static bool is_discarded(uint64_t flags, uint64_t ctrl, uint64_t mask)
{
    return ((ctrl & ~mask) && !(flags & ctrl & ~mask)) ||
           (flags & mask) != (ctrl & mask);
}

static void test_type_filter(void)
{
    static const unsigned feed[] = { FEED_OP };
    unsigned settings = spe_is_v1p4() ? 1024 : 8, wrong = 0, turn = 0;

    check_context("the type filter");
    for (const Typed *op = typed_operations; op->name; op++) {
        /* Each operation takes a different seventh of the many settings. */
        for (unsigned n = settings > 8 ? turn++ % 7 : 0; n < settings;
             n += settings > 8 ? 7 : 1) {
            uint64_t ctrl = BITS(n % 32, 16), mask = BITS(n / 32, 16);
            bool kept = !is_discarded(op->types, ctrl, mask);

            write_sysreg(PMSFCR_EL1, PMSFCR_FT | ctrl | PMSFCR_MASKED(mask));
            start_counting(feed, 1);
            wrong += (sample_nth(0, op->code, POSITION)->pc != ABSENT) != kept;
            wrong += count_of(0) != (n && kept);
        }
    }
    check_eq(wrong, 0, "keeps what it should, and SAMPLE_FEED_OP agrees");
}

static void test_filters_that_are_off(void)
{
    static const unsigned feed[] = { FEED_OP, FEED_EVENT, FEED_LAT };
    static const struct {
        uint64_t pmsfcr, pmsevfr, pmsnevfr, pmslatfr, counts;
    } cases[] = {
        { PMSFCR_LD, EVENT_RETIRED, EVENT_EMPTY, 1, 0x111 },
        { PMSFCR_ST, EVENT_EMPTY, 0, 2, 0x000 },
        { 0, 0, EVENT_RETIRED, 0, 0x001 },
    };

    check_context("filters that are off");
    for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
        write_sysreg(PMSFCR_EL1, cases[i].pmsfcr);
        write_sysreg(PMSEVFR_EL1, cases[i].pmsevfr);
        write_sysreg(PMSNEVFR_EL1, cases[i].pmsnevfr);
        write_sysreg(PMSLATFR_EL1, cases[i].pmslatfr);
        start_counting(feed, ARRAY_SIZE(feed));
        check(sample_nth(0, load, 1)->pc != ABSENT, "keep the sample");
        check_eq(count_of(0) << 8 | count_of(1) << 4 | count_of(2),
                 cases[i].counts, "but govern their events");
    }
}

static void test_v1p4_buffer(void)
{
    static const unsigned full[] = { SAMPLE_BUFFER_FULL };
    const char *no_memory = (char *)0x80000000ul - PAGE_SIZE;

    check_context("SPEv1p4");
    spe_reset();
    check_eq(read_sysreg(PMBIDR_EL1) >> 8 & 0xf, 1, "says it ignores aborts");
    spe_set_buffer(no_memory, no_memory + PAGE_SIZE);
    run_workload(0, sled, 1);
    check(!read_sysreg(PMBSR_EL1) &&
          read_sysreg(PMBPTR_EL1) > (uint64_t)no_memory, "and does");

    start_counting(full, 1);
    spe_set_buffer(buffer, buffer + PAGE_SIZE);
    write_sysreg(PMBLIMITR_EL1, read_sysreg(PMBLIMITR_EL1) | PMBLIMITR_PMFZ);
    write_sysreg(pmccfiltr_el0, PMEVTYPER_P);
    write_sysreg(pmcntenset_el0, PMU_CYCLE_BIT);
    write_sysreg(pmcr_el0, PMCR_E | PMCR_C | PMCR_FZS | PMCR_DP);
    spe_set_interval(257, 256);
    run_workload(0, sled, 100);
    check_eq(count_of(0), 1, "SAMPLE_BUFFER_FULL");
    check_eq(read_sysreg(pmccntr_el0), spe_collect() * 257,
             "with DPFZS, cycles stop at the sample that fills the buffer");
}

void test_types(void)
{
    spe_reset();
    set_vector_length(2);
    test_packets_and_feed();
    test_type_filter();
    test_filters_that_are_off();
    set_vector_length(1);
    if (spe_is_v1p4()) {
        test_v1p4_buffer();
    }
    write_sysreg(pmcr_el0, 0);
}
