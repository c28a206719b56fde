/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Drivers that misuse the PMU, each with its fix (see driver.h). */
#include "driver.h"

#define SW_INCR 0x00
#define ALL_COUNTERS UINT64_MAX

void pmu_prepare(void)
{
    write_sysreg(pmcntenclr_el0, ALL_COUNTERS);
    write_sysreg(pmintenclr_el1, ALL_COUNTERS);
    write_sysreg(pmovsclr_el0, ALL_COUNTERS);
    write_sysreg(pmevtyper0_el0, INST_RETIRED);
    write_sysreg(pmcr_el0, PMCR_E | PMCR_P | PMCR_C);
}

static void start_counting(void)
{
    pmu_prepare();
    write_sysreg(pmcntenset_el0, BIT(0));
}

/* Linux before 490d7b7c0845 */
static bool retype_then_enable(void)
{
    pmu_prepare();
    CAUSE_WRITE(pmevtyper0_el0, SW_INCR);
    FIX("isb");
    USE_WRITE(pmcntenset_el0, BIT(0));
    SLED(40);
    write_sysreg(pmcntenclr_el0, BIT(0));
    return read_sysreg(pmevcntr0_el0) == 0;
}

/* Review found this mistake and the next two in KVM's partitioned PMU. */
static bool disable_then_read(void)
{
    uint64_t count;

    start_counting();
    CAUSE_WRITE(pmcntenclr_el0, BIT(0));
    FIX("isb");
    count = USE_READ(pmevcntr0_el0);
    RUN("isb");
    return count == read_sysreg(pmevcntr0_el0);
}

static bool mask_then_load_flags(void)
{
    gic_init();
    pmu_prepare();
    write_sysreg(pmintenset_el1, BIT(0));
    CAUSE_WRITE(pmintenclr_el1, BIT(0));
    FIX("isb");
    USE_WRITE(pmovsset_el0, BIT(0));
    return !gic_is_pending(INTID_PMU);
}

static bool partition_then_read(void)
{
    uint64_t count;

    write_sysreg(mdcr_el2, 6);
    pmu_prepare();
    write_sysreg(pmevtyper5_el0, INST_RETIRED | PMEVTYPER_NSH);
    write_sysreg(pmcntenset_el0, BIT(5));
    CAUSE_WRITE(mdcr_el2, 5);
    FIX("isb");
    count = USE_READ(pmevcntr5_el0);
    RUN("isb");
    return count == read_sysreg(pmevcntr5_el0);
}

static bool disable_then_load(void)
{
    start_counting();
    CAUSE_WRITE(pmcntenclr_el0, BIT(0));
    FIX("isb");
    USE_WRITE(pmevcntr0_el0, 1000);
    SLED(40);
    RUN("isb");
    return read_sysreg(pmevcntr0_el0) == 1000;
}

static bool select_then_read(void)
{
    pmu_prepare();
    write_sysreg(pmevtyper1_el0, LD_RETIRED);
    write_sysreg(pmselr_el0, 0);
    CAUSE_WRITE(pmselr_el0, 1);
    FIX("isb");
    return USE_READ(pmxevtyper_el0) == LD_RETIRED;
}

static bool set_then_read_back(void)
{
    pmu_prepare();
    CAUSE_WRITE(pmintenset_el1, BIT(0));
    FIX("isb");
    return USE_READ(pmintenset_el1) == BIT(0);
}

static bool zero_then_read(void)
{
    pmu_prepare();
    write_sysreg(pmevcntr0_el0, 1000);
    CAUSE_WRITE(pmcr_el0, PMCR_E | PMCR_P);
    FIX("isb");
    return USE_READ(pmevcntr0_el0) == 0;
}

static bool enable_then_increment(void)
{
    pmu_prepare();
    write_sysreg(pmevtyper0_el0, SW_INCR);
    CAUSE_WRITE(pmcntenset_el0, BIT(0));
    FIX("isb");
    USE_WRITE(pmswinc_el0, BIT(0));
    RUN("isb");
    return read_sysreg(pmevcntr0_el0) == 1;
}

static bool time_a_region(void)
{
    uint64_t before;

    start_counting();
    before = read_sysreg(pmevcntr0_el0);
    SLED(100);
    FIX("isb");
    return read_sysreg(pmevcntr0_el0) - before >= 100;
}

static bool look_for_overflow(void)
{
    pmu_prepare();
    write_sysreg(pmevcntr0_el0, UINT32_MAX - 10);
    write_sysreg(pmcntenset_el0, BIT(0));
    SLED(100);
    FIX("isb");
    return read_sysreg(pmovsclr_el0) == BIT(0);
}

