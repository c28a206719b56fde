/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Drivers that misuse BRBE, each with its fix (see driver.h). */
#include "driver.h"

#define PAUSED          (BRBFCR_ALL | BRBFCR_PAUSED)
#define FREEZES         (BRBCR_EXBRE | BRBCR_FZP | BRBCR_TS(1))
#define CYCLES_UNKNOWN  BIT(46)
#define GOOD_RECORD     (CYCLES_UNKNOWN | 0x543)     /* a return to EL1 */

/* Takes @count branches, and gives the address of the first. */
#define BRANCHES(count) ({                                                  \
    uint64_t first_;                                                        \
    NOTED(first_, ".rept " STRINGIFY(count) "; b . + 4; .endr", 0);         \
    first_;                                                                 \
})

static inline void configure(uint64_t brbcr)
{
    write_sysreg(BRBFCR_EL1, PAUSED);
    write_sysreg(BRBCR_EL1, brbcr);
    RUN(BRB_IALL "; isb");
}

static inline void start(uint64_t brbcr)
{
    configure(brbcr);
    write_sysreg(BRBFCR_EL1, BRBFCR_ALL);
}

/* A mistake that review found in a branch snapshot for BPF */
static bool pause_then_read(void)
{
    uint64_t branch;

    start(BRBCR_EXBRE);
    branch = BRANCHES(1);
    CAUSE_WRITE(BRBFCR_EL1, PAUSED);
    FIX("isb");
    return USE_READ(BRBSRC0_EL1) == branch;
}

static bool change_bank(void)
{
    uint64_t first, source;

    start(BRBCR_EXBRE);
    first = BRANCHES(64);
    write_sysreg(BRBFCR_EL1, PAUSED);
    CAUSE_WRITE(BRBFCR_EL1, PAUSED | BRBFCR_BANK(1));
    FIX("isb");
    source = USE_READ(BRBSRC0_EL1);
    RUN(".rept 31; mrs xzr, " STRINGIFY(BRBINF0_EL1) "; .endr");
    return source == first + 4 * 31;
}

static bool resume_then_branch(void)
{
    uint64_t branch;

    configure(BRBCR_EXBRE);
    CAUSE_WRITE(BRBFCR_EL1, BRBFCR_ALL);
    FIX("isb");
    branch = BRANCHES(1);
    write_sysreg(BRBFCR_EL1, PAUSED);
    return read_sysreg(BRBSRC0_EL1) == branch;
}

/* Whatever is recorded should be under the new control. */
static bool configure_then_resume(void)
{
    configure(BRBCR_EXBRE);
    CAUSE_WRITE(BRBCR_EL1, BRBCR_EXBRE | BRBCR_CC);
    FIX("isb");
    USE_WRITE(BRBFCR_EL1, BRBFCR_ALL);
    BRANCHES(40);
    write_sysreg(BRBFCR_EL1, PAUSED);
    return !(read_sysreg(BRBINF0_EL1) & CYCLES_UNKNOWN) ||
           !read_sysreg(BRBINF1_EL1);
}

static bool pause_then_invalidate(void)
{
    start(BRBCR_EXBRE);
    BRANCHES(1);
    CAUSE_WRITE(BRBFCR_EL1, PAUSED);
    FIX("isb");
    USE(BRB_IALL "; isb");
    return !read_sysreg(BRBINF0_EL1);
}

static bool invalidate_then_read(void)
{
    start(BRBCR_EXBRE);
    BRANCHES(1);
    write_sysreg(BRBFCR_EL1, PAUSED);
    CAUSE(BRB_IALL);
    FIX("isb");
    return !USE_READ(BRBINF0_EL1);
}

/* The injection registers need no ISB. */
static bool inject_then_read(void)
{
    configure(0);
    CAUSE_WRITE(BRBINFINJ_EL1, GOOD_RECORD);
    CAUSE_WRITE(BRBSRCINJ_EL1, 0x1000);
    CAUSE_WRITE(BRBTGTINJ_EL1, 0x2000);
    CAUSE(BRB_INJ);
    FIX("isb");
    return USE_READ(BRBSRC0_EL1) == 0x1000;
}

