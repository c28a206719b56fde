/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Prints what the PMU says of itself, to be compared with stock QEMU's. */
#include "trace/counters.h"
#include "loops.h"

int main(void)
{
    print("PMCEID %lx %lx\n", read_sysreg(pmceid0_el0),
          read_sysreg(pmceid1_el0));
    print("PMCR %lx, PMUVer %lx\n", read_sysreg(pmcr_el0),
          read_sysreg(id_aa64dfr0_el1) >> 8 & 0xf);

    /* Stock QEMU counts time as cycles, which -icount makes repeatable. */
    if (has_arg("cycles")) {
        counter_start(CYCLE_COUNTER, EVERY_LEVEL, 0);
        counter_start(0, CPU_CYCLES | EVERY_LEVEL, 0);
        counter_start(1, INST_RETIRED | EVERY_LEVEL, 0);
        counted_loads(PMCR_E, 1000);
        print("counts %lu %lu %lu\n", counter_read(CYCLE_COUNTER),
              counter_read(0), counter_read(1));
    }
    return 0;
}
