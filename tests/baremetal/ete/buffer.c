/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The trace buffer: its modes, trigger, faults and interrupt (D6.5) */
#include "ete.h"

#define CALLS 3000
#define BSC_FILLED 1
#define BSC_TRIGGERED 2
#define STOPPED (TRBSR_S | TRBSR_IRQ)
#define STAGE1(status) (STOPPED | TRBSR_EC(0x24) | (status))
#define STAGE2(status) (STOPPED | TRBSR_EC(0x25) | (status))
#define FSC_TRANSLATION(level) (4 + (level))
#define FSC_PERMISSION(level) (12 + (level))
#define UNTOUCHED 0xee

/* The trace of CALLS calls, from a buffer with room for all of it */
static uint8_t whole[4 * PAGE_SIZE];
static size_t whole_size;

static void check_status(uint64_t status)
{
    check_eq(read_sysreg(TRBSR_EL1), status, "TRBSR_EL1");
    check_eq(gic_is_pending(INTID_TRBE), !!(status & TRBSR_IRQ), "the line");
}

static void test_roomy(void)
{
    Summary summary;

    check_context("a roomy buffer");
    tracer_reset();
    whole_size = trace_calls(CALLS);
    summary = summarise(buffer, whole_size);
    check_eq(summary.callee_targets, CALLS, "has every call");
    check(whole_size - CALLS * BYTES_OF_CALL < 80, "in %u bytes each",
          BYTES_OF_CALL);
    check_status(0);
    memcpy(whole, buffer, sizeof(whole));
}

static void test_mode(unsigned mode, size_t offset, uint64_t status)
{
    size_t end = offset + whole_size, pointer;

    check_context("FM %u from offset %lu", mode, offset);
    tracer_reset();
    count_event(TRB_WRAP);
    tracer_set_buffer(buffer, PAGE_SIZE, TRBLIMITR_FM(mode));
    modify_sysreg(TRBLIMITR_EL1, TRBLIMITR_E, 0);
    write_sysreg(TRBPTR_EL1, buffer + offset);
    modify_sysreg(TRBLIMITR_EL1, 0, TRBLIMITR_E);
    pointer = trace_calls(CALLS);
    check_status(status);
    if (mode == TRB_STOP) {
        check_eq(pointer, 0, "the pointer is at the base");
        check(bytes_are_equal(buffer + offset, whole, PAGE_SIZE - offset) &&
              (!offset || buffer[0] == UNTOUCHED), "it has the first bytes");
    } else {
        check_eq(pointer, end % PAGE_SIZE, "the pointer has gone round");
        check(bytes_are_equal(buffer, whole + whole_size - pointer, pointer) &&
              bytes_are_equal(buffer + pointer, whole + whole_size - PAGE_SIZE,
                              PAGE_SIZE - pointer), "it has the last bytes");
    }
    check_eq(buffer[PAGE_SIZE], UNTOUCHED, "nothing passes the limit");
    check_eq(read_sysreg(pmevcntr0_el0),
             mode == TRB_STOP ? 1 : end / PAGE_SIZE, "TRB_WRAP");
    write_sysreg(TRBLIMITR_EL1, 0);
    write_sysreg(TRBSR_EL1, status & ~TRBSR_IRQ);
    check(!gic_is_pending(INTID_TRBE), "clearing IRQ lowers the line");
}

static void test_interrupt(void)
{
    const uint64_t args[4] = { CALLS }, filling = PAGE_SIZE / BYTES_OF_CALL;
    const Frame *frame;
    size_t size;

    check_context("a buffer that fills");
    tracer_reset();
    tracer_set_buffer(buffer, PAGE_SIZE, 0);
    gic_enable(INTID_TRBE, AS_IRQ);
    tracer_start();
    frame = catch_with(0, calls, args);
    gic_disable(INTID_TRBE);
    check(frame && frame_kind(frame) == IRQ &&
          CALLS - frame->x[0] - (filling - 16) < 32, "interrupts promptly");

    /* The trace unit stays enabled, as under Linux's handler. */
    asm volatile("tsb csync; dsb sy" : : : "memory");
    tracer_set_buffer(buffer, sizeof(buffer), 0);
    run_at(0, calls, 10);
    size = tracer_stop();
    check_eq(summarise(buffer, size).callee_targets, 10,
             "and goes on with a synchronisation");
}

/* Event 0 comes when counter 0 has counted @calls_before calls. */
static size_t run_with_trigger(unsigned mode, unsigned calls_before,
                               unsigned bytes_after)
{
    tracer_reset();
    count_event(TRB_TRIG);
    select_callee();
    write_sysreg(trccntvr0, calls_before);
    write_sysreg(trccntctlr0, 2);
    write_sysreg(trcrsctlr3, TRCRSCTLR_GROUP(GROUP_COUNTERS) | 1);
    write_sysreg(TRCEVENTCTL0R, 3);
    write_sysreg(TRBLIMITR_EL1, 0);
    write_sysreg(TRBTRG_EL1, bytes_after);
    tracer_set_buffer(buffer, sizeof(buffer), TRBLIMITR_TM(mode));
    return trace_calls(CALLS);
}

