/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Access to the PMU. */
#include "counters.h"

void pmu_reset(void)
{
    write_sysreg(pmcr_el0, PMCR_P | PMCR_C);
    write_sysreg(pmcntenclr_el0, ALL_COUNTERS);
    write_sysreg(pmintenclr_el1, ALL_COUNTERS);
    write_sysreg(pmovsclr_el0, ALL_COUNTERS);
}

void counter_start(int counter, uint64_t type, uint64_t value)
{
    if (counter == CYCLE_COUNTER) {
        write_sysreg(pmccfiltr_el0, type & ~EVENT_MASK);
        write_sysreg(pmccntr_el0, value);
    } else {
        write_sysreg(pmselr_el0, counter);
        write_sysreg(pmxevtyper_el0, type);
        write_sysreg(pmxevcntr_el0, value);
    }
    write_sysreg(pmcntenset_el0, BIT(counter));
}

uint64_t counter_read(int counter)
{
    if (counter == CYCLE_COUNTER) {
        return read_sysreg(pmccntr_el0);
    }
    write_sysreg(pmselr_el0, counter);
    return read_sysreg(pmxevcntr_el0);
}

uint64_t overflow_after(uint64_t events)
{
    return BIT(32) - events;
}

void pmu_route_interrupt(void)
{
    gic_init();
    gic_enable(INTID_PMU, AS_IRQ);
    if (top_el == 3) {
        modify_sysreg(scr_el3, 0, SCR_IRQ);
    } else if (top_el == 2) {
        modify_sysreg(hcr_el2, 0, HCR_IMO);
    }
}
