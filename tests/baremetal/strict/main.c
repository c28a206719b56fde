/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs the driver that -append names, and prints a letter for each result. */
#include "driver.h"

uint64_t cause_pc, use_pc;

/* At EL2. Of the rest of the CPU, only the MMUs need turning on again. */
void power_down(void)
{
    uint64_t el1 = read_sysreg(sctlr_el1), el2 = read_sysreg(sctlr_el2);

    asm volatile("mov x0, %0; mov x1, %1; adr x2, 1f; smc #0; 1:"
                 : : "r"(PSCI_CPU_SUSPEND), "r"(PSCI_POWER_DOWN)
                 : "x0", "x1", "x2", "memory");
    write_sysreg(sctlr_el2, el2);
    write_sysreg(sctlr_el1, el1);
}

static void run(const Driver *driver)
{
    char results[41] = "";

    for (uint64_t i = 0; i < arg_value("times", sizeof(results) - 1); i++) {
        results[i] = driver->run() ? 'r' : 'W';
        RUN("isb");
    }
    print("# cause 0x%lx\n# use 0x%lx\n# results %s\n", cause_pc, use_pc,
          results);
}

int main(void)
{
    static const Driver *const units[] = {
        brbe_drivers, pmu_drivers, spe_drivers, trace_drivers,
    };

    for (size_t i = 0; i < ARRAY_SIZE(units); i++) {
        for (const Driver *driver = units[i]; driver->name; driver++) {
            if (has_arg(driver->name)) {
                run(driver);
                return 0;
            }
        }
    }
    bail_out("no such driver");
}
