/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Puts BRBE into the state that -append names, and waits there for ever. */
#include "runtime.h"
#include "mmio.h"
#include "sequences.h"

#define PSCI_CPU_ON     0xc4000003
#define BR_RETIRED      0x21
#define TCR_HA          BIT(39)
#define DESC_AF         BIT(10)
#define DESC_ADDRESS    BITS(0xfffffffff, 12)

/* Leave BRBE paused and empty, with @brbcr in BRBCR_EL1. */
static void prepare(uint64_t brbcr)
{
    write_sysreg(BRBFCR_EL1, BRBFCR_PAUSED);
    write_sysreg(BRBCR_EL1, brbcr);
    asm volatile("sys #1, c7, c2, #4");
}

/* Write the controls that -append gives, and park at the EL that it names. */
static void set_controls(void)
{
    uint64_t el = arg_value("el", top_el);
    uint64_t args[4] = { UART_BASE };

    prepare(arg_value("brbcr1", 0));
    if (have_el(2)) {
        write_sysreg(BRBCR_EL2, arg_value("brbcr2", 0));
        set_host_mode(has_arg("host") ? HCR_E2H | HCR_TGE : 0);
    }
    if (have_el(3)) {
        write_sysreg(mdcr_el3, arg_value("mdcr3", 0));
    }
    write_sysreg(BRBFCR_EL1, arg_value("brbfcr", 0));
    if (has_arg("aarch32")) {
        catch_with(SPSR_AARCH32, park_aarch32, args);
    }
    run_at(el, park, 0);
}

static void overflow_counter_2(void)
{
    prepare(BRBCR_EXBRE | BRBCR_FZP | BRBCR_TS(3));
    write_sysreg(pmevtyper2_el0, BR_RETIRED);
    write_sysreg(pmevcntr2_el0, UINT32_MAX - 9);
    write_sysreg(pmcntenset_el0, BIT(2));
    write_sysreg(pmcr_el0, PMCR_E);
    write_sysreg(BRBFCR_EL1, BRBFCR_ALL);
    for (int i = 0; i < 100; i++) {
        asm volatile("");
    }
}

static uint64_t *window_descriptor(void)
{
    uint64_t *table = (uint64_t *)(read_sysreg(ttbr0_el1) & DESC_ADDRESS);

    table = (uint64_t *)(table[2] & DESC_ADDRESS);
    return (uint64_t *)(table[0] & DESC_ADDRESS);
}

/* Leave one record, of a return from WINDOW(0), and then change that page. */
static void change_source(void)
{
    int el = arg_value("el", 1);
    void (*code)(void) = mmu_map(WINDOW(0), page_that_returns, MAP_CODE);

    prepare(el ? BRBCR_EXBRE : BRBCR_E0BRE);
    write_sysreg(BRBFCR_EL1, BRBFCR_RTN);
    if (el) {
        code();
    } else {
        run_at(0, code, 0);
    }
    write_sysreg(BRBFCR_EL1, BRBFCR_PAUSED);

    if (has_arg("unmap")) {
        mmu_unmap(code);
    } else if (has_arg("device")) {
        mmu_map(code, (void *)UART_BASE, MAP_CODE);
    } else if (has_arg("remap")) {
        mmu_map(code, page_of_other_code, MAP_CODE);
    } else if (has_arg("switch")) {
        modify_sysreg(ttbr0_el1, 0, BITS(7, 48));
    } else if (has_arg("age")) {
        /* A real access would now write the page table. */
        modify_sysreg(tcr_el1, 0, TCR_HA);
        *window_descriptor() &= ~DESC_AF;
        mmu_flush();
    }
}

static void inject(uint64_t info, uint64_t source, uint64_t target)
{
    write_sysreg(BRBINFINJ_EL1, info);
    write_sysreg(BRBSRCINJ_EL1, source);
    write_sysreg(BRBTGTINJ_EL1, target);
    asm volatile("sys #1, c7, c2, #5");
}

static void inject_three(void)
{
    prepare(0);
    /* A mispredicted return to EL1, from real code, with CC saturated */
    inject(BITS(0x3fff, 32) | 0x563, (uint64_t)page_that_returns, 0x2000);
    /* The two halves of an interrupt: its source, and then a target at EL2 */
    inject(BIT(46) | 0x2e02, 0x3000, 0);
    inject(BITS(7, 32) | 0x2e81, 0, 0xffff800000004000);
}

static void use_registers(void)
{
    inject_three();
    read_sysreg(BRBIDR0_EL1);
    read_sysreg(S2_1_C8_C1_1);      /* BRBSRC1_EL1 */
    overflow_counter_2();
    exit_qemu(0);
}

static void start_secondary(void)
{
    register uint64_t x0 asm("x0") = PSCI_CPU_ON, x1 asm("x1") = 1;
    register void *x2 asm("x2") = secondary;

    asm volatile("hvc #0" : "+r"(x0) : "r"(x1), "r"(x2));
    for (;;) {
        asm volatile("wfi");
    }
}

int main(void)
{
    if (has_arg("tour")) {
        prepare(BRBCR_EXBRE | BRBCR_CC | BRBCR_MPRED | BRBCR_EXCEPTION |
                BRBCR_ERTN);
        tour();
    } else if (has_arg("spin")) {
        prepare(BRBCR_EXBRE);
        write_sysreg(BRBFCR_EL1, BRBFCR_ALL);
        spin();
    } else if (has_arg("freeze")) {
        overflow_counter_2();
    } else if (has_arg("source")) {
        change_source();
    } else if (has_arg("inject")) {
        inject_three();
    } else if (has_arg("registers")) {
        use_registers();
    } else if (has_arg("secondary")) {
        start_secondary();
    } else {
        set_controls();
    }
    park();
    return 1;
}
