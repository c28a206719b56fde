/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Code first becomes hot, and then something that its long blocks rely on
 * changes: the code, a mapping, a breakpoint or a watchpoint.
 */
#include "hot.h"

#define BRK             0xd4200000
#define B(words)        (0x14000000 | ((words) & 0x3ffffff))
#define WORDS           (PAGE_SIZE / 4)

#define EC_BREAK        0x31
#define EC_WATCH        0x35
#define MDSCR_KDE_MDE   (BIT(13) | BIT(15))
#define BREAK_AT_EL1    (1 | BITS(1, 1) | BITS(0xf, 5))
#define WATCH_AT_EL1    (1 | BITS(1, 1) | BITS(3, 3) | BITS(0xff, 5))

/* EL1, with debug exceptions unmasked */
#define SPSR            (spsr_for(1) & ~SPSR_D)

static const Frame *run(const void *code, const void *x0, const void *x1)
{
    return catch_with(SPSR, code, (uint64_t[4]) { (uint64_t)x0, (uint64_t)x1 });
}

static const Frame *run_hot(const void *code, const void *x0, const void *x1)
{
    return heat_up(SPSR, code, (uint64_t[4]) { (uint64_t)x0, (uint64_t)x1 });
}

typedef enum { BY_PAGE, BY_RANGE, WHOLE_TLB, FLUSHES } Flush;

static const char *const flush_names[] = { "a page", "a range", "all" };
static Flush flush;

/* Point WINDOW(@page) at @frame, with the TLBI that "flush" names. */
static void remap(unsigned page, const void *frame)
{
    uint64_t *root = next_table(read_sysreg(ttbr0_el1));
    uint64_t *descriptor = next_table(next_table(root[2])[0]) + page;
    uint64_t number = (uint64_t)WINDOW(page) / PAGE_SIZE;

    *descriptor = (*descriptor & ~DESC_ADDRESS) | (uint64_t)frame;
    asm volatile("dsb sy" : : : "memory");
    if (flush == BY_PAGE) {
        asm volatile("tlbi vaae1, %0" : : "r"(number));
    } else if (flush == BY_RANGE) {
        asm volatile("tlbi rvaae1, %0" : : "r"(BIT(46) | number));
    } else {
        asm volatile("tlbi vmalle1");
    }
    asm volatile("dsb sy; isb" : : : "memory");
}

static void code_around_the_entry(void)
{
    static uint32_t frame[WORDS] PAGE_ALIGNED = {
        [0] = MOV_X0(1), BRK, [100] = B(100), [200] = MOV_X0(0), B(-201),
    };
    uint32_t *code = mmu_map(WINDOW(0), frame, MAP_PRIVILEGED);

    check_context("a write");
    check_eq(run_hot(code + 100, 0, 0)->x[0], 1, "the old code runs first");
    rewrite(code, MOV_X0(2));
    check_eq(run_hot(code + 100, 0, 0)->x[0], 2, "below the entry");
    rewrite(code + 201, BRK);
    check_eq(run(code + 100, 0, 0)->x[0], 0, "above the entry and the end");
}

/* The address after the last instruction is 0. */
static void code_at_the_top(void)
{
    static uint64_t middle[512] PAGE_ALIGNED, last[512] PAGE_ALIGNED;
    static uint32_t frame[WORDS] PAGE_ALIGNED = {
        [WORDS - 2] = MOV_X0(1), BRK,
    };
    uint32_t *top = (uint32_t *)-4ul;

    last[511] = (uint64_t)frame | DESC_PAGE;
    middle[511] = (uint64_t)last | DESC_TABLE;
    next_table(read_sysreg(ttbr1_el1))[511] = (uint64_t)middle | DESC_TABLE;
    mmu_flush();
    check_context("the last word of the address space");
    run_hot(top - 1, 0, 0);
    rewrite(top, BRK | 7 << 5);
    check_eq(run(top - 1, 0, 0)->esr & 0xffff, 7, "can be rewritten");
    check_eq(run_hot(top, 0, 0)->elr, (uint64_t)top, "can start a block");
}

static void guarded_and_not(void)
{
    const char *plain = mmu_map(WINDOW(0), page_1, MAP_CODE);
    const char *guarded = mmu_map(WINDOW(2), page_1, MAP_CODE | MAP_GUARDED);

    for (int round = 1; round <= 2; round++) {
        check_context("one page mapped twice, round %d", round);
        check_eq(frame_ec(run_hot(jump_to_x0, plain + NO_LANDING_PAD, 0)),
                 EC_BRK, "the unguarded mapping needs no landing pad");
        check_eq(frame_ec(run_hot(jump_to_x0, guarded + NO_LANDING_PAD, 0)),
                 EC_BTI, "the guarded mapping does");
        check_eq(frame_ec(run_hot(plain + BR_TO_BTI_C, 0, 0)), EC_BRK,
                 "a BR in the unguarded mapping may land on BTI c");
        check_eq(frame_ec(run_hot(guarded + BR_TO_BTI_C, 0, 0)), EC_BTI,
                 "a BR in the guarded mapping may not");
    }
    check_context("a linked page");
    mmu_map(WINDOW(1), page_2, MAP_CODE);
    check_eq(frame_ec(run_hot(plain + JUMPS_TO_NEXT_BR, 0, 0)), EC_BRK,
             "is unguarded at first");
    mmu_map(WINDOW(1), page_2, MAP_CODE | MAP_GUARDED);
    check_eq(frame_ec(run_hot(plain + JUMPS_TO_NEXT_BR, 0, 0)), EC_BTI,
             "and then guarded");
}

