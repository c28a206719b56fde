/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writing the buffer: its limit, its faults and its interrupt. */
#include "spe.h"
#include "mmio.h"

#define POISON          0xa5

#define FULL            (PMBSR_S | 1)
#define STAGE1(status)  (PMBSR_S | PMBSR_EC(0x24) | (status))
#define STAGE2(status)  (PMBSR_S | PMBSR_EC(0x25) | (status))
#define TRANSLATION(level)  (0x04 + (level))
#define PERMISSION(level)   (0x0c + (level))
#define EXTERNAL_ABORT  (STAGE1(0x10) | PMBSR_EA)

static uint8_t *const second_page = buffer + PAGE_SIZE;

static void reset_and_poison(void)
{
    spe_reset();
    memset(buffer, POISON, BUFFER_SIZE);
}

static bool untouched_from(const uint8_t *byte)
{
    while (byte < buffer + BUFFER_SIZE && *byte == POISON) {
        byte++;
    }
    return byte == buffer + BUFFER_SIZE;
}

/* Takes four samples. They must raise no exception, whatever the buffer. */
static void sample_into(const void *start, const void *limit)
{
    spe_set_interval(200, 256);
    spe_set_buffer(start, limit);
    if (run_workload(0, sled, 1)) {
        bail_out("the workload took an exception");
    }
}

static void check_stopped(uint64_t status, const void *pointer,
                          const char *name)
{
    check_eq(read_sysreg(PMBSR_EL1), status, "%s: PMBSR_EL1", name);
    check(read_sysreg(PMBPTR_EL1) == (uint64_t)pointer &&
          gic_is_pending(INTID_SPE), "%s: pointer and interrupt", name);
}

static void check_refused(const void *page, uint64_t status, const char *name)
{
    sample_into(page, (char *)page + PAGE_SIZE);
    check_stopped(status, page, name);
}

static void test_full(void)
{
    uint8_t *end;
    unsigned count;

    check_context("full buffer");
    reset_and_poison();
    spe_set_buffer(buffer, second_page);
    check(!gic_is_pending(INTID_SPE), "no interrupt before");
    run_workload(0, sled, 100);
    end = (uint8_t *)read_sysreg(PMBPTR_EL1);
    count = spe_collect();
    check_stopped(FULL, end, "it stops");
    check(end > second_page - largest_record() &&
          end - (end - buffer) / count <= second_page - largest_record(),
          "at the first record that leaves too little room");
    check(untouched_from(end), "nothing is written beyond");
    check_eq(read_sysreg(PMSICR_EL1), 0, "the interval counter stops too");

    write_sysreg(PMBLIMITR_EL1, 0);
    check(gic_is_pending(INTID_SPE), "disabling does not lower the line");
    spe_set_buffer(end, buffer + BUFFER_SIZE);
    check(!gic_is_pending(INTID_SPE), "clearing S does");
    spe_set_interval(200, 256);
    run_workload(0, sled, 1);
    check_eq(spe_collect(), count + 4, "and sampling goes on");
    write_sysreg(PMBSR_EL1, PMBSR_S);
    check(gic_is_pending(INTID_SPE), "setting S raises it");
}

static unsigned drained;

static void drain(Frame *frame)
{
    drained += spe_collect();
    spe_set_buffer(buffer, second_page);
}

static void test_interrupt(void)
{
    const uint64_t rounds = 300, args[4] = { 0, rounds };

    check_context("interrupt");
    spe_reset();
    spe_set_buffer(buffer, second_page);
    gic_enable(INTID_SPE, AS_IRQ);
    set_handler(1, drain);
    catch_with(spsr_for(0) & ~SPSR_I, sled, args);
    set_handler(1, NULL);
    gic_disable(INTID_SPE);
    check(drained, "the handler runs");
    check_eq(drained + spe_collect(), (rounds * SLED_LENGTH + 3) / 257,
             "so soon that no sample is lost");
}

static void test_page_end(void)
{
    char *start = WINDOW(1) - 5;
    uint8_t joined[4 * largest_record()];

    check_context("record across a page end");
    reset_and_poison();
    mmu_map(WINDOW(0), second_page, MAP_DATA);
    mmu_map(WINDOW(1), buffer, MAP_DATA);
    sample_into(start, WINDOW(2));
    memcpy(joined, second_page + PAGE_SIZE - 5, 5);
    memcpy(joined + 5, buffer, sizeof(joined) - 5);
    check(decode(joined, read_sysreg(PMBPTR_EL1) - (uint64_t)start) == 4 &&
          records[0].pc == code_address(&sled[199], 0), "follows the mapping");
    check(untouched_from(second_page + PAGE_SIZE), "not the physical page");

    mmu_unmap(WINDOW(1));
    sample_into(start, WINDOW(2));
    check_stopped(STAGE1(TRANSLATION(3)) | PMBSR_DL, WINDOW(1), "half is lost");
}

