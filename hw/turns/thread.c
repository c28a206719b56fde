/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The loop of the one thread that runs all CPUs, timers and deliveries.
 *
 * The host may make the thread go round its loop at any tick, for the monitor,
 * gdb or a migration. So a round in which nothing is due must change nothing.
 */
#include "qemu/osdep.h"
#include "accel/tcg/tcg-accel-ops.h"
#include "accel/tcg/tcg-accel-ops-icount.h"
#include "exec/cpu-common.h"
#include "exec/translation-block.h"
#include "hw/core/cpu.h"
#include "qemu/error-report.h"
#include "qemu/main-loop.h"
#include "qemu/rcu.h"
#include "qemu/timer.h"
#include "system/cpus.h"
#include "system/runstate.h"
#include "tcg/startup.h"
#include "clock.h"
#include "debug.h"
#include "input.h"
#include "journal.h"
#include "order.h"
#include "seed.h"
#include "thread.h"
#include "turns.h"

static QemuCond *wake;
static CPUState *running;

/*
 * Serves other threads' requests to stop a CPU or run work on it, and returns
 * whether there were any. Stopping one CPU stops them all.
 */
static bool serve_requests(void)
{
    bool served = false, stop = false;
    CPUState *cpu;

    CPU_FOREACH(cpu) {
        stop |= cpu->stop && !cpu->stopped;
    }
    CPU_FOREACH(cpu) {
        cpu->stop |= stop;
        if (cpu->stop || !cpu_work_list_empty(cpu)) {
            current_cpu = cpu;
            qemu_process_cpu_events_common(cpu);
            served = true;
        }
    }
    return served;
}

static bool machine_may_run(void)
{
    CPUState *cpu;

    /* The main loop is about to stop the machine, but may be slow. */
    if (qemu_shutdown_requested_get()) {
        return false;
    }
    CPU_FOREACH(cpu) {
        if (!cpu_is_stopped(cpu)) {
            return true;
        }
    }
    return false;
}

/* Returns whether a timer was due. */
static bool run_timers(void)
{
    if (turns_ns_to_timer()) {
        return false;
    }
    /* A timer of another thread's event loop must run there: wake the loop. */
    if (!qemu_clock_run_timers(QEMU_CLOCK_VIRTUAL)) {
        qemu_clock_notify(QEMU_CLOCK_VIRTUAL);
        return false;
    }
    return true;
}

/* A replay does not wait in real time, and wakes where its recording did. */
static void idle(void)
{
    int64_t to_entry;

    if (!journal_is_replaying()) {
        turns_clock_idle(wake);
        return;
    }
    to_entry = journal_next()->ns - turns_now();
    if (to_entry <= 0) {
        journal_diverge("the guest is idle where it was busy");
    }
    turns_clock_skip(CLAMP(to_entry, 0, turns_ns_to_timer()));
}

static void take_turn(void)
{
    int64_t ticks;
    CPUState *cpu;

    if (journal_has_diverged()) {
        return;
    }
    cpu = turns_whose(&ticks);
    if (!cpu) {
        idle();
        return;
    }
    ticks = MIN(ticks, turns_ticks_to_timer());
    if (journal_is_replaying()) {
        if (journal_next()->ticks == turns_ticks()) {
            journal_diverge("the guest is busy where it was idle");
            return;
        }
        ticks = MIN(ticks, journal_next()->ticks - turns_ticks());
    }
    current_cpu = cpu;
    qatomic_set(&cpu->exit_request, false);
    qatomic_set_mb(&running, cpu);
    turns_debug_run(cpu, ticks);
    qatomic_set(&running, NULL);
}

static void *run_machine(void *opaque)
{
    CPUState *cpu = opaque;

    rcu_register_thread();
    tcg_register_thread();
    turns_seed_this_thread();
    bql_lock();
    qemu_thread_get_self(cpu->thread);
    cpu->thread_id = qemu_get_thread_id();
    current_cpu = cpu;
    cpu_thread_signal_created(cpu);

    /* A step may make work for an earlier step, so start again after each. */
    for (;;) {
        if (serve_requests() || (machine_may_run() && !turns_debug_prepare())) {
            continue;
        }
        if (!machine_may_run() || !turns_input_deliver()) {
            qemu_cond_wait_bql(wake);
        } else if (!run_timers() && !serve_requests()) {
            take_turn();
        }
    }
    g_assert_not_reached();
}

void turns_create_vcpu_thread(CPUState *cpu)
{
    if (!turns_counter || !turns_counter->can_count(cpu)) {
        error_report("turns=on needs every CPU to have AArch64");
        exit(EXIT_FAILURE);
    }
    tcg_cpu_init_cflags(cpu, false);
    cpu->tcg_cflags &= ~CF_USE_ICOUNT;
    cpu->neg.can_do_io = true;
    if (!wake) {
        wake = cpu->halt_cond;
        qemu_thread_create(cpu->thread, "ALL CPUs/TCG", run_machine, cpu,
                           QEMU_THREAD_JOINABLE);
        return;
    }
    g_free(cpu->thread);
    qemu_cond_destroy(cpu->halt_cond);
    g_free(cpu->halt_cond);
    cpu->thread = first_cpu->thread;
    cpu->thread_id = first_cpu->thread_id;
    cpu->halt_cond = wake;
    cpu->created = true;
}

/*
 * Other threads can wait for the end of the turn, unless they want to stop the
 * machine. A kick may cut a long copy or set in two, which a guest can see.
 */
void turns_kick_vcpu_thread(CPUState *cpu)
{
    CPUState *target = qatomic_read(&running);

    if (target && (qemu_cpu_is_self(cpu) || cpu->stop)) {
        tcg_kick_vcpu_thread(target);
    }
}

void turns_handle_interrupt(CPUState *cpu, int mask)
{
    bool wakes = cpu->halted && !cpu_has_work(cpu);

    icount_handle_interrupt(cpu, mask);
    if (!qemu_cpu_is_self(cpu)) {
        tcg_kick_vcpu_thread(cpu);
    } else if (wakes) {
        turns_end_turn();
    }
}
