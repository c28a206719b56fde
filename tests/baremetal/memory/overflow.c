/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Each event overflows at its own instruction, in the middle of a block. */
#include "memory.h"

#define BLOCK_LENGTH 64

/* What fetching instruction n of block_of_loads adds, from cold caches */
static uint64_t in_fetch(EventIndex event, unsigned n)
{
    if (n % (LINE / 4)) {
        return 0;
    }
    switch (event) {
    case CYCLES: case STALL: case STALL_FRONTEND:
        return MEMORY_STALL;
    default:
        return event == L1I_CACHE_REFILL || event == L2D_CACHE;
    }
}

/* What running instruction n adds */
static uint64_t in_run(EventIndex event, unsigned n)
{
    bool loads = n % 2 == 0, misses = n % 4 == 0;

    switch (event) {
    case CYCLES:
        return 1 + misses * MEMORY_STALL;
    case STALL: case STALL_BACKEND:
        return misses * MEMORY_STALL;
    case INSTRUCTIONS:
        return 1;
    case L1D_CACHE: case L1D_CACHE_RD: case L1D_TLB:
        return loads;
    case L1D_CACHE_REFILL: case L2D_CACHE:
        return misses;
    default:
        return 0;
    }
}

/* Finds the first instruction that does not run, and the count by then. */
static unsigned expect_stop(EventIndex event, uint64_t period, uint64_t *count)
{
    *count = 0;
    for (unsigned n = 0; n < BLOCK_LENGTH; n++) {
        *count += in_fetch(event, n);
        if (*count >= period) {
            return n;
        }
        *count += in_run(event, n);
        if (*count >= period) {
            return n + 1;
        }
    }
    return UINT32_MAX;
}

static bool overflows_exactly(EventIndex event, uint64_t period, unsigned stop,
                              uint64_t count)
{
    const Frame *end;

    /* A first run leaves both pages in the TLBs. */
    catch_at(0, block_of_loads, ARENA);
    evict(block_of_loads, 4 * BLOCK_LENGTH);
    evict((void *)ARENA, BLOCK_LENGTH / 4 * LINE);
    pmu_reset();
    counter_start(0, events[event].number | ONLY_EL0, overflow_after(period));
    counter_start(1, INST_RETIRED | ONLY_EL0, 0);
    write_sysreg(pmintenset_el1, 1);
    write_sysreg(pmcr_el0, PMCR_E);
    end = catch_with(0, block_of_loads, (uint64_t[4]) { ARENA });
    write_sysreg(pmcr_el0, 0);
    return frame_kind(end) == IRQ &&
           end->elr == (uint64_t)&block_of_loads[stop] &&
           (uint32_t)counter_read(0) == count - period &&
           counter_read(1) == stop;
}

static void test_event(EventIndex event)
{
    uint64_t period = 0, count, wrong = 0;
    unsigned stop;

    while ((stop = expect_stop(event, ++period, &count)) <= BLOCK_LENGTH) {
        /* Of the periods within a long stall, try the last few and a sample. */
        bool is_near_end = count - period < 3 || period % 37 == 1;

        if (is_near_end && !overflows_exactly(event, period, stop, count)) {
            wrong = wrong ?: period;
        }
    }
    check_eq(wrong, 0, "%s, at periods up to %lu", events[event].name, period);
}

/* D13.8: with TC = 3 and TH = 0, a counter counts the cycles with no event. */
static void test_threshold(void)
{
    prepare_counters(EVERY_LEVEL);
    counter_start(OP_SPEC, INST_RETIRED | BITS(3, 61), 0);
    call_counting(ARENA, LINE, 4096, 0, loads, 0);
    read_counters();
    check(counted[STALL] > 4096 && counted[OP_SPEC] == counted[STALL],
          "the cycles that retire nothing are the stalls");
}

void test_overflow(void)
{
    static const EventIndex tested[] = {
        CYCLES, INSTRUCTIONS, STALL, STALL_FRONTEND, STALL_BACKEND, L1D_CACHE,
        L1D_CACHE_RD, L1D_TLB, L1D_CACHE_REFILL, L2D_CACHE, L1I_CACHE_REFILL,
    };

    check_context("overflow is exact");
    pmu_route_interrupt();
    for (size_t i = 0; i < ARRAY_SIZE(tested); i++) {
        test_event(tested[i]);
    }
    check_context("under a threshold");
    test_threshold();
}
