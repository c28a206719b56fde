/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A write to a control of translation flushes only the regime that it controls.
 * As on stock QEMU, that regime must see the write with no TLBI.
 */
#include "runtime.h"

#define SCTLR_MMU       BIT(0)
#define TCR_TOP_EPD     BIT(23)

static uint64_t datum PAGE_ALIGNED;

static uint64_t load(const uint64_t *address)
{
    return *address;
}

static bool can_load(int el, const void *address)
{
    return !catch_at(el, load, (uint64_t)address);
}

static void test_stage2(void)
{
    void *alias = mmu_map(WINDOW(0), (void *)((uint64_t)&datum + 2 * GIB),
                          MAP_DATA);

    mmu_set_stage2_alias(GIB | S2_BLOCK | S2_READ);
    check(can_load(1, alias), "stage 2 maps an alias");
    modify_sysreg(hcr_el2, HCR_VM, 0);
    check(!can_load(1, alias), "which goes with HCR_EL2.VM");
    modify_sysreg(hcr_el2, 0, HCR_VM);
    check(can_load(1, alias), "and comes back");
    modify_sysreg(hcr_el2, HCR_VM, 0);
}

static void test_tcr(void)
{
    void *alias = (void *)((uint64_t)&datum + HIGH_ALIAS);

    check(can_load(1, alias), "EL1 has an upper range");
    modify_sysreg(tcr_el1, 0, TCR_TOP_EPD);
    check(!can_load(1, alias), "which goes with TCR_EL1.EPD1");
    modify_sysreg(tcr_el1, TCR_TOP_EPD, 0);
}

/* The window's physical address is beyond the end of RAM. */
static void test_sctlr(void)
{
    void *alias = mmu_map(WINDOW(0), &datum, MAP_DATA);

    check(can_load(1, alias), "EL1 has a window");
    modify_sysreg(sctlr_el1, SCTLR_MMU, 0);
    check(!can_load(1, alias), "which goes with SCTLR_EL1.M");
    modify_sysreg(sctlr_el1, 0, SCTLR_MMU);

    check(can_load(2, alias), "EL2 has a window");
    modify_sysreg(sctlr_el2, SCTLR_MMU, 0);
    check(!can_load(2, alias), "which goes with SCTLR_EL2.M");
    modify_sysreg(sctlr_el2, 0, SCTLR_MMU);
}

int main(void)
{
    test_stage2();
    test_tcr();
    test_sctlr();
    return 0;
}