/* A read by the same name needs no ISB. */
static bool read_by_other_name(void)
{
    bool same_name_sees_it;

    set_host_mode(HCR_E2H);
    write_sysreg(BRBCR_EL1, 0);
    CAUSE_WRITE(BRBCR_EL1, BRBCR_CC);
    same_name_sees_it = read_sysreg(BRBCR_EL1) == BRBCR_CC;
    FIX("isb");
    return (USE_READ(BRBCR_EL2) == BRBCR_CC) & same_name_sees_it;
}

static __attribute__((noipa)) void visit_user(void)
{
    static const uint32_t svc = 0xd4000001;

    catch_at(0, &svc, 0);
}

static __attribute__((noipa)) void visit_user_on_other_stack(void)
{
    char elsewhere[256];

    asm volatile("" : : "r"(elsewhere) : "memory");
    visit_user();
    asm volatile("" : : "r"(elsewhere) : "memory");
}

static bool change_address_space(bool with_stack)
{
    static uint64_t tables[2][512] PAGE_ALIGNED;
    static const uint32_t branch_and_svc[] = { 0x14000001, 0xd4000001 };
    static unsigned turn;

    memcpy(tables[turn], (void *)read_sysreg(ttbr1_el1), PAGE_SIZE);
    start(BRBCR_E0BRE);
    catch_at(0, branch_and_svc, 0);
    write_sysreg(ttbr0_el1, tables[turn]);
    mmu_flush();
    turn ^= 1;
    FIX(BRB_IALL "; isb");
    if (with_stack) {
        visit_user_on_other_stack();
    } else {
        catch_at(0, &branch_and_svc[1], 0);
    }
    return !USE_READ(BRBSRC0_EL1);
}

static bool replace_program(void)
{
    return change_address_space(false);
}

static bool switch_task(void)
{
    return change_address_space(true);
}

static bool overflow_freezes(uint64_t counter)
{
    write_sysreg(pmevtyper0_el0, INST_RETIRED | PMEVTYPER_NSH);
    write_sysreg(pmccfiltr_el0, PMEVTYPER_NSH);
    write_sysreg(pmevcntr0_el0, UINT32_MAX - 10);
    write_sysreg(pmccntr_el0, UINT32_MAX - 10);
    write_sysreg(BRBFCR_EL1, BRBFCR_ALL);
    write_sysreg(pmcntenset_el0, counter);
    SLED(100);
    RUN("isb");
    return read_sysreg(BRBFCR_EL1) & BRBFCR_PAUSED;
}

static bool freeze_in_host(void)
{
    set_host_mode(HCR_E2H);
    pmu_prepare();
    configure(0);
    write_sysreg(BRBCR_EL12, FAULTY ? 0 : FREEZES & ~BRBCR_EXBRE);
    CAUSE_WRITE(BRBCR_EL1, FREEZES);
    RUN("isb");
    return overflow_freezes(BIT(0));
}

static bool freeze_on_cycles(void)
{
    pmu_prepare();
    configure(0);
    CAUSE_WRITE(BRBCR_EL1, FREEZES);
    RUN("isb");
    return overflow_freezes(FAULTY ? PMU_CYCLE_BIT : BIT(0));
}

/* This driver and the next write what an UNKNOWN register may already hold. */
static bool first_filter_then_record(void)
{
    write_sysreg(BRBCR_EL1, 0);
    RUN(BRB_IALL "; isb");
    CAUSE_WRITE(BRBFCR_EL1, 0);
    FIX("isb");
    USE_WRITE(BRBCR_EL1, BRBCR_EXBRE);
    return true;
}

static bool first_bank_then_read(void)
{
    CAUSE_WRITE(BRBFCR_EL1, 0);
    FIX("isb");
    USE_READ(BRBSRC0_EL1);
    return true;
}

/* Whether the branch is recorded depends on when the write takes effect. */
static bool pause_branch_invalidate(void)
{
    start(BRBCR_EXBRE);
    CAUSE_WRITE(BRBFCR_EL1, PAUSED);
    FIX("isb");
    BRANCHES(1);
    USE(BRB_IALL "; isb");
    return !read_sysreg(BRBINF0_EL1);
}

