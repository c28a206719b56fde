/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The TLBs keep guests, hosts and EL3 apart. This runs at EL3. */
#include "memory.h"

#define TLBI(what) asm volatile("tlbi " what "; dsb sy; isb")
#define TLBI_PAGE(what, address) \
    asm volatile("tlbi " what ", %0; dsb sy; isb" : : "r"((address) >> 12))

static void load_at_el0(uint64_t address)
{
    prepare_counters(ONLY_EL0);
    write_sysreg(pmcr_el0, PMCR_E);
    catch_at(0, sampled_load, address);
    read_counters();
}

static void walks(bool want, const char *cause)
{
    load_at_el0(ARENA);
    check_eq(counted[DTLB_WALK], want, "%s %s", want ? "walks after" :
                                                       "outlasts", cause);
}

static void switch_vmid(uint64_t vmid)
{
    modify_sysreg(vttbr_el2, BITS(0xffff, 48), BITS(vmid, 48));
}

static void test_guest(void)
{
    check_context("a guest");
    walks(true, "a reset");
    TLBI("alle2");
    TLBI("alle3");
    walks(false, "ALLE2 and ALLE3");
    TLBI("vmalls12e1");
    walks(true, "VMALLS12E1");
    switch_vmid(1);
    walks(true, "a switch of VMID");
    TLBI("vmalle1");
    switch_vmid(0);
    walks(false, "another's VMALLE1");
    switch_vmid(1);
    TLBI("alle1is");
    switch_vmid(0);
    walks(true, "ALLE1IS");
    switch_vmid(0x100);
    walks(false, "a switch beyond its 8-bit VMID");
    switch_vmid(0);
}

static void test_stage_2(void)
{
    /* Blocks of 1 GiB: Normal write-back, read and write, and accessed */
    const uint64_t block = 1 | BITS(0xf, 2) | BITS(3, 6) | BIT(10);
    static uint64_t table[512] PAGE_ALIGNED;

    table[0] = block;
    table[1] = block | BIT(30);
    write_sysreg(vttbr_el2, table);
    write_sysreg(vtcr_el2, 25 | BIT(6) | BITS(2, 16) | BIT(31));
    modify_sysreg(hcr_el2, 0, HCR_VM);

    check_context("under stage 2, a page");
    walks(true, "that is turned on");
    walks(false, "nothing");
    counted_is(L1D_CACHE, 1);
    load_at_el0(ARENA + PAGE_SIZE);
    check_eq(counted[DTLB_WALK], 1, "has an entry to itself");
    TLBI_PAGE("vaae1", ARENA + 9 * PAGE_SIZE);
    walks(true, "VAAE1 of its block");
    modify_sysreg(hcr_el2, HCR_VM, 0);
}

static void test_host(void)
{
    check_context("a host's EL0");
    write_sysreg(tcr_el2, read_sysreg(tcr_el1));
    set_host_mode(HCR_E2H | HCR_TGE);
    walks(true, "a reset");
    TLBI("alle1");
    walks(false, "ALLE1");
    TLBI_PAGE("vae2", ARENA);
    walks(true, "VAE2");
    TLBI("vmalle1");
    walks(true, "VMALLE1");
}

static void test_el3(void)
{
    check_context("EL3");
    count_call(one_load, 0, ARENA, 0, 0, 0);
    TLBI("alle2");
    count_call(one_load, 0, ARENA, 0, 0, 0);
    counted_is(DTLB_WALK, 0);
    TLBI_PAGE("vale3", ARENA);
    count_call(one_load, 0, ARENA, 0, 0, 0);
    counted_is(DTLB_WALK, 1);
}

void test_regimes(void)
{
    test_guest();
    test_stage_2();
    test_host();
    test_el3();
}
