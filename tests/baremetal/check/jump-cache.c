/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * While BRBE records, generated code looks in QEMU's jump cache inline. Fill
 * that cache, change what the target address means, and check that the next
 * branch notices.
 */
#include "runtime.h"
#include "jumps.h"

#define CALLER          WINDOW(0)
#define TARGET          WINDOW(1)
#define BRANCH_OFFSET   12
#define WARM_UP         20
#define FAULTED(ec)     (0x1000 + (ec))

#define NOP             0xd503201f
#define BTI_C           0xd503245f
#define BTI_J           0xd503249f
#define MOV_X0(n)       (0xd2800000 | (n) << 5)
#define RET_X9          0xd65f0120

#define DESC_ADDRESS    BITS(0xfffffffff, 12)
#define DESC_UXN        BIT(54)
#define SCTLR_BT1       BIT(36)

static uint32_t pages[2][PAGE_SIZE / 4] PAGE_ALIGNED;
static uint64_t other_tables[3][512] PAGE_ALIGNED;
static uint64_t (*jump)(void *target);

static void sync_code(void *address)
{
    asm volatile("dc cvau, %0; dsb ish; ic ivau, %0; dsb ish; isb"
                 : : "r"(address) : "memory");
}

static void write_code(uint32_t *page, uint32_t first, int answer)
{
    page[0] = first;
    page[1] = MOV_X0(answer);
    page[2] = RET_X9;
    sync_code(page);
}

static uint64_t *next_table(uint64_t descriptor)
{
    return (uint64_t *)(descriptor & DESC_ADDRESS);
}

/* The tables that lead to the window, from level 1 to level 3 */
static uint64_t *table_at(int level)
{
    if (level == 1) {
        return next_table(read_sysreg(ttbr0_el1));
    }
    return next_table(table_at(level - 1)[level == 2 ? 2 : 0]);
}

static void point_at(uint64_t *descriptor, const void *page)
{
    *descriptor = (*descriptor & ~DESC_ADDRESS) | (uint64_t)page;
    asm volatile("dsb ish" : : : "memory");
}

/* No exception may come between the warm-up and the branch under test. */
static void catch_fault(Frame *frame)
{
    frame->x[0] = FAULTED(frame_ec(frame));
    frame->elr = frame->x[9];
    frame->spsr &= ~BITS(3, 10);        /* BTYPE */
}

/* Map pages[0], which returns 1, and run it until the jump cache has its TB. */
static void warm_up(uint32_t first, uint64_t attributes)
{
    write_code(pages[0], first, 1);
    write_code(pages[1], NOP, 2);
    mmu_map(TARGET, pages[0], attributes);
    for (int i = 0; i < WARM_UP; i++) {
        jump(TARGET);
    }
}

static void test_recorded(void)
{
    uint64_t result, source, target;

    warm_up(NOP, MAP_CODE);
    result = jump(TARGET);
    write_sysreg(BRBFCR_EL1, BRBFCR_ALL | BRBFCR_PAUSED);
    source = read_sysreg(S2_1_C8_C1_1);
    target = read_sysreg(S2_1_C8_C1_2);
    check(result == 1 && source == (uint64_t)jump + BRANCH_OFFSET &&
          target == (uint64_t)TARGET, "the branch arrives and is recorded");

    /* The cache now gets a TB for the target that records nothing. */
    jump(TARGET);
    write_sysreg(BRBFCR_EL1, BRBFCR_ALL);
    jump(TARGET);
    write_sysreg(BRBFCR_EL1, BRBFCR_ALL | BRBFCR_PAUSED);
    source = read_sysreg(S2_1_C8_C0_1);
    write_sysreg(BRBFCR_EL1, BRBFCR_ALL);
    check_eq(source, (uint64_t)TARGET + 8, "its target records after a pause");
}

static void test_modified_code(void)
{
    warm_up(NOP, MAP_PRIVILEGED);
    write_code((uint32_t *)TARGET, NOP, 3);
    check_eq(jump(TARGET), 3, "code modified in place");

    warm_up(NOP, MAP_CODE);
    write_code(pages[0], NOP, 4);
    check_eq(jump(TARGET), 4, "code modified through another mapping");
}

#define TEST_TLBI(operation, operand) do {                                  \
    warm_up(NOP, MAP_CODE);                                                 \
    point_at(&table_at(3)[1], pages[1]);                                    \
    asm volatile("tlbi " operation "; dsb ish; isb" : : "r"(operand));      \
    check_eq(jump(TARGET), 2, "remapped, then TLBI %s", operation);         \
} while (0)

