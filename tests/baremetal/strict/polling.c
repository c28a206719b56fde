/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A loop that polls a register ends, however late effects are. Table D24-2
 * promises that for counts and overflow flags, and our CPU does for the rest.
 */
#include "driver.h"
#include "spe/registers.h"

#define PATIENCE 10000

/* Runs @body until @condition holds, with no ISB but those of @body. */
#define POLL_WITH(body, condition, name) do {                               \
    unsigned polls_ = 0;                                                    \
    while (!(condition) && ++polls_ < PATIENCE) {                           \
        RUN(body);                                                          \
    }                                                                       \
    check(polls_ < PATIENCE, name);                                         \
} while (0)
#define POLL(condition, name) POLL_WITH("", condition, name)

#define write_late(reg, value) \
    asm volatile("msr " STRINGIFY(reg) ", %0" : : "r"((uint64_t)(value)))

static uint8_t buffer[PAGE_SIZE] PAGE_ALIGNED;

/* Counter 0 will overflow after 50 instructions. */
static void prepare_counter(uint64_t pmcr)
{
    write_sysreg(pmcntenclr_el0, UINT64_MAX);
    write_sysreg(pmovsclr_el0, UINT64_MAX);
    write_sysreg(pmevtyper0_el0, INST_RETIRED);
    write_sysreg(pmevcntr0_el0, UINT32_MAX - 49);
    write_sysreg(pmcr_el0, PMCR_E | pmcr);
}

static void start_counter(uint64_t pmcr)
{
    prepare_counter(pmcr);
    write_sysreg(pmcntenset_el0, BIT(0));
}

static void poll_pmu(void)
{
    start_counter(PMCR_FZO);
    POLL(read_sysreg(pmovsclr_el0), "a flag that freezes the counters");
    start_counter(PMCR_FZO);
    POLL(read_sysreg(pmevcntr0_el0) >> 32, "a count that has frozen");

    prepare_counter(0);
    write_late(pmcntenset_el0, BIT(0));
    POLL(read_sysreg(pmovsset_el0), "the flag of a counter that starts late");
    write_late(pmcntenclr_el0, BIT(0));
    POLL(!read_sysreg(pmcntenset_el0), "an enable");

    prepare_counter(0);
    write_late(pmovsset_el0, BIT(0));
    POLL(read_sysreg(pmovsclr_el0), "a flag that is set while nothing counts");
    write_late(pmcr_el0, PMCR_P);
    POLL(!read_sysreg(pmevcntr0_el0), "a count that is zeroed");

    prepare_counter(0);
    write_sysreg(pmevtyper0_el0, 0);
    write_sysreg(pmevcntr0_el0, 0);
    write_sysreg(pmcntenset_el0, BIT(0));
    write_late(pmswinc_el0, BIT(0));
    POLL(read_sysreg(pmevcntr0_el0), "a count of software increments");
}

static void poll_brbe(void)
{
    prepare_counter(0);
    write_sysreg(BRBFCR_EL1, BRBFCR_ALL);
    write_sysreg(BRBCR_EL1, BRBCR_EXBRE | BRBCR_FZP | BRBCR_TS(1));
    write_sysreg(pmcntenset_el0, BIT(0));
    POLL(read_sysreg(BRBFCR_EL1) & BRBFCR_PAUSED, "BRBE's freeze");

    write_sysreg(BRBCR_EL1, BRBCR_EXBRE);
    RUN(BRB_IALL "; isb");
    write_late(BRBFCR_EL1, BRBFCR_ALL);
    POLL(read_sysreg(BRBSRC0_EL1), "the first branch record");
    write_sysreg(BRBCR_EL1, 0);
}

static void start_sampling(void)
{
    write_sysreg(PMSCR_EL1, 0);
    RUN("psb csync; dsb nsh; isb");
    write_sysreg(PMBLIMITR_EL1, 0);
    write_sysreg(PMSIRR_EL1, 256);
    write_sysreg(PMBSR_EL1, 0);
    write_sysreg(PMBPTR_EL1, buffer);
    write_sysreg(PMBLIMITR_EL1,
                 (uint64_t)(buffer + PAGE_SIZE) | PMBLIMITR_PMFZ | PMBLIMITR_E);
    write_sysreg(PMSCR_EL1, PMSCR_EXSPE);
}

static void poll_spe(void)
{
    const uint64_t start = (uint64_t)buffer;

    prepare_counter(0);
    start_sampling();
    POLL_WITH(".rept 20; nop; .endr", read_sysreg(PMBSR_EL1) & PMBSR_S,
              "SPE's buffer filling");
    start_sampling();
    POLL(read_sysreg(PMBPTR_EL1) != start, "its pointer");
    start_sampling();
    POLL_WITH("isb", read_sysreg(PMBPTR_EL1) != start, "its pointer, with ISB");

    /* One record fills the buffer, and that freezes the counter. */
    start_sampling();
    write_sysreg(PMBSR_EL1, PMBSR_S);
    RUN("psb csync; dsb nsh; isb");
    write_sysreg(PMBPTR_EL1,
                 start + PAGE_SIZE - BIT(read_sysreg(PMSIDR_EL1) >> 12 & 0xf));
    write_sysreg(PMSICR_EL1, 256);
    start_counter(PMCR_FZS);
    write_sysreg(PMBSR_EL1, 0);
    POLL(read_sysreg(pmovsclr_el0), "a flag, once SPE has frozen the counters");
}

int main(void)
{
    poll_pmu();
    poll_brbe();
    poll_spe();
    return 0;
}
