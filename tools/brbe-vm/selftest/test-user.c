/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cases for counters that user space reads for itself. */
#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <unistd.h>

#include "event.h"
#include "groups.h"
#include "system.h"

#define LAPS 1000
#define USER_ACCESS "/proc/sys/kernel/perf_user_access"
#define CYCLE_COUNTER_INDEX 32
#define PMICNTR_EL0 "S3_3_C9_C4_0"
#define PMZR_EL0 "S3_3_C9_C13_4"

/* The most instructions that reading a counter adds, with one retry */
#define MAX_READING_INSNS 200

/* The asm is volatile, since each read gives another count. */
static uint64_t read_counter(uint64_t index)
{
    uint64_t count;

    if (index == CYCLE_COUNTER_INDEX) {
        asm volatile("isb; mrs %0, pmccntr_el0" : "=r"(count));
    } else {
        asm volatile("msr pmselr_el0, %1; isb; mrs %0, pmxevcntr_el0"
                     : "=r"(count) : "r"(index - 1));
    }
    return count;
}

static uint64_t read_in_user_space(const Event *event)
{
    const struct perf_event_mmap_page *page = event->page;
    uint64_t count;
    uint32_t lock;

    do {
        unsigned unused_bits;

        lock = __atomic_load_n(&page->lock, __ATOMIC_ACQUIRE);
        unused_bits = 64 - page->pmc_width;
        expect(page->index, "the event has no counter");
        count = page->offset + ((int64_t)(read_counter(page->index) <<
                                          unused_bits) >> unused_bits);
        __atomic_thread_fence(__ATOMIC_SEQ_CST);
    } while (__atomic_load_n(&page->lock, __ATOMIC_ACQUIRE) != lock);
    return count;
}

static Settings reader_of(uint64_t number, uint64_t config1)
{
    Settings settings = counter_of(number);

    need_pmu();
    if (read_number(USER_ACCESS) != 1) {
        skip("it needs the sysctl kernel.perf_user_access=1");
    }
    settings.attr.config1 = CONFIG1_USER_READS | config1;
    return settings;
}

static Event open_for_user_reads(uint64_t number, uint64_t config1)
{
    Event event = event_open(reader_of(number, config1), THIS_TASK, 0);
    unsigned width = config1 & CONFIG1_LONG ? 64 : 32;

    event_enable(&event);
    expect(event.page->cap_user_rdpmc, "the event does not offer it");
    expect_between("pmc_width", event.page->pmc_width, width, width);
    return event;
}

static void expect_user_count(uint64_t number, uint64_t config1)
{
    const Maze *maze = maze_make(NO_SYSCALL);
    const uint64_t exact = (uint64_t)LAPS * LAP_STEPS;
    Event event = open_for_user_reads(number, config1);
    uint64_t before = read_in_user_space(&event);
    uint64_t most = exact + MAX_READING_INSNS;

    maze_run(maze, LAPS);
    expect_between("the count", read_in_user_space(&event) - before, exact,
                   number == CPU_CYCLES ? most_cycles(most) : most);
}

static void test_user_reads(uint64_t number)
{
    expect_user_count(number, 0);
}

/*
 * The cycle counter always has 64 bits. Before PMUv3p5 the others get them only
 * in chained pairs, which user space cannot read at once, and is not offered.
 */
static void test_long_reads(uint64_t unused)
{
    Settings cycles = reader_of(CPU_CYCLES, CONFIG1_LONG);
    bool has_long = event_try(reader_of(INST_RETIRED, CONFIG1_LONG), THIS_TASK,
                              -1) >= 0;
    Event leader;

    /* Thresholds are newer than PMUv3p5. */
    expect(has_long || (errno == EOPNOTSUPP &&
                        pmu_attribute(home_cpu(), "caps/threshold_max") <= 0),
           "an event counter of 64 bits was refused");
    expect_user_count(CPU_CYCLES, CONFIG1_LONG);
    if (has_long) {
        expect_user_count(INST_RETIRED, CONFIG1_LONG);
    }
    cycles.attr.disabled = false;
    leader = event_open(cycles, THIS_TASK, 0);
    expect((event_try(cycles, THIS_TASK, leader.fd) >= 0) == has_long,
           "another of cycles was %s", has_long ? "refused" : "accepted");
}

