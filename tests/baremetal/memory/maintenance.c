/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cache and TLB maintenance removes what it names, and no more. */
#include "memory.h"

#define SYS(name, operand) \
    asm volatile(name ", %0; dsb sy; isb" : : "r"(operand) : "memory")

#define TEST_PAGES 16
#define ASID(n) BITS(n, 48)
#define TCR_AS BIT(36)
#define TCR2_A2 BIT(16)
#define TCR2_FNG1 BIT(18)

static uint64_t stall_of_load(uint64_t address)
{
    count_call(one_load, 0, address, 0, 0, 0);
    return counted[STALL_BACKEND];
}

static void test_data(void)
{
    check_context("a line");
    count_call(stores, 0, ARENA, LINE, 2, 0);
    SYS("dc cvac", ARENA);
    check_eq(stall_of_load(ARENA), 0, "stays when it is cleaned");
    SYS("dc civac", ARENA + 8);
    check_eq(stall_of_load(ARENA + LINE), 0, "stays when another goes");
    check_eq(stall_of_load(ARENA), MEMORY_STALL, "leaves by DC CIVAC");
    SYS("dc ivac", HIGH_ALIAS + ARENA);
    check_eq(stall_of_load(ARENA), MEMORY_STALL, "and by DC IVAC of an alias");
    evict_from(1, ARENA);
    check_eq(stall_of_load(ARENA), L2_STALL, "leaves L1D alone by set and way");
    evict_from(1, ARENA);
    evict_from(2, ARENA);
    check_eq(stall_of_load(ARENA), LAST_LEVEL_STALL, "and then L2");
    for (int level = 1; level <= 3; level++) {
        evict_from(level, ARENA);
    }
    check_eq(stall_of_load(ARENA), MEMORY_STALL, "and then the last level");
}

static uint64_t refills_of_code(void)
{
    count_call(SLED(4 * LINE), 0, 0, 0, 0, 0);
    return counted[L1I_CACHE_REFILL];
}

static void test_code(void)
{
    check_context("four lines of code");
    refills_of_code();
    check_eq(refills_of_code(), 0, "stay");
    SYS("ic ivau", SLED(4));
    check_eq(refills_of_code(), 1, "lose one to IC IVAU");
    asm volatile("ic iallu");
    check_eq(refills_of_code(), 4, "lose all to IC IALLU");
    asm volatile("ic ialluis");
    check_eq(refills_of_code(), 4, "and to IC IALLUIS");
}

static void walks_are(uint64_t want, const char *cause)
{
    count_call(loads, 0, HIGH_ALIAS, PAGE_SIZE, TEST_PAGES, 0);
    check_eq(counted[DTLB_WALK], want, "%s", cause);
}

static void switch_asid(uint64_t asid)
{
    modify_sysreg(ttbr0_el1, ASID(0xffff), ASID(asid));
}

static void test_tlbs(bool global)
{
    const uint64_t page = HIGH_ALIAS / PAGE_SIZE % BIT(44);
    /* 4 KiB pages; (NUM + 1) << 1 of them */
    const uint64_t six_pages = BITS(1, 46) | BITS(2, 39) | (page + 3) % BIT(37);
    uint64_t of_asid = global ? 0 : TEST_PAGES;

    check_context("%s pages walk after", global ? "global" : "a process's");
    switch_asid(1);
    map_pages((void *)ARENA, global);
    walks_are(TEST_PAGES, "VMALLE1");
    walks_are(0, "nothing");
    SYS("tlbi vae1", ASID(1) | (page + 2));
    walks_are(1, "VAE1");
    SYS("tlbi vaale1is", page + TEST_PAGES - 1);
    walks_are(1, "VAALE1IS");
    SYS("tlbi vaae1", page + TEST_PAGES);
    walks_are(0, "VAAE1 of another page");
    SYS("tlbi rvae1os", ASID(1) | six_pages);
    walks_are(6, "RVAE1OS");
    SYS("tlbi aside1", ASID(2));
    walks_are(0, "ASIDE1 of another process");
    SYS("tlbi aside1is", ASID(1));
    walks_are(of_asid, "ASIDE1IS");
    switch_asid(2);
    walks_are(of_asid, "a switch of ASID");
    switch_asid(1);
    walks_are(0, "a switch back");
    switch_asid(0);
    unmap_pages();
}

/* The pages are in TTBR1's range. */
static void test_asid_controls(void)
{
    check_context("with 8-bit ASIDs, a process's pages walk after");
    switch_asid(0x4201);
    map_pages((void *)ARENA, false);
    walks_are(TEST_PAGES, "VMALLE1");
    SYS("tlbi aside1", ASID(1));
    walks_are(TEST_PAGES, "ASIDE1 of the low byte");

    check_context("with 16-bit ASIDs, they walk after");
    modify_sysreg(tcr_el1, 0, TCR_AS);
    mmu_flush();
    walks_are(TEST_PAGES, "VMALLE1");
    SYS("tlbi aside1", ASID(1));
    walks_are(0, "ASIDE1 of the low byte");

    check_context("with two ASIDs, they walk after");
    write_sysreg(TCR2_EL1, TCR2_A2);
    mmu_flush();
    walks_are(TEST_PAGES, "VMALLE1");
    switch_asid(2);
    walks_are(0, "a switch of TTBR0's");
    SYS("tlbi aside1", ASID(0));
    walks_are(TEST_PAGES, "ASIDE1 of TTBR1's");

    check_context("under FNG1, pages with nG clear walk after");
    write_sysreg(TCR2_EL1, TCR2_FNG1);
    map_pages((void *)ARENA, true);
    walks_are(TEST_PAGES, "VMALLE1");
    switch_asid(0);
    walks_are(TEST_PAGES, "a switch of ASID");

    write_sysreg(TCR2_EL1, 0);
    modify_sysreg(tcr_el1, TCR_AS, 0);
    unmap_pages();
}

void test_maintenance(void)
{
    test_data();
    test_code();
    test_tlbs(true);
    test_tlbs(false);
    test_asid_controls();

    check_context("a block");
    stall_of_load(ARENA);
    SYS("tlbi vaae1", ARENA / PAGE_SIZE + 100);
    check_eq(stall_of_load(ARENA), WALK_STALL, "goes with any of its pages");
}
