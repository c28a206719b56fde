/* SPDX-License-Identifier: GPL-2.0-or-later */
/* pmu-skid=20: the freeze and the interrupt come late, and nothing else. */
#include "runtime.h"

#define BRBSRC0_EL1     S2_1_C8_C0_1
#define INST_RETIRED    0x08
#define MOST            20
#define TRIALS          400
#define BEFORE_OVERFLOW 10

static uint64_t interrupted_at;

static void on_interrupt(Frame *frame)
{
    interrupted_at = frame->elr;
    write_sysreg(pmintenclr_el1, BIT(0));
}

static void prepare(void)
{
    write_sysreg(pmovsclr_el0, BIT(0));
    write_sysreg(pmevcntr0_el0, (1ul << 32) - BEFORE_OVERFLOW);
    write_sysreg(BRBFCR_EL1, BRBFCR_ALL);
}

/*
 * Returns the address of the instruction that overflows. The write that enables
 * the counter is the first instruction counted.
 */
static inline uint64_t run_sled(void)
{
    uint64_t first;

    asm volatile("adr %0, 1f; msr daifclr, #2; 1: msr pmcntenset_el0, %1;"
                 ".rept 60; b . + 4; .endr;"
                 "msr pmcntenclr_el0, %1; msr daifset, #2; isb"
                 : "=&r"(first) : "r"(BIT(0)) : "memory");
    return first + 4 * (BEFORE_OVERFLOW - 1);
}

static uint64_t skid_bit(uint64_t bytes)
{
    return BIT(bytes / 4 < 63 ? bytes / 4 : 63);
}

static void test_freeze(void)
{
    uint64_t skids = 0, counts = 0;

    for (unsigned i = 0; i < TRIALS; i++) {
        uint64_t overflow;

        prepare();
        overflow = run_sled();
        skids |= skid_bit(read_sysreg(BRBSRC0_EL1) - overflow);
        counts |= read_sysreg(pmevcntr0_el0) ^
                  ((1ul << 32) - BEFORE_OVERFLOW + 61);
    }
    check_eq(skids, BIT(MOST + 1) - 1, "the freeze is from 0 to 20 late");
    check_eq(counts, 0, "the count stays exact");
}

static void test_interrupt(void)
{
    uint64_t skids = 0;

    for (unsigned i = 0; i < TRIALS; i++) {
        uint64_t overflow;

        prepare();
        write_sysreg(pmintenset_el1, BIT(0));
        overflow = run_sled();
        skids |= skid_bit(interrupted_at - (overflow + 4));
    }
    check_eq(skids, BIT(MOST + 1) - 1, "the interrupt is from 0 to 20 late");
}

/* D19.3: a flag that has been read means that BRBE is frozen. */
static void test_flag_ends_skid(void)
{
    uint64_t paused = BRBFCR_PAUSED;

    for (unsigned i = 0; i < TRIALS; i++) {
        prepare();
        write_sysreg(pmcntenset_el0, BIT(0));
        while (!read_sysreg(pmovsclr_el0)) {
            continue;
        }
        asm volatile("isb");
        paused &= read_sysreg(BRBFCR_EL1);
        write_sysreg(pmcntenclr_el0, BIT(0));
    }
    check(paused, "once the flag has been read, PAUSED reads 1");
}

int main(void)
{
    gic_init();
    gic_enable(INTID_PMU, AS_IRQ);
    set_handler(1, on_interrupt);
    write_sysreg(pmevtyper0_el0, INST_RETIRED);
    write_sysreg(pmcr_el0, PMCR_E);
    write_sysreg(BRBCR_EL1, BRBCR_EXBRE | BRBCR_FZP | BRBCR_TS(1));
    test_freeze();
    test_interrupt();
    test_flag_ends_skid();
    return 0;
}
