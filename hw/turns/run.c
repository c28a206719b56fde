/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * gdb must not change what the guest does. So a step is a run of one tick, with
 * interrupts, timers and the guest's own breakpoints as ever. And the CPUs that
 * gdb has not resumed still take their turns, though they report nothing.
 */
#include "qemu/osdep.h"
#include "accel/tcg/cpu-loop.h"
#include "accel/tcg/tcg-accel-ops.h"
#include "exec/cpu-common.h"
#include "exec/cputlb.h"
#include "exec/icount.h"
#include "hw/core/cpu.h"
#include "qemu/main-loop.h"
#include "clock.h"
#include "run.h"
#include "turns.h"

/* Moves a flag of gdb's points to where QEMU takes no notice of it. */
#define HIDDEN_SHIFT 16

static void set_ticks_left(CPUState *cpu, int64_t ticks)
{
    cpu->neg.icount_decr.u16.low = MIN(ticks, UINT16_MAX);
    cpu->icount_extra = ticks - cpu->neg.icount_decr.u16.low;
}

static int64_t ticks_left(const CPUState *cpu)
{
    return cpu->neg.icount_decr.u16.low + cpu->icount_extra;
}

bool turns_tick_must_wait(CPUState *cpu)
{
    return !ticks_left(cpu) || cpu_loop_exit_requested(cpu);
}

void turns_count_exception(CPUState *cpu, unsigned unretired)
{
    set_ticks_left(cpu, MAX(ticks_left(cpu) + unretired - 1, 0));
}

/* Returns whether @cpu has met one of gdb's breakpoints or watchpoints. */
static bool execute(CPUState *cpu, int64_t ticks)
{
    unsigned stepping = cpu->singlestep_flags;
    int cause;

    cpu->singlestep_flags = 0;
    cpu->icount_budget = ticks;
    set_ticks_left(cpu, ticks);
    bql_unlock();
    cause = tcg_cpu_exec(cpu);
    bql_lock();
    icount_update(cpu);
    cpu->icount_budget = 0;
    set_ticks_left(cpu, 0);
    cpu->singlestep_flags = stepping;

    if (cause == EXCP_YIELD) {
        turns_give_way();
    }
    return cause == EXCP_DEBUG;
}

static int toggled(int flags, int which)
{
    int moving = flags & which, hidden = flags & which << HIDDEN_SHIFT;

    return (flags ^ moving ^ hidden) | moving << HIDDEN_SHIFT |
           hidden >> HIDDEN_SHIFT;
}

/* Hides gdb's points from @cpu, or shows them again. */
static void toggle_points(CPUState *cpu)
{
    CPUBreakpoint *breakpoint;
    CPUWatchpoint *watchpoint;

    QTAILQ_FOREACH(breakpoint, &cpu->breakpoints, entry) {
        breakpoint->flags = toggled(breakpoint->flags, BP_GDB);
    }
    QTAILQ_FOREACH(watchpoint, &cpu->watchpoints, entry) {
        if (watchpoint->flags & BP_GDB) {
            watchpoint->flags = toggled(watchpoint->flags, BP_MEM_ACCESS);
            /* An entry notes whether its page is watched. */
            tlb_flush(cpu);
        }
    }
}

static void stop_for_gdb(CPUState *cpu)
{
    CPUState *other;

    cpu_handle_guest_debug(cpu);
    CPU_FOREACH(other) {
        other->stopped = true;
    }
}

void turns_run(CPUState *cpu, int64_t ticks)
{
    /* The tick at which a CPU that gdb has not resumed met a point */
    static int64_t ignored_at = -1;
    int64_t began = turns_ticks();
    bool steps = cpu_single_stepping(cpu) && !cpu->stopped;

    if (began == ignored_at && cpu->stopped) {
        toggle_points(cpu);
        execute(cpu, MIN(ticks, 1));
        toggle_points(cpu);
    } else if (!execute(cpu, steps ? MIN(ticks, 1) : ticks)) {
        if (steps && turns_ticks() != began) {
            stop_for_gdb(cpu);
        }
    } else if (cpu->stopped) {
        cpu->watchpoint_hit = NULL;
        ignored_at = turns_ticks();
    } else {
        stop_for_gdb(cpu);
    }
}
