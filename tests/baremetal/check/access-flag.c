/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Linux ages a page by clearing its Access flag, with no TLBI. When the CPUs
 * take turns, the next use must set the flag whatever the TLB held.
 */
#include "runtime.h"

#define TCR_HA          BIT(39)
#define DESC_ACCESSED   BIT(10)
#define DESC_ADDRESS    0xfffffffff000ul
#define RET             0xd65f03c0

static uint32_t page[PAGE_SIZE / 4] PAGE_ALIGNED = { RET };

static uint64_t *descriptor_of(const void *address)
{
    uint64_t *table = (uint64_t *)read_sysreg(ttbr0_el1);

    for (int shift = 30; shift > 12; shift -= 9) {
        table = (uint64_t *)(table[(uint64_t)address >> shift & 511] &
                             DESC_ADDRESS);
    }
    return &table[(uint64_t)address >> 12 & 511];
}

static void load(void *address)
{
    asm volatile("ldr wzr, [%0]" : : "r"(address) : "memory");
}

static void call(void *address)
{
    ((void (*)(void))address)();
}

#define CHECK_AGEING(cas, use) do {                                         \
    uint64_t young = *descriptor;                                           \
                                                                            \
    use(mapped);                                                            \
    asm volatile(cas " %0, %2, [%1]; dsb ish; isb" : "+r"(young)            \
                 : "r"(descriptor), "r"(young & ~DESC_ACCESSED)             \
                 : "memory");                                               \
    check_eq(*descriptor, young & ~DESC_ACCESSED, cas " ages the page");    \
    use(mapped);                                                            \
    check_eq(*descriptor, young | DESC_ACCESSED,                            \
             "and a " #use " sets its Access flag again");                  \
} while (0)

int main(void)
{
    void *mapped = mmu_map(WINDOW(0), page, MAP_PRIVILEGED);
    uint64_t *descriptor = descriptor_of(mapped);

    modify_sysreg(tcr_el1, 0, TCR_HA);
    mmu_flush();
    CHECK_AGEING("cas", load);
    CHECK_AGEING("casa", call);
    CHECK_AGEING("casl", call);
    CHECK_AGEING("casal", load);
    return 0;
}
