/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Each kind of instruction makes an access for each line that it touches. */
#include "memory.h"
#include "mmio.h"

#define VECTOR_QUADWORDS 4

static void test_instructions(void)
{
    write_sysreg(S3_0_C1_C2_0, VECTOR_QUADWORDS - 1);      /* ZCR_EL1 */
    for (const Access *a = accesses; a->name; a++) {
        uint64_t x0 = ARENA + a->offset;

        check_context("%s", a->name);
        count_call(a->code, 1, x0, x0 + 2 * PAGE_SIZE, 0, 0);
        counted_is(L1D_CACHE, a->lines);
        counted_is(L1D_CACHE_RD, a->reads);
    }
}

static void map_on_demand(Frame *frame)
{
    uint64_t page = (frame->far - (uint64_t)WINDOW(0)) / PAGE_SIZE;

    mmu_map(WINDOW(page), (char *)ARENA + page * PAGE_SIZE, MAP_DATA);
}

static void set_pages(char *start, uint64_t size)
{
    asm volatile("setp [%0]!, %1!, xzr; setm [%0]!, %1!, xzr;"
                 "sete [%0]!, %1!, xzr; brk #0" : "+r"(start), "+r"(size));
}

static void on_fault(Frame *frame)
{
    if (frame_ec(frame) != EC_DABORT_LOWER) {
        run_abandon(frame);
    }
    map_on_demand(frame);
}

static void count_at_el0(uint64_t spsr, const void *code, uint64_t x0,
                         uint64_t x1)
{
    prepare_counters(ONLY_EL0);
    write_sysreg(pmcr_el0, PMCR_E);
    catch_with(spsr, code, (uint64_t[4]) { x0, x1 });
    read_counters();
}

static void test_faults(void)
{
    check_context("a set with a fault in each page");
    evict((void *)ARENA, 5 * PAGE_SIZE);
    set_handler(1, on_fault);
    count_at_el0(spsr_for(0), set_pages, (uint64_t)WINDOW(0), 5 * PAGE_SIZE);
    set_handler(1, NULL);
    counted_is(L1D_CACHE, 5 * PAGE_SIZE / LINE);
    counted_is(L1D_CACHE_REFILL, 5 * PAGE_SIZE / LINE);

    check_context("a load that faults");
    count_at_el0(spsr_for(0), sampled_load, (uint64_t)WINDOW(9), 0);
    counted_is(L1D_CACHE, 0);
    counted_is(STALL_BACKEND, 0);
}

void test_accesses(void)
{
    test_instructions();
    test_faults();

    check_context("AArch32");
    evict((void *)ARENA, PAGE_SIZE);
    count_at_el0(SPSR_AARCH32 | SPSR_I, aarch32_accesses, ARENA, 0);
    counted_is(L1D_CACHE, 4);
    counted_is(LL_CACHE_MISS_RD, 3);

    check_context("a device");
    count_call(one_load, 1, GICR_BASE + 8, 0, 0, 0);
    counted_is(L1D_CACHE, 0);
    counted_is(L1D_TLB, 1);
    counted_is(STALL_BACKEND, MEMORY_STALL);
}