static void test_trigger(unsigned mode, unsigned bytes_after, uint64_t status)
{
    const unsigned before = 700;
    size_t size;
    unsigned traced;

    check_context("TM %u with %u bytes to follow", mode, bytes_after);
    size = run_with_trigger(mode, before, bytes_after);
    traced = summarise(buffer, size).callee_targets;
    check_status(status);
    if (mode == TRB_STOP) {
        check(traced - before - bytes_after / BYTES_OF_CALL <= 1,
              "the trace ends after call %u", traced);
    } else {
        check_eq(traced, CALLS, "the trace goes on");
    }
    check_eq(read_sysreg(TRBTRG_EL1), 0, "the count has run out");
    check_eq(read_sysreg(pmevcntr0_el0), 1, "TRB_TRIG");
}

static void test_triggers(void)
{
    const unsigned many = 100000;
    size_t at_trigger = run_with_trigger(TRB_STOP, 700, 0), size;

    for (unsigned bytes = 0; bytes <= 5000; bytes += 5000) {
        test_trigger(TRB_STOP, bytes, STOPPED | TRBSR_TRG | BSC_TRIGGERED);
        test_trigger(TRB_INTERRUPT, bytes, TRBSR_IRQ | TRBSR_TRG);
        test_trigger(TRB_CARRY_ON, bytes, TRBSR_TRG);
    }
    check_context("a trigger whose count does not run out");
    size = run_with_trigger(TRB_STOP, 700, many);
    check_status(TRBSR_TRG);
    check(many - read_sysreg(TRBTRG_EL1) - (size - at_trigger) <= 1,
          "has counted the bytes since");
}

/* Expects @status once @good bytes are in the buffer at @address. */
static void check_fault(const char *name, const void *address, uint64_t mode,
                        size_t good, uint64_t status)
{
    check_context("%s", name);
    tracer_set_buffer(address, 4 * PAGE_SIZE, mode);
    check_eq(trace_calls(CALLS), good, "the pointer");
    check_status(status);
    check(bytes_are_equal(buffer, whole, good) && buffer[good] == UNTOUCHED,
          "the bytes");
}

static void test_stage1(void)
{
    tracer_reset();
    mmu_map(WINDOW(0), buffer, MAP_DATA);
    mmu_unmap(WINDOW(1));
    check_fault("an unmapped page", WINDOW(0), 0, PAGE_SIZE,
                STAGE1(FSC_TRANSLATION(3)));
    tracer_reset();
    mmu_map(WINDOW(1), buffer + PAGE_SIZE, MAP_CODE);
    check_fault("a read-only page", WINDOW(0), 0, PAGE_SIZE,
                STAGE1(FSC_PERMISSION(3)));
    tracer_reset();
    check_fault("a physical address", buffer, TRBLIMITR_NVM, whole_size, 0);
    tracer_reset();
    check_fault("one that is too large", (void *)BIT(53), TRBLIMITR_NVM, 0,
                STAGE1(0));

    check_context("one with no RAM");
    tracer_reset();
    tracer_set_buffer(WINDOW(0), 4 * PAGE_SIZE, TRBLIMITR_NVM);
    check_eq(trace_calls(CALLS), whole_size, "takes the trace");
    check_status(0);
    check_eq(buffer[0], UNTOUCHED, "and is not translated");
}

static void test_stage2(bool is_physical)
{
    const uint8_t *alias = (uint8_t *)((uint64_t)buffer + 2 * GIB);
    const void *address = is_physical ? (const void *)alias : WINDOW(0);
    uint64_t mode = is_physical ? TRBLIMITR_NVM : 0;

    for (int page = 0; page < 4; page++) {
        mmu_map(WINDOW(page), alias + page * PAGE_SIZE, MAP_DATA);
    }
    tracer_reset();
    mmu_set_stage2_alias(GIB | S2_BLOCK | S2_READ | S2_WRITE);
    check_fault(is_physical ? "an IPA" : "both stages", address, mode,
                whole_size, 0);
    tracer_reset();
    mmu_set_stage2_alias(GIB | S2_BLOCK | S2_READ);
    check_fault("read-only at stage 2", address, mode, 0,
                STAGE2(FSC_PERMISSION(1)));
    tracer_reset();
    mmu_set_stage2_alias(0);
    check_fault("unmapped at stage 2", address, mode, 0,
                STAGE2(FSC_TRANSLATION(1)));
}

static void test_out_of_range(size_t offset)
{
    check_context("a pointer at %lu, outside the buffer", offset);
    tracer_reset();
    write_sysreg(TRBLIMITR_EL1, 0);
    write_sysreg(TRBBASER_EL1, buffer + PAGE_SIZE);
    write_sysreg(TRBPTR_EL1, buffer + offset);
    write_sysreg(TRBLIMITR_EL1,
                 (uint64_t)(buffer + 2 * PAGE_SIZE) | TRBLIMITR_E);
    trace_calls(CALLS);
    check_status(STOPPED);
    check_eq(buffer[offset], UNTOUCHED, "writes nothing");
}

void test_buffer(void)
{
    test_roomy();
    for (size_t offset = 0; offset < PAGE_SIZE; offset += 1365) {
        test_mode(TRB_STOP, offset, STOPPED | TRBSR_WRAP | BSC_FILLED);
        test_mode(TRB_INTERRUPT, offset, TRBSR_IRQ | TRBSR_WRAP);
        test_mode(TRB_CARRY_ON, offset, TRBSR_WRAP);
    }
    test_interrupt();
    test_triggers();
    test_stage1();
    if (have_el(2)) {
        test_stage2(false);
        test_stage2(true);
    }
    test_out_of_range(PAGE_SIZE - 1);
    test_out_of_range(2 * PAGE_SIZE);
}
