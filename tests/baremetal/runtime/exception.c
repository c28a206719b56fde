/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Exception dispatch, and running code at another exception level. */
#include "internal.h"

typedef struct Run {
    struct Run *outer;
    int caller_el;
    bool catching, caught;
    uint64_t saved_sp, result;
} Run;

_Static_assert(sizeof(Frame) == FRAME_SIZE, "vectors.S builds the frame");

static Handler *handlers[4];
static Run *innermost;
static Frame caught_frame;

void set_handler(int el, Handler *handler)
{
    handlers[el] = handler;
}

/*
 * Ends the innermost run: climbs by HVC or SMC to the level that started it. If
 * the call traps to a level between, that level calls again.
 */
static _Noreturn void run_leave(uint64_t result)
{
    register uint64_t x0 asm("x0");
    int el = current_el(), caller_el = innermost->caller_el;

    if (el == caller_el) {
        innermost->result = result;
        run_resume(innermost->saved_sp);
    } else if (el > caller_el) {
        bail_out("a run from EL%d ended at EL%d", caller_el, el);
    } else if (caller_el == 3) {
        x0 = result;
        asm volatile("smc %1" : : "r"(x0), "i"(CALL_LEAVE) : "memory");
    } else {
        x0 = result;
        asm volatile("hvc %1" : : "r"(x0), "i"(CALL_LEAVE) : "memory");
    }
    __builtin_unreachable();
}

void run_abandon(const Frame *frame)
{
    if (!innermost || !innermost->catching) {
        bail_out("exception at EL%lu: vector %lx ESR %lx ELR %lx FAR %lx",
                 frame->el, frame->vector, frame->esr, frame->elr, frame->far);
    }
    caught_frame = *frame;
    innermost->catching = false;
    innermost->caught = true;
    run_leave(0);
}

void handle_exception(Frame *frame)
{
    unsigned ec = frame_ec(frame);

    if (frame_kind(frame) == SYNC && ec >= EC_SVC && ec <= EC_SMC &&
        (uint16_t)frame->esr == CALL_LEAVE) {
        run_leave(frame->x[0]);
    } else if (handlers[frame->el]) {
        handlers[frame->el](frame);
    } else {
        run_abandon(frame);
    }
}

static void start_run(Run *run, uint64_t spsr, const void *code,
                      const uint64_t *args)
{
    bool to_el0 = (spsr & 0xc) == 0;

    run->caller_el = current_el();
    run->outer = innermost;
    innermost = run;

    /* An earlier run may have left frames on the lower levels' stacks. */
    write_sysreg(sp_el0, stacks[0] + STACK_SIZE);
    if (run->caller_el > 1) {
        write_sysreg(sp_el1, stacks[1] + STACK_SIZE);
    }
    if (run->caller_el == 3) {
        if (have_el(2)) {
            write_sysreg(sp_el2, stacks[2] + STACK_SIZE);
        }
        write_sysreg(elr_el3, code);
        write_sysreg(spsr_el3, spsr);
    } else if (run->caller_el == 2) {
        write_sysreg(elr_el2, code);
        write_sysreg(spsr_el2, spsr);
    } else {
        write_sysreg(elr_el1, code);
        write_sysreg(spsr_el1, spsr);
    }
    run_enter(args, to_el0 ? (void *)run_leave_el0 : (void *)run_leave,
              &run->saved_sp);
    innermost = run->outer;
}

uint64_t run_at(int el, const void *code, uint64_t arg)
{
    Run run = { .catching = false };

    start_run(&run, spsr_for(el), code, (uint64_t[4]) { arg });
    return run.result;
}

const Frame *catch_with(uint64_t spsr, const void *code,
                        const uint64_t args[4])
{
    Run run = { .catching = true };

    start_run(&run, spsr, code, args);
    return run.caught ? &caught_frame : NULL;
}

const Frame *catch_at(int el, const void *code, uint64_t arg)
{
    return catch_with(spsr_for(el), code, (uint64_t[4]) { arg });
}