static void test_remapping(void)
{
    uint64_t page = (uint64_t)TARGET / PAGE_SIZE;

    TEST_TLBI("vae1, %0", page);
    TEST_TLBI("vaale1is, %0", page);
    TEST_TLBI("rvae1, %0", BIT(46) | page);
    TEST_TLBI("aside1, %0", 0ul);
    TEST_TLBI("vmalle1", 0ul);

    warm_up(NOP, MAP_CODE);
    mmu_unmap(TARGET);
    check_eq(jump(TARGET), FAULTED(EC_IABORT), "unmapped");

    warm_up(NOP, MAP_CODE);
    mmu_map(TARGET, pages[0], MAP_DATA);
    check_eq(jump(TARGET), FAULTED(EC_IABORT), "no longer executable");
}

/* Every page is non-global, so a new ASID needs no TLBI. */
static void test_address_spaces(void)
{
    uint64_t ttbr = read_sysreg(ttbr0_el1);

    warm_up(NOP, MAP_CODE);
    for (int level = 1; level <= 3; level++) {
        memcpy(other_tables[level - 1], table_at(level), PAGE_SIZE);
    }
    point_at(&other_tables[0][2], other_tables[1]);
    point_at(&other_tables[1][0], other_tables[2]);
    point_at(&other_tables[2][1], pages[1]);

    write_sysreg(ttbr0_el1, (uint64_t)other_tables | BITS(1, 48));
    check_eq(jump(TARGET), 2, "another ASID");
    write_sysreg(ttbr0_el1, ttbr);
    check_eq(jump(TARGET), 1, "the first ASID again");
    write_sysreg(ttbr0_el1, other_tables);
    mmu_flush();
    check_eq(jump(TARGET), 2, "another table under the same ASID");
    write_sysreg(ttbr0_el1, ttbr);
    mmu_flush();
}

static void test_privilege(void)
{
    const Frame *frame;

    warm_up(NOP, MAP_CODE | DESC_UXN);
    set_handler(1, NULL);
    frame = catch_at(0, jump, (uint64_t)TARGET);
    set_handler(1, catch_fault);
    check(frame && frame_ec(frame) == EC_IABORT_LOWER &&
          frame->elr == (uint64_t)TARGET, "EL0 does not get EL1's code");
}

static void test_bti(bool is_call, bool is_jump)
{
    static const uint32_t pads[] = { NOP, BTI_C, BTI_J };
    uint64_t (*return_to)(void *) = (void *)(CALLER + (by_ret - jump_page));

    for (size_t i = 0; i < ARRAY_SIZE(pads); i++) {
        bool faults = (is_call && pads[i] != BTI_C) ||
                      (is_jump && pads[i] != BTI_J);

        /* A return needs no landing pad, and leaves its TB in the cache. */
        warm_up(pads[i], MAP_CODE | MAP_GUARDED);
        return_to(TARGET);
        check_eq(jump(TARGET), faults ? FAULTED(EC_BTI) : 1,
                 "BTI, landing on %x", pads[i]);
        check_eq(return_to(TARGET), 1, "and a return after it");
    }
    warm_up(NOP, MAP_CODE);
    mmu_map(TARGET, pages[0], MAP_CODE | MAP_GUARDED);
    check_eq(jump(TARGET), is_call || is_jump ? FAULTED(EC_BTI) : 1,
             "a page that has become guarded");
}

int main(void)
{
    static const struct {
        const char *name, *code;
    } ways[] = {
        { "BR", by_br }, { "BLR", by_blr }, { "RET", by_ret },
        { "B", by_b }, { "BL", by_bl }, { "CBNZ", by_cbnz },
    };

    set_handler(1, catch_fault);
    modify_sysreg(sctlr_el1, 0, SCTLR_BT1);
    mmu_map(CALLER, jump_page, MAP_CODE | MAP_GUARDED);
    write_sysreg(BRBFCR_EL1, BRBFCR_ALL);
    write_sysreg(BRBCR_EL1, BRBCR_EXBRE | BRBCR_E0BRE | BRBCR_CC);

    for (size_t i = 0; i < ARRAY_SIZE(ways); i++) {
        check_context("%s", ways[i].name);
        jump = (void *)(CALLER + (ways[i].code - jump_page));
        test_recorded();
        test_modified_code();
        test_remapping();
        test_address_spaces();
        test_privilege();
        test_bti(ways[i].code == by_blr, ways[i].code == by_br);
    }
    return 0;
}