/* The second BRB IALL is wrong only if the UNKNOWN BRBFCR lets BRBE record. */
static bool trust_brbfcr(void)
{
    if (!FAULTY) {
        write_sysreg(BRBFCR_EL1, PAUSED);
    }
    RUN(BRB_IALL "; isb");
    USE_WRITE(BRBCR_EL1, BRBCR_EXBRE);
    RUN("isb; b . + 4; " BRB_IALL "; isb");
    return read_sysreg(BRBFCR_EL1) == PAUSED;
}

/* An UNKNOWN record may seem to be of a higher EL, but is not a stale one. */
static bool trust_records(void)
{
    write_sysreg(BRBFCR_EL1, 0);
    FIX(BRB_IALL "; isb");
    USE_WRITE(BRBCR_EL1, BRBCR_EXBRE);
    RUN("isb");
    write_sysreg(BRBCR_EL1, 0);
    return !read_sysreg(BRBINF0_EL1);
}

static bool record_with_freeze(void)
{
    configure(0);
    CAUSE_WRITE(BRBCR_EL1, FREEZES);
    RUN("isb");
    USE_WRITE(BRBFCR_EL1, BRBFCR_ALL);
    RUN("isb");
    return !(read_sysreg(BRBFCR_EL1) & BRBFCR_PAUSED);
}

static bool trust_flags(void)
{
    if (!FAULTY) {
        write_sysreg(pmovsclr_el0, UINT64_MAX);
    }
    return record_with_freeze();
}

static bool trust_count(void)
{
    write_sysreg(pmcntenclr_el0, UINT64_MAX);
    write_sysreg(pmovsclr_el0, UINT64_MAX);
    write_sysreg(pmevtyper0_el0, INST_RETIRED);
    write_sysreg(pmcr_el0, PMCR_E | (FAULTY ? 0 : PMCR_P));
    write_sysreg(pmcntenset_el0, BIT(0));
    return record_with_freeze();
}

static bool inject_twice(void)
{
    configure(0);
    for (int i = 0; i < 2; i++) {
        if (!FAULTY || !i) {
            write_sysreg(BRBINFINJ_EL1, GOOD_RECORD);
        }
        write_sysreg(BRBSRCINJ_EL1, 0x1000);
        write_sysreg(BRBTGTINJ_EL1, 0x2000);
        USE(BRB_INJ "; isb");
    }
    return read_sysreg(BRBINF1_EL1) == GOOD_RECORD;
}

/* Only the flag or PAUSED tells that a freeze has come (D19.3). */
static bool trust_freeze(void)
{
    pmu_prepare();
    start(FREEZES);
    write_sysreg(pmevcntr0_el0, UINT32_MAX - 10);
    write_sysreg(pmcntenset_el0, BIT(0));
    SLED(20);
    while (!FAULTY && !read_sysreg(pmovsclr_el0)) {
        continue;
    }
    RUN("isb");
    USE_READ(BRBSRC0_EL1);
    return true;
}

/* No mistake, though the live-change rule advises against it */
static bool change_filter_while_recording(void)
{
    start(BRBCR_EXBRE);
    write_sysreg(BRBFCR_EL1, BRBFCR_RTN);
    BRANCHES(1);
    write_sysreg(BRBFCR_EL1, PAUSED);
    return !read_sysreg(BRBINF0_EL1);
}

const Driver brbe_drivers[] = {
    DRIVER(pause_then_read), DRIVER(change_bank), DRIVER(resume_then_branch),
    DRIVER(configure_then_resume), DRIVER(pause_then_invalidate),
    DRIVER(invalidate_then_read), DRIVER(inject_then_read),
    DRIVER(read_by_other_name), DRIVER(replace_program), DRIVER(switch_task),
    DRIVER(freeze_in_host), DRIVER(freeze_on_cycles),
    DRIVER(first_filter_then_record), DRIVER(first_bank_then_read),
    DRIVER(pause_branch_invalidate), DRIVER(trust_brbfcr),
    DRIVER(trust_records), DRIVER(trust_flags), DRIVER(trust_count),
    DRIVER(inject_twice), DRIVER(trust_freeze),
    DRIVER(change_filter_while_recording), { 0 },
};