static void test_stage1(void)
{
    check_context("stage 1");
    reset_and_poison();
    mmu_unmap(WINDOW(0));
    check_refused(WINDOW(0), STAGE1(TRANSLATION(3)), "no page");
    check_refused((void *)(4 * GIB), STAGE1(TRANSLATION(1)), "no table");
    check_refused((void *)BIT(50), STAGE1(TRANSLATION(0)), "out of range");
    check_refused(mmu_map(WINDOW(0), buffer, MAP_CODE), STAGE1(PERMISSION(3)),
                  "read-only");
    check(untouched_from(buffer), "and it stays as it was");

    sample_into(mmu_map(WINDOW(0), buffer, MAP_PRIVILEGED), WINDOW(1));
    check(!read_sysreg(PMBSR_EL1) && buffer[0] != POISON,
          "EL0's samples are written with the owner's rights");
}

static void test_bad_pointers(void)
{
    const uint64_t uart_interrupt_mask = UART_BASE + 0x38;
    uint32_t flash = mmio_read(0x4000000);

    check_context("bad pointer");
    reset_and_poison();
    sample_into((void *)uart_interrupt_mask, (char *)UART_BASE + PAGE_SIZE);
    check_stopped(EXTERNAL_ABORT, (void *)uart_interrupt_mask, "a device");
    check_eq(mmio_read(uart_interrupt_mask), 0, "which sees no write");
    check_refused((void *)0x4000000, EXTERNAL_ABORT, "flash");
    check_eq(mmio_read(0x4000000), flash, "which gets no command");
    check_refused((void *)(2 * GIB - PAGE_SIZE), EXTERNAL_ABORT, "no memory");

    /* The architecture allows several results here; our SPE writes nothing. */
    sample_into(second_page - 8, second_page);
    check_stopped(FULL, second_page - 8, "too near the limit");
    sample_into(second_page + 8, second_page);
    check_stopped(FULL, second_page + 8, "past the limit");
    sample_into(buffer, NULL);
    check_stopped(FULL, buffer, "a limit of 0");
    sample_into((void *)-8ul, (void *)-4096ul);
    check_stopped(FULL, (void *)-8ul, "the top of memory");
    check(untouched_from(buffer), "none of them writes");
}

static void test_stage2(void)
{
    check_context("stage 2");
    reset_and_poison();
    mmu_map(WINDOW(0), moved_by(buffer, 2 * GIB), MAP_DATA);
    mmu_set_stage2_alias(0);
    check_refused(WINDOW(0), STAGE2(TRANSLATION(1)), "no block");
    mmu_set_stage2_alias(GIB | S2_BLOCK | S2_READ);
    check_refused(WINDOW(0), STAGE2(PERMISSION(1)), "read-only");

    mmu_set_stage2_alias(GIB | S2_BLOCK | S2_READ | S2_WRITE);
    modify_sysreg(mdcr_el2, MDCR_E2PB(3), 0);
    check_refused(WINDOW(0), EXTERNAL_ABORT, "EL2's buffer has none");
    check_refused(moved_by(buffer, HIGH_ALIAS), STAGE1(TRANSLATION(0)),
                  "nor EL1's upper range");
    check(untouched_from(buffer), "nothing was written");

    modify_sysreg(mdcr_el2, 0, MDCR_E2PB(2));
    sample_into(WINDOW(0), WINDOW(1));
    check_eq(decode(buffer, read_sysreg(PMBPTR_EL1) % PAGE_SIZE), 4,
             "EL1's buffer goes through both stages");
}

/* In the GPT, GiB 2 has no access and GiB 3 an invalid descriptor. */
static void test_granule_protection(void)
{
    static uint64_t table[512] PAGE_ALIGNED = { 0xf1, 0xf1, 0x00, 0x01 };

    check_context("granule protection");
    reset_and_poison();
    write_sysreg(GPTBR_EL3, (uint64_t)table / PAGE_SIZE);
    write_sysreg(GPCCR_EL3, BIT(16) | BITS(2, 12));
    mmu_map(WINDOW(0), (void *)(3 * GIB), MAP_DATA);
    check_refused(WINDOW(0), STAGE1(0x28), "a GPF");
    mmu_map(WINDOW(0), (void *)(2 * GIB), MAP_DATA);
    check_refused(WINDOW(0), PMBSR_S | PMBSR_EC(0x1e), "a bad table");

    mmu_map(WINDOW(0), (void *)(3 * GIB), MAP_DATA);
    mmu_set_stage2_alias(3 * GIB | S2_BLOCK | S2_READ | S2_WRITE);
    check_refused(WINDOW(0), STAGE1(0x28), "a GPF after stage 2");
    write_sysreg(GPCCR_EL3, 0);
}

void test_buffer(void)
{
    gic_init();
    gic_enable(INTID_SPE, AS_IRQ);
    test_full();
    test_interrupt();
    test_page_end();
    test_stage1();
    test_bad_pointers();
    if (have_el(2)) {
        test_stage2();
    }
    if (has_arg("realm")) {
        test_granule_protection();
    }
}