static void pass_at_once(int signal_number)
{
    _exit(0);
}

static void test_forbidden_read(uint64_t unused)
{
    Event event;

    need_pmu();
    event = event_open(counter_of(CPU_CYCLES), THIS_TASK, 0);
    event_enable(&event);
    sigaction(SIGILL, &(struct sigaction) { .sa_handler = pass_at_once }, NULL);
    read_counter(CYCLE_COUNTER_INDEX);
    fail("the read did not trap");
}

/* Before PMUv3p9, EL0 can read either every counter or none. */
static Event open_with_own_counter(void)
{
    if (pmu_attribute(home_cpu(), "caps/threshold_max") <= 0) {
        skip("EL0 cannot be kept to one counter: it needs pmu-version=v3p9");
    }
    return open_for_user_reads(INST_RETIRED, 0);
}

static sigjmp_buf after_undefined;

static void leave_undefined(int signal_number)
{
    siglongjmp(after_undefined, 1);
}

static bool can_read(uint64_t index)
{
    sigaction(SIGILL, &(struct sigaction) {
        .sa_handler = leave_undefined, .sa_flags = SA_RESETHAND,
    }, NULL);
    if (sigsetjmp(after_undefined, true)) {
        return false;
    }
    read_counter(index);
    signal(SIGILL, SIG_DFL);
    return true;
}

static void test_other_counters(uint64_t unused)
{
    const uint64_t others[] = { CPU_CYCLES, INST_RETIRED, BR_RETIRED };
    Event own = open_with_own_counter();
    uint64_t insns;

    for (size_t i = 0; i < ARRAY_SIZE(others); i++) {
        Event other = event_open(counter_of(others[i]), THIS_TASK, 0);

        event_enable(&other);
    }
    maze_run(maze_make(NO_SYSCALL), LAPS);
    for (uint64_t index = 1; index <= CYCLE_COUNTER_INDEX; index++) {
        bool may_be_missing = index > ARRAY_SIZE(others) &&
                              index != CYCLE_COUNTER_INDEX;

        /* EL0 cannot read PMCR_EL0.N; a missing counter traps (R_SRPKH). */
        if (may_be_missing && !can_read(index)) {
            continue;
        }
        expect(!read_counter(index) == (index != own.page->index),
               "counter %u reads wrongly", (unsigned)index - 1);
    }
    asm volatile("mrs %0, " PMICNTR_EL0 : "=r"(insns));
    expect(!insns, "the instruction counter can be read");
}

/* Under nVHE, EL2 has to let the write to PMZR_EL0 through. */
static void test_zeroing(uint64_t unused)
{
    Event own = open_with_own_counter();
    uint64_t before;

    maze_run(maze_make(NO_SYSCALL), LAPS);
    before = read_in_user_space(&own);
    asm volatile("msr " PMZR_EL0 ", %0; isb" : : "r"(UINT64_MAX));
    expect_between("the count", read_in_user_space(&own) - before, 1,
                   MAX_READING_INSNS);
}

static void test_revoking(uint64_t unused)
{
    Event event = open_for_user_reads(CPU_CYCLES, 0);
    uint32_t index = event.page->index;
    bool still_reads;

    expect(index && can_read(index), "the read traps from the start");
    write_number(USER_ACCESS, 0);
    still_reads = can_read(index);
    event_disable(&event);
    event_enable(&event);
    index = event.page->index;
    /* Later cases need the sysctl, even if this one fails. */
    write_number(USER_ACCESS, 1);
    expect(!still_reads, "the read did not trap");
    expect(!index, "the event still offers its counter");
}

const Case user_cases[] = {
    { "it reads an event counter", test_user_reads, INST_RETIRED },
    { "it reads the cycle counter", test_user_reads, CPU_CYCLES },
    { "it reads 64 bits where a counter has them", test_long_reads, 0 },
    { "it reads nothing unasked", test_forbidden_read, 0 },
    { "it reads no counter but its own", test_other_counters, 0 },
    { "its write to PMZR zeroes nothing", test_zeroing, 0 },
    { "the sysctl takes its access away at once", test_revoking, 0 },
    { 0 },
};