/* No mistake: a count has to be seen to move in finite time. */
static bool poll_a_count(void)
{
    start_counting();
    while (read_sysreg(pmevcntr0_el0) < 1000) {
        continue;
    }
    return true;
}

static bool trust_enables(void)
{
    write_sysreg(pmevtyper0_el0, INST_RETIRED);
    if (!FAULTY) {
        write_sysreg(pmcntenclr_el0, ALL_COUNTERS);
    }
    USE_WRITE(pmcr_el0, PMCR_E);
    RUN("isb");
    return read_sysreg(pmcntenset_el0) == 0;
}

static bool trust_cycle_filter(void)
{
    pmu_prepare();
    if (!FAULTY) {
        write_sysreg(pmccfiltr_el0, 0);
    }
    USE_WRITE(pmcntenset_el0, PMU_CYCLE_BIT);
    RUN("isb; isb");
    return read_sysreg(pmccntr_el0) && !read_sysreg(pmccfiltr_el0);
}

/* The access is UNDEFINED if PMSELR selects no counter. */
static void skip_instruction(Frame *frame)
{
    frame->elr += 4;
}

/* The next three drivers write what an UNKNOWN register may already hold. */
static bool first_filter_then_enable(void)
{
    pmu_prepare();
    CAUSE_WRITE(pmccfiltr_el0, 0);
    FIX("isb");
    USE_WRITE(pmcntenset_el0, PMU_CYCLE_BIT);
    return true;
}

static bool first_clear_then_start(void)
{
    write_sysreg(pmintenclr_el1, ALL_COUNTERS);
    write_sysreg(pmovsclr_el0, ALL_COUNTERS);
    CAUSE_WRITE(pmcntenclr_el0, ALL_COUNTERS);
    FIX("isb");
    USE_WRITE(pmcr_el0, PMCR_E);
    return true;
}

static bool first_select_then_read(void)
{
    set_handler(1, skip_instruction);
    CAUSE_WRITE(pmselr_el0, 0);
    FIX("isb");
    USE_READ(pmxevtyper_el0);
    return true;
}

/* The count is 0 already, but may have moved when the write takes effect. */
static bool reload_then_enable(void)
{
    pmu_prepare();
    CAUSE_WRITE(pmevcntr0_el0, 0);
    FIX("isb");
    USE_WRITE(pmcntenset_el0, BIT(0));
    return true;
}

static bool trust_pmselr(void)
{
    if (!FAULTY) {
        write_sysreg(pmselr_el0, 0);
    }
    set_handler(1, skip_instruction);
    USE_READ(pmxevcntr_el0);
    return true;
}

static bool trust_partition(void)
{
    if (!FAULTY) {
        write_sysreg(pmcntenclr_el0, ALL_COUNTERS);
    }
    USE_WRITE(mdcr_el2, 4 | MDCR_HPME);
    RUN("isb");
    return read_sysreg(pmcntenset_el0) == 0;
}

/* No mistake: F0 resets to 0, so a driver from before PMUv3p9 is right. */
static bool clear_32_bits(void)
{
    gic_init();
    write_sysreg(pmcntenclr_el0, UINT32_MAX);
    write_sysreg(pmintenclr_el1, UINT32_MAX);
    write_sysreg(pmovsclr_el0, UINT32_MAX);
    write_sysreg(pmcr_el0, PMCR_E);
    SLED(40);
    return !gic_is_pending(INTID_PMU);
}

/* No mistake: a side effect is atomic with its access (D24.1.2.2.1). */
static bool stop_and_zero(void)
{
    start_counting();
    write_sysreg(pmccfiltr_el0, 0);
    write_sysreg(pmcntenset_el0, PMU_CYCLE_BIT);
    USE_WRITE(pmcr_el0, PMCR_P | PMCR_C);
    SLED(40);
    RUN("isb");
    return !read_sysreg(pmevcntr0_el0) && !read_sysreg(pmccntr_el0);
}

/* No mistake: writes of PMCR stay in order, with their side effects. */
static bool zero_and_start(void)
{
    start_counting();
    write_sysreg(pmcr_el0, 0);
    write_sysreg(pmevcntr0_el0, UINT32_MAX);
    CAUSE_WRITE(pmcr_el0, PMCR_P);
    USE_WRITE(pmcr_el0, PMCR_E);
    SLED(40);
    RUN("isb");
    return !read_sysreg(pmovsclr_el0);
}

/* As Linux's interrupt handler, which stops the PMU to go uncounted */
static bool stop_then_handle(void)
{
    uint64_t before, counted;

    start_counting();
    before = read_sysreg(pmevcntr0_el0);
    CAUSE_WRITE(pmcr_el0, 0);
    FIX("isb");
    SLED(300);
    RUN("isb");
    counted = read_sysreg(pmevcntr0_el0) - before;
    print("# counted %lu\n", counted);
    return counted < 300;
}

