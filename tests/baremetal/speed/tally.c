/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An overflow is exact from any distance, and so are counts of millions. */
#include "trace/counters.h"
#include "routines.h"

#define STEPS 6

/* For each step of a round: the word that runs next, and its events */
static const int next_word[STEPS] = { 1, 2, 6, 3, 4, 0 };
static const struct {
    unsigned number;
    unsigned at_step[STEPS];
} events[] = {
    { LD_RETIRED,        { 1, 1, 0, 0, 0, 0 } },
    { ST_RETIRED,        { 0, 1, 0, 0, 0, 0 } },
    { MEM_ACCESS,        { 1, 2, 0, 0, 0, 0 } },
    { BR_RETIRED,        { 0, 0, 1, 1, 0, 1 } },
    { BR_IMMED_RETIRED,  { 0, 0, 1, 0, 0, 1 } },
    { BR_RETURN_RETIRED, { 0, 0, 0, 1, 0, 0 } },
};

/*
 * How often events[@event] occurs in the first @insns instructions of the loop
 */
static uint64_t events_within(unsigned event, uint64_t insns)
{
    uint64_t count = 0;

    for (int step = 0; step < STEPS; step++) {
        count += events[event].at_step[step] *
                 ((insns + STEPS - 1 - step) / STEPS);
    }
    return count;
}

/*
 * Make @counter overflow at its last event within @insns instructions. Return
 * whether the interrupt comes right there, with every count exact.
 */
static bool stops_exactly(unsigned counter, uint64_t insns)
{
    static uint64_t word;
    uint64_t nth = events_within(counter, insns);
    const Frame *end;
    bool ok;

    while (events_within(counter, insns - 1) == nth) {
        insns--;
    }
    pmu_reset();
    for (unsigned i = 0; i < ARRAY_SIZE(events); i++) {
        counter_start(i, events[i].number | ONLY_EL0,
                      i == counter ? overflow_after(nth) : 0);
    }
    counter_start(CYCLE_COUNTER, ONLY_EL0, 0);
    write_sysreg(pmintenset_el1, BIT(counter));
    write_sysreg(pmcr_el0, PMCR_E);
    end = catch_with(spsr_for(0) & ~SPSR_I, mixed_rounds,
                     (uint64_t[4]) { insns, (uint64_t)&word });
    ok = frame_kind(end) == IRQ && counter_read(CYCLE_COUNTER) == insns &&
         end->elr == (uint64_t)&mixed_rounds[next_word[(insns - 1) % STEPS]];
    for (unsigned i = 0; i < ARRAY_SIZE(events); i++) {
        ok &= (uint32_t)counter_read(i) ==
              (i == counter ? 0 : events_within(i, insns));
    }
    if (!ok) {
        print("# stopped after %lu instructions of %lu\n",
              counter_read(CYCLE_COUNTER), insns);
    }
    return ok;
}

int main(void)
{
    uint64_t longest = STEPS * arg_value("rounds", 3000000);

    pmu_route_interrupt();
    for (unsigned i = 0; i < ARRAY_SIZE(events); i++) {
        bool ok = stops_exactly(i, longest);

        for (uint64_t insns = 7; insns < longest / 4; insns += insns / 2) {
            ok &= stops_exactly(i, insns);
        }
        check(ok, "event 0x%x", events[i].number);
    }
    return 0;
}