static void linked_page(void)
{
    const char *caller = mmu_map(WINDOW(0), page_1, MAP_CODE);
    const char *alias = mmu_map(WINDOW(2), page_1, MAP_CODE);

    check_context("a linked page, flushing %s", flush_names[flush]);
    mmu_map(WINDOW(1), page_1, MAP_CODE);
    mmu_map(WINDOW(3), page_2, MAP_CODE);
    /* A link is made only to a page that has run already. */
    run(WINDOW(1) + LINK_TARGET, 0, 0);
    check_eq(run_hot(caller, 0, 0)->x[0], 1, "runs");
    check_eq(run_hot(alias, 0, 0)->x[0], 2, "differs for the caller's alias");
    run_hot(caller, 0, 0);
    remap(1, page_2);
    check_eq(run(caller, 0, 0)->x[0], 2, "is remapped");
    check_eq(run_hot(caller, 0, 0)->x[0], 2, "and stays so");
}

static void do_nothing(void)
{
}

static void remap_caller(void)
{
    remap(0, page_2);
}

static void callers_page(void)
{
    const char *page = mmu_map(WINDOW(0), page_1, MAP_CODE);

    check_context("a return, flushing %s", flush_names[flush]);
    check_eq(run_hot(page + CALLS_X0, call_x1, do_nothing)->x[0], 1,
             "reaches the caller");
    check_eq(run(page + CALLS_X0, call_x1, remap_caller)->x[0], 2,
             "reaches the page that has replaced the caller's");
}

static void break_at(const void *address)
{
    write_sysreg(dbgbvr0_el1, address);
    write_sysreg(dbgbcr0_el1, address ? BREAK_AT_EL1 : 0);
}

static void break_after_call(void)
{
    break_at(WINDOW(0) + AFTER_CALL);
}

static void check_stop(const Frame *end, unsigned ec, const void *address,
                       const char *name)
{
    check_eq(frame_ec(end) == ec ? end->elr : 0, (uint64_t)address, "%s", name);
}

static void breakpoints(void)
{
    const char *page = mmu_map(WINDOW(0), page_1, MAP_CODE);
    const char *next = mmu_map(WINDOW(1), page_1, MAP_CODE);

    check_context("a breakpoint");
    run_hot(page + CALLS_X0, call_x1, do_nothing);
    check_stop(run(page + CALLS_X0, call_x1, break_after_call), EC_BREAK,
               page + AFTER_CALL, "on a return address, set during the call");
    break_at(NULL);
    run_hot(page + JUMPS_TO_NEXT_PAGE, 0, 0);
    break_at(next + LINK_TARGET);
    check_stop(run(page + JUMPS_TO_NEXT_PAGE, 0, 0), EC_BREAK,
               next + LINK_TARGET, "in a linked page");
    break_at(NULL);
    run_hot(four_loads, page, 0);
    break_at(four_loads + 2);
    check_stop(run(four_loads, page, 0), EC_BREAK, four_loads + 2,
               "within a long block");
    break_at(NULL);
}

/* four_stores, from 10, must have stopped at its third store. */
static void check_two_stores(const Frame *end, unsigned ec, const uint64_t *at)
{
    check_stop(end, ec, four_stores + 5, "stops the third store");
    check_eq(end->x[1], 13, "with the registers up to date");
    check(at[0] == 11 && at[1] == 12, "and the first two stores done");
}

static void shared_look_ups(void)
{
    static uint64_t frames[3][512] PAGE_ALIGNED;
    uint64_t *data = mmu_map(WINDOW(0), frames[0], MAP_DATA);
    uint64_t *edge = data + 510;
    const void *ten = (void *)10;

    check_context("a watchpoint");
    run_hot(four_stores, data, 0);
    write_sysreg(dbgwvr0_el1, data + 2);
    write_sysreg(dbgwcr0_el1, WATCH_AT_EL1);
    check_two_stores(run(four_stores, data, ten), EC_WATCH, data);
    write_sysreg(dbgwcr0_el1, 0);

    check_context("an unmapped page");
    mmu_unmap(WINDOW(1));
    run_hot(four_stores, data, 0);
    check_two_stores(run(four_stores, edge, ten), EC_DABORT, edge);

    check_context("a next page that is elsewhere");
    mmu_map(WINDOW(1), frames[2], MAP_DATA);
    for (int before = 1; before <= 3; before++) {
        run_hot(four_stores, data + 512 - before, 0);
        check_eq(frames[2][3 - before], 4, "gets store 4 of 4, %d", before);
        check_eq(run_hot(four_loads, data + 512 - before, 0)->x[4], 4,
                 "and gives load 4 of 4, %d", before);
    }

    check_context("a read-only page");
    mmu_map(WINDOW(0), frames[0], MAP_CODE);
    run_hot(four_loads, data, 0);
    check_stop(run(four_stores, data, 0), EC_DABORT, four_stores + 1,
               "stops the first store");
}

int main(void)
{
    count_cycles();
    write_sysreg(oslar_el1, 0);
    write_sysreg(mdscr_el1, MDSCR_KDE_MDE);
    code_around_the_entry();
    for (flush = 0; flush < FLUSHES; flush++) {
        linked_page();
        callers_page();
    }
    breakpoints();
    guarded_and_not();
    shared_look_ups();
    code_at_the_top();
    return 0;
}
