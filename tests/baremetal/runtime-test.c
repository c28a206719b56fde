/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tests the runtime, on which every other bare-metal program depends. */
#include "runtime.h"

static uint64_t page[PAGE_SIZE / 8] PAGE_ALIGNED = { 42 };

static uint64_t load(const uint64_t *address)
{
    return *address;
}

static uint64_t call_with_x0(uint64_t value)
{
    register uint64_t x0 asm("x0") = value;

    asm volatile("brk 0" : "+r"(x0));
    return x0;
}

static void increment_x0(Frame *frame)
{
    frame->x[0]++;
    frame->elr += 4;
}

static void test_level(int el)
{
    int handler_el = el ? el : 1;
    const Frame *frame;

    check_context("EL%d", el);
    if (el) {
        check_eq(run_at(el, current_el, 0), el, "run_at() gets there");
    }
    mmu_map(WINDOW(3), page, MAP_DATA);
    check_eq(run_at(el, load, (uint64_t)WINDOW(3)), 42, "a mapped page reads");
    mmu_unmap(WINDOW(3));
    frame = catch_at(el, load, (uint64_t)WINDOW(3));
    check(frame && frame->far == (uint64_t)WINDOW(3), "an unmapped one faults");
    set_handler(handler_el, increment_x0);
    check_eq(run_at(el, call_with_x0, 7), 8, "a handler changes registers");
    set_handler(handler_el, NULL);
}

static void test_interrupt(InterruptKind kind, ExceptionKind want)
{
    const Frame *frame;

    gic_enable(1, kind);
    gic_set_pending(1, true);
    frame = catch_with(0, load, (uint64_t[4]) { (uint64_t)page });
    check(frame && frame_kind(frame) == want, "interrupt kind %d", kind);
    gic_set_pending(1, false);
}

int main(void)
{
    for (int el = 0; el <= top_el; el++) {
        if (have_el(el)) {
            test_level(el);
        }
    }
    check_context("%s", "");
    check_eq(arg_value("number", 0), 0x1f, "arguments arrive");
    gic_init();
    test_interrupt(AS_IRQ, IRQ);
    test_interrupt(AS_FIQ, FIQ);
    return 0;
}
