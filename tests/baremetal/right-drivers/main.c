/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Generates and runs the drivers from seed=N on, count=N of them, and prints a
 * line for each. Each starts from a reset, so that it meets UNKNOWN values.
 * A barrier's name as an argument leaves that barrier out, and "list" prints
 * each driver's code.
 */
#include "driver.h"

#define PSCI_SYSTEM_RESET 0x84000009

/* RAM outside the program, which a reset does not load again */
#define DRIVERS_DONE (*(uint64_t *)0x41000000)

#define NAMED(barrier) { #barrier, barrier }

static Barriers barriers_to_omit(void)
{
    static const struct {
        const char *name;
        Barriers barrier;
    } known[] = {
        NAMED(START), NAMED(EVENTS), NAMED(READ_ORDER), NAMED(PMU_SETUP),
        NAMED(PMU_FLAGS), NAMED(PMU_STOP), NAMED(PMU_SELECT), NAMED(PMU_ZERO),
        NAMED(PMU_OTHER_NAME), NAMED(PMU_SET_CLEAR), NAMED(BRBE_SETUP),
        NAMED(BRBE_STOP), NAMED(BRBE_BANK), NAMED(BRBE_CHANGE),
        NAMED(SPE_SETUP), NAMED(SPE_STOP), NAMED(SPE_PSB), NAMED(SPE_DSB),
        NAMED(SPE_DRAIN), NAMED(SPE_DISABLE),
    };
    Barriers omitted = 0;

    for (unsigned i = 0; i < ARRAY_SIZE(known); i++) {
        omitted |= has_arg(known[i].name) ? known[i].barrier : 0;
    }
    return omitted;
}

static _Noreturn void reset_machine(void)
{
    register uint64_t x0 asm("x0") = PSCI_SYSTEM_RESET;

    if (top_el == 2) {
        asm volatile("smc #0" : : "r"(x0) : "memory");
    } else {
        asm volatile("hvc #0" : : "r"(x0) : "memory");
    }
    for (;;) {
        asm volatile("wfi");
    }
}

int main(void)
{
    uint64_t seed = arg_value("seed", 1) + DRIVERS_DONE;

    random_state = seed;
    program_begin(barriers_to_omit());
    driver_generate();
    if (has_arg("list")) {
        program_list();
    }
    program_run();
    judge_observations();
    spe_judge_buffers();
    print("driver %lu: %u wrong, digest %016lx\n", seed, wrong_results, digest);
    if (++DRIVERS_DONE < arg_value("count", 1)) {
        reset_machine();
    }
    exit_qemu(0);
}
