/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One translation table, in a form that suits every regime. */
#include "internal.h"

#define DESC_BLOCK      1
#define DESC_TABLE      3
#define DESC_PAGE       3
#define DESC_DEVICE     BITS(1, 2)
/* Inner shareable, accessed, and bit 11, which selects Root space at EL3. */
#define DESC_COMMON     (BITS(3, 8) | BIT(10) | BIT(11))
#define MAIR            0x00ff
#define TCR_39_BITS     (25 | BITS(0x35, 8))
/* Bits 23 and 31 are RES1; with E2H they turn TTBR1_EL2 off. */
#define TCR_ONE_RANGE   (TCR_39_BITS | BIT(23) | BIT(31))
#define TCR_TWO_RANGES  (TCR_39_BITS | TCR_39_BITS << 16 | BIT(31))
#define VTCR_39_BITS    (25 | BITS(1, 6) | BITS(2, 16) | BIT(31))

#define RAM             0x40000000ul
#define BLOCK_SIZE      0x200000ul

static uint64_t root[512] PAGE_ALIGNED, ram[512] PAGE_ALIGNED;
static uint64_t above_ram[512] PAGE_ALIGNED, window[512] PAGE_ALIGNED;

void mmu_init(void)
{
    root[0] = DESC_BLOCK | DESC_COMMON | DESC_DEVICE | MAP_DATA;
    root[1] = DESC_TABLE | (uint64_t)ram;
    root[2] = DESC_TABLE | (uint64_t)above_ram;
    above_ram[0] = DESC_TABLE | (uint64_t)window;
    for (size_t i = 0; i < ARRAY_SIZE(ram); i++) {
        ram[i] = (RAM + i * BLOCK_SIZE) | DESC_BLOCK | DESC_COMMON |
                 (i == 1 ? MAP_CODE : MAP_DATA);
    }
}

void mmu_install(int el)
{
    if (el == 3) {
        write_sysreg(mair_el3, MAIR);
        write_sysreg(tcr_el3, TCR_ONE_RANGE);
        write_sysreg(ttbr0_el3, root);
    } else if (el == 2) {
        write_sysreg(mair_el2, MAIR);
        write_sysreg(tcr_el2, TCR_ONE_RANGE);
        write_sysreg(ttbr0_el2, root);
    } else {
        write_sysreg(mair_el1, MAIR);
        write_sysreg(tcr_el1, TCR_TWO_RANGES);
        write_sysreg(ttbr0_el1, root);
        write_sysreg(ttbr1_el1, root);
    }
}

void mmu_flush(void)
{
    int el = current_el();

    asm volatile("dsb sy; tlbi vmalle1" : : : "memory");
    if (el >= 2 && have_el(2)) {
        asm volatile("tlbi alle1; tlbi alle2");
    }
    if (el == 3) {
        asm volatile("tlbi alle3");
    }
    asm volatile("dsb sy; isb" : : : "memory");
}

static void set_window_entry(void *window_page, uint64_t descriptor)
{
    size_t index = ((char *)window_page - WINDOW(0)) / PAGE_SIZE;

    if (index >= ARRAY_SIZE(window)) {
        bail_out("%lx is outside the window", (uint64_t)window_page);
    }
    window[index] = descriptor;
    mmu_flush();
}

void *mmu_map(void *window_page, const void *page, uint64_t attributes)
{
    set_window_entry(window_page,
                     (uint64_t)page | DESC_PAGE | DESC_COMMON | attributes);
    return window_page;
}

void mmu_unmap(void *window_page)
{
    set_window_entry(window_page, 0);
}

void mmu_set_stage2_alias(uint64_t descriptor)
{
    static uint64_t table[512] PAGE_ALIGNED;

    table[1] = GIB | S2_BLOCK | S2_READ | S2_WRITE;
    table[3] = descriptor;
    write_sysreg(vtcr_el2, VTCR_39_BITS);
    write_sysreg(vttbr_el2, table);
    modify_sysreg(hcr_el2, 0, HCR_VM);
    mmu_flush();
}