static bool stop_then_zero(void)
{
    start_counting();
    CAUSE_WRITE(pmcntenclr_el0, BIT(0));
    FIX("isb");
    USE_WRITE(pmcr_el0, PMCR_E | PMCR_P);
    SLED(40);
    RUN("isb");
    return !read_sysreg(pmevcntr0_el0);
}

static void use_pmu(void)
{
    read_sysreg(pmcr_el0);
}

static bool firmware_traps_pmu(void)
{
    modify_sysreg(mdcr_el3, MDCR_TPM, FAULTY ? MDCR_TPM : 0);
    return !catch_at(1, use_pmu, 0);
}

static void use_pmuacr(void)
{
    write_sysreg(PMUACR_EL1, 0);
}

static void use_fgt2(void)
{
    write_sysreg(HFGITR2_EL2, 0);
}

static bool firmware_keeps_pmuacr(void)
{
    modify_sysreg(mdcr_el3, FAULTY ? MDCR_ENPM2 : 0, 0);
    return !catch_at(2, use_pmuacr, 0);
}

static bool firmware_keeps_fgt2(void)
{
    modify_sysreg(scr_el3, FAULTY ? SCR_FGTEN2 : 0, 0);
    return !catch_at(2, use_fgt2, 0);
}

static bool zero_insns_then_read(void)
{
    write_sysreg(PMICNTR_EL0, 1000);
    CAUSE_WRITE(PMZR_EL0, PMU_INSN_BIT);
    FIX("isb");
    return USE_READ(PMICNTR_EL0) == 0;
}

static bool filter_insns_then_enable(void)
{
    pmu_prepare();
    write_sysreg(PMICFILTR_EL0, 0);
    write_sysreg(PMICNTR_EL0, 0);
    CAUSE_WRITE(PMICFILTR_EL0, PMEVTYPER_P);
    FIX("isb");
    USE_WRITE(pmcntenset_el0, PMU_INSN_BIT);
    SLED(40);
    write_sysreg(pmcntenclr_el0, PMU_INSN_BIT);
    return read_sysreg(PMICNTR_EL0) == 0;
}

static bool trust_insn_filter(void)
{
    pmu_prepare();
    if (!FAULTY) {
        write_sysreg(PMICFILTR_EL0, 0);
    }
    USE_WRITE(pmcntenset_el0, PMU_INSN_BIT);
    RUN("isb");
    return read_sysreg(PMICFILTR_EL0) == INST_RETIRED;
}

static uint64_t read_first_counter(void)
{
    return USE_READ(pmevcntr0_el0);
}

static bool trust_pmuserenr(void)
{
    power_down();
    write_sysreg(mdcr_el2, 6);
    if (!FAULTY) {
        write_sysreg(pmuserenr_el0, 0);
    }
    return catch_at(0, read_first_counter, 0);
}

static bool trust_pmuacr(void)
{
    write_sysreg(pmevcntr0_el0, 1000);
    if (!FAULTY) {
        write_sysreg(PMUACR_EL1, 0);
    }
    write_sysreg(pmuserenr_el0, PMUSERENR_UEN);
    return run_at(0, read_first_counter, 0) == 0;
}

const Driver pmu_drivers[] = {
    DRIVER(retype_then_enable), DRIVER(disable_then_read),
    DRIVER(mask_then_load_flags), DRIVER(partition_then_read),
    DRIVER(disable_then_load), DRIVER(select_then_read),
    DRIVER(set_then_read_back), DRIVER(zero_then_read),
    DRIVER(enable_then_increment), DRIVER(time_a_region),
    DRIVER(look_for_overflow), DRIVER(poll_a_count), DRIVER(trust_enables),
    DRIVER(trust_cycle_filter), DRIVER(firmware_traps_pmu),
    DRIVER(firmware_keeps_pmuacr), DRIVER(firmware_keeps_fgt2),
    DRIVER(zero_insns_then_read), DRIVER(filter_insns_then_enable),
    DRIVER(trust_insn_filter), DRIVER(trust_pmuacr),
    DRIVER(first_filter_then_enable), DRIVER(first_clear_then_start),
    DRIVER(first_select_then_read), DRIVER(reload_then_enable),
    DRIVER(trust_pmselr), DRIVER(trust_partition), DRIVER(trust_pmuserenr),
    DRIVER(clear_32_bits), DRIVER(stop_and_zero), DRIVER(stop_then_zero),
    DRIVER(stop_then_handle), DRIVER(zero_and_start), { 0 },
};
