/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Prints the counts of random traces, for compare-runs. */
#include "memory.h"
#include "mmio.h"

#define UART_FLAGS      (UART_BASE + 0x18)
#define UART_NO_INPUT   BIT(4)

static uint64_t seed, interrupts, where;

/* x7 starts the counters from 0. */
static void run_trace(const void *code, const void *base, uint64_t mask)
{
    register const void *x0 asm("x0") = base;
    register uint64_t x1 asm("x1") = seed, x2 asm("x2") = 100000;
    register uint64_t x3 asm("x3") = mask, x7 asm("x7") = PMCR_E | PMCR_P;

    asm volatile("blr %5" : "+r"(x0), "+r"(x1), "+r"(x2)
                 : "r"(x3), "r"(x7), "r"(code)
                 : "x4", "x5", "x6", "x8", "x9", "x30", "cc", "memory");
    read_counters();
}

static void print_misses(void)
{
    prepare_counters(EVERY_LEVEL);
    run_trace(random_accesses, (void *)ARENA,
              arg_value("kib", 128) * KIB - 8);
    print("data %lu %lu\n", counted[L1D_CACHE_REFILL],
          counted[L2D_CACHE_REFILL]);
    run_trace(random_calls, landings, 128 * KIB - LINE);
    print("code %lu\n", counted[L1I_CACHE_REFILL]);
}

static void on_overflow(Frame *frame)
{
    interrupts++;
    where = where * 31 + frame->elr;
    write_sysreg(pmccntr_el0, overflow_after(1009));
    write_sysreg(pmovsclr_el0, PMU_CYCLE_BIT);
}

/* Loads, stores, copies and calls, over more than each level holds */
static void work(void)
{
    for (int round = 0; round < 20000; round++) {
        uint64_t to, from, size;

        seed = seed * 6364136223846793005ul + 1;
        to = ARENA + (seed >> 40) % (3072 * KIB);
        from = HIGH_ALIAS + (seed >> 20) % (PAGES * PAGE_SIZE - 64 * KIB);
        size = (seed >> 58) * (round % 64 ? 1 : 1000);
        asm volatile("cpyp [%0]!, [%1]!, %2!; cpym [%0]!, [%1]!, %2!;"
                     "cpye [%0]!, [%1]!, %2!; ldrb wzr, [%0]"
                     : "+r"(to), "+r"(from), "+r"(size) : : "memory", "cc");
        size = 4 + (seed >> 30) % (round % 999 ? 256 : 120 * KIB);
        ((void (*)(void))SLED(size))();
    }
}

static void print_all_counts(void)
{
    uint64_t ticks;

    map_pages((void *)ARENA, true);
    pmu_route_interrupt();
    set_handler(1, on_overflow);
    prepare_counters(EVERY_LEVEL);
    work();
    print("half-way\n");
    while (mmio_read(UART_FLAGS) & UART_NO_INPUT) {
        continue;
    }
    counter_start(CYCLE_COUNTER, EVERY_LEVEL, overflow_after(1));
    write_sysreg(pmintenset_el1, PMU_CYCLE_BIT);
    ticks = read_sysreg(cntvct_el0);
    write_sysreg(pmcr_el0, PMCR_E);
    asm volatile("msr daifclr, #2");
    work();
    write_sysreg(pmcr_el0, 0);
    ticks = read_sysreg(cntvct_el0) - ticks;
    read_counters();
    print("uncounted %lu\n", ticks - counted[INSTRUCTIONS]);
    print("interrupts %lu at %lx\n", interrupts, where);
    for (int i = 0; i < EVENTS; i++) {
        print("%s %lu\n", events[i].name, counted[i]);
    }
}

int main(void)
{
    seed = arg_value("seed", 1);
    if (has_arg("misses")) {
        print_misses();
    } else {
        print_all_counts();
    }
    return 0;
}
