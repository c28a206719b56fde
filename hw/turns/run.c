/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs one CPU for a number of ticks, with or without gdb's breakpoints. */
#include "qemu/osdep.h"
#include "accel/tcg/cpu-loop.h"
#include "accel/tcg/tcg-accel-ops.h"
#include "exec/cpu-common.h"
#include "exec/cputlb.h"
#include "exec/icount.h"
#include "hw/core/cpu.h"
#include "qemu/main-loop.h"
#include "run.h"
#include "turns.h"

/* A breakpoint's or watchpoint's flag is hidden from QEMU by this shift. */
#define HIDDEN_SHIFT 16

const TurnsCounter *turns_counter;

int64_t icount_or_turn_left(CPUState *cpu)
{
    return turns_enabled ? turns_counter->ticks_left(cpu) :
                           cpu->neg.icount_decr.u16.low + cpu->icount_extra;
}

bool turns_tick_must_wait(CPUState *cpu)
{
    return !turns_counter->ticks_left(cpu) || cpu_loop_exit_requested(cpu);
}

bool turns_run(CPUState *cpu, int64_t ticks)
{
    /* QEMU's single step would pass over the guest's own breakpoints. */
    unsigned stepping = cpu->singlestep_flags;
    bool met_early;
    int cause;

    cpu->singlestep_flags = 0;
    cpu->icount_budget = ticks;
    turns_counter->set_ticks_left(cpu, ticks);
    bql_unlock();
    cause = tcg_cpu_exec(cpu);
    bql_lock();
    met_early = cause == EXCP_DEBUG && !cpu->watchpoint_hit &&
                turns_tick_must_wait(cpu);
    icount_update(cpu);
    cpu->singlestep_flags = stepping;

    if (cause == EXCP_YIELD) {
        turns_give_way();
    }
    /* An interrupt or another CPU comes first, and the breakpoint after. */
    return met_early ? turns_run(cpu, 0) : cause == EXCP_DEBUG;
}

static int toggled(int flags, int which)
{
    int shown = flags & which, hidden = flags & which << HIDDEN_SHIFT;

    return (flags ^ shown ^ hidden) | shown << HIDDEN_SHIFT |
           hidden >> HIDDEN_SHIFT;
}

static void toggle_points(CPUState *cpu, bool watchpoints)
{
    CPUBreakpoint *breakpoint;
    CPUWatchpoint *watchpoint;

    QTAILQ_FOREACH(breakpoint, &cpu->breakpoints, entry) {
        breakpoint->flags = toggled(breakpoint->flags, BP_GDB);
    }
    QTAILQ_FOREACH(watchpoint, &cpu->watchpoints, entry) {
        if (watchpoints && (watchpoint->flags & BP_GDB)) {
            watchpoint->flags = toggled(watchpoint->flags, BP_MEM_ACCESS);
            /* A TLB entry caches whether its page is watched. */
            tlb_flush_page(cpu, watchpoint->vaddr);
            tlb_flush_page(cpu, watchpoint->vaddr + watchpoint->len - 1);
        }
    }
}

bool turns_run_past(CPUState *cpu, int64_t ticks, bool watchpoints)
{
    bool met;

    cpu->watchpoint_hit = NULL;
    toggle_points(cpu, watchpoints);
    met = turns_run(cpu, ticks);
    toggle_points(cpu, watchpoints);
    return met;
}
