/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A CPU that learns of another CPU's new code and runs an ISB runs that code.
 */
#include "runtime.h"
#include "brbe/psci.h"
#include "caller.h"

#define ROUNDS      20000
#define MOV_X0(n)   (0xd2800000 | (n) << 5)
#define RET         0xd65f03c0
#define CTR_DIC     BIT(29)

static uint32_t page[PAGE_SIZE / 4] PAGE_ALIGNED = { MOV_X0(0), RET, RET };
static Shared shared = { .function = page, .neighbour = page };

static void start_caller(void)
{
    register uint64_t x0 asm("x0") = PSCI_CPU_ON;
    register uint64_t x1 asm("x1") = 1;
    register void *x2 asm("x2") = keep_calling;
    register void *x3 asm("x3") = &shared;

    asm volatile("hvc #0" : "+r"(x0) : "r"(x1), "r"(x2), "r"(x3) : "memory");
}

/* Rewrite the code ROUNDS times, and return how many calls ran old code. */
static uint64_t stale_calls(bool invalidate)
{
    uint64_t before = shared.stale;

    for (int i = 0; i < ROUNDS; i++) {
        uint64_t version = shared.published + 1;

        page[0] = MOV_X0(version);
        asm volatile("dc cvau, %0; dsb ish" : : "r"(page) : "memory");
        if (invalidate) {
            asm volatile("ic ivau, %0; dsb ish" : : "r"(page) : "memory");
        }
        shared.published = version;
        do {
            asm volatile("yield" : : : "memory");
        } while (shared.seen != version);
    }
    return shared.stale - before;
}

int main(void)
{
    start_caller();
    check_eq(stale_calls(true), 0, "after IC IVAU");
    if (!(read_sysreg(ctr_el0) & CTR_DIC)) {
        bail_out("this CPU needs IC IVAU");
    }
    check_eq(stale_calls(false), 0, "without it");
    shared.neighbour = &page[2];
    check_eq(stale_calls(false), 0, "without it, beside other code in use");
    return 0;
}
