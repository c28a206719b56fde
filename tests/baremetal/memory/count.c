/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Counting every event of a call, and putting the model in a known state. */
#include "memory.h"

/* With their numbers in D14.3 */
#define NAMED(name, number) [name] = { #name, number }
const Event events[EVENTS] = {
    NAMED(INSTRUCTIONS, 0x08), NAMED(CYCLES, 0x11), NAMED(MISPREDICTS, 0x10),
    NAMED(STALL, 0x3c), NAMED(STALL_FRONTEND, 0x23), NAMED(STALL_BACKEND, 0x24),
    NAMED(L1D_CACHE, 0x04), NAMED(L1D_CACHE_REFILL, 0x03),
    NAMED(L1D_CACHE_RD, 0x40), NAMED(L1D_CACHE_LMISS_RD, 0x39),
    NAMED(L1I_CACHE, 0x14), NAMED(L1I_CACHE_REFILL, 0x01),
    NAMED(L2D_CACHE, 0x16), NAMED(L2D_CACHE_REFILL, 0x17),
    NAMED(LL_CACHE_RD, 0x36), NAMED(LL_CACHE_MISS, 0x33),
    NAMED(LL_CACHE_MISS_RD, 0x37), NAMED(L1D_TLB, 0x25),
    NAMED(L1D_TLB_REFILL, 0x05), NAMED(L1I_TLB_REFILL, 0x02),
    NAMED(L2D_TLB, 0x2f), NAMED(L2D_TLB_REFILL, 0x2d), NAMED(DTLB_WALK, 0x34),
    NAMED(ITLB_WALK, 0x35), NAMED(DSNP_HIT_RD, 0x8194),
    NAMED(DSNP_HITM_RD, 0x8224), NAMED(OP_SPEC, 0x3b), NAMED(OP_RETIRED, 0x3a),
    NAMED(STALL_SLOT, 0x3f), NAMED(STALL_SLOT_FRONTEND, 0x3e),
    NAMED(STALL_SLOT_BACKEND, 0x3d),
};
uint64_t counted[EVENTS];

void prepare_counters(uint64_t filter)
{
    pmu_reset();
    for (int i = 0; i < EVENTS; i++) {
        counter_start(i, events[i].number | filter, 0);
    }
}

void read_counters(void)
{
    write_sysreg(pmcr_el0, 0);
    for (int i = 0; i < EVENTS; i++) {
        counted[i] = counter_read(i);
    }
}

void count_call(const void *code, unsigned warm_ups, uint64_t x0, uint64_t x1,
                uint64_t x2, uint64_t x3)
{
    prepare_counters(EVERY_LEVEL);
    call_counting(x0, x1, x2, x3, code, warm_ups);
    read_counters();
}

bool counted_is(EventIndex event, uint64_t want)
{
    return check_eq(counted[event], want, "%s", events[event].name);
}

Shape cache_shape(int level, bool code)
{
    Shape shape;
    uint64_t ccsidr;

    write_sysreg(csselr_el1, (level - 1) << 1 | code);
    ccsidr = read_sysreg(ccsidr_el1);
    shape.sets = (ccsidr >> 13 & 0x7fff) + 1;
    shape.ways = (ccsidr >> 3 & 0x3ff) + 1;
    shape.size = shape.sets * shape.ways * (16 << (ccsidr & 7));
    return shape;
}

void evict(const void *start, uint64_t size)
{
    for (uint64_t offset = 0; offset < size; offset += LINE) {
        asm volatile("dc civac, %0; ic ivau, %0"
                     : : "r"((uint64_t)start + offset) : "memory");
    }
}

void evict_from(int level, uint64_t address)
{
    Shape shape = cache_shape(level, false);

    for (uint64_t way = 0; way < shape.ways; way++) {
        asm volatile("dc cisw, %0" : : "r"(way * BIT(32) / shape.ways |
            address % (shape.sets * LINE) | (level - 1) << 1) : "memory");
    }
}

void map_pages(const void *frame, bool global)
{
    const uint64_t table = 3, page = 3 | BITS(3, 8) | BIT(10);
    static uint64_t root[512] PAGE_ALIGNED, middle[512] PAGE_ALIGNED;
    static uint64_t pages[PAGES] PAGE_ALIGNED;

    root[0] = (uint64_t)middle | table;
    for (int i = 0; i < PAGES; i++) {
        middle[i / 512] = (uint64_t)&pages[i / 512 * 512] | table;
        pages[i] = (uint64_t)frame | page | (global ? 0 : BIT(11));
    }
    write_sysreg(ttbr1_el1, root);
    mmu_flush();
}

void unmap_pages(void)
{
    write_sysreg(ttbr1_el1, read_sysreg(ttbr0_el1));
    mmu_flush();
}
