/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Steps, breakpoints and reverse execution for gdb.
 *
 * gdb must not change what the guest does. So a step is a run of one tick, with
 * interrupts and timers enabled, and the CPUs that gdb has not resumed still
 * take their turns, though they report nothing.
 *
 * To go backwards, a replay restores a checkpoint and runs forwards to the goal
 * (SEEKING). reverse-continue first has to find the goal (SEARCHING): it runs
 * one stretch between checkpoints after another, newest first, and notes the
 * last breakpoint or watchpoint that any CPU hit.
 */
#include "qemu/osdep.h"
#include "accel/accel-ops.h"
#include "exec/gdbstub.h"
#include "gdbstub/commands.h"
#include "gdbstub/internals.h"
#include "hw/core/boards.h"
#include "hw/core/cpu.h"
#include "migration/vmstate.h"
#include "qapi/error.h"
#include "qemu/timer.h"
#include "system/cpus.h"
#include "system/runstate.h"
#include "checkpoints.h"
#include "clock.h"
#include "debug.h"
#include "journal.h"
#include "run.h"
#include "turns.h"

/* In the host's time, so about the longest that a step back has to run */
#define CHECKPOINT_INTERVAL_NS (250 * SCALE_MS)

typedef struct {
    int64_t tick;
    CPUState *cpu;
    CPUWatchpoint *watchpoint;
    const char *limit;          /* "begin" or "end" of the replay, or NULL */
} Stop;

typedef enum { FORWARDS, SEEKING, SEARCHING } Travel;

static Travel travel;
static bool must_go_back;
/* Where SEEKING ends. While SEARCHING, the last hit, unless its cpu is NULL. */
static Stop goal;
static int64_t search_from, search_to;
static const char *reached_limit;

static int64_t ns_since_checkpoint = CHECKPOINT_INTERVAL_NS;

typedef struct {
    uint32_t cpus;
    uint64_t *after_last_tick;  /* of each CPU; 0 if it has had none */
} Progress;

static Progress progress;

static bool debugs_replay(void)
{
    return journal_is_replaying() && gdbserver_state.init &&
           gdb_first_attached_cpu();
}

static void stop_at(Stop stop)
{
    CPUState *cpu;

    travel = FORWARDS;
    reached_limit = stop.limit;
    stop.cpu->watchpoint_hit = stop.watchpoint;
    cpu_handle_guest_debug(stop.cpu);
    CPU_FOREACH(cpu) {
        cpu->stopped = true;
    }
}

static void seek(Stop stop)
{
    travel = SEEKING;
    goal = stop;
    if (goal.tick < checkpoint_first_tick()) {
        goal = (Stop) { checkpoint_first_tick(), stop.cpu, .limit = "begin" };
    }
    must_go_back = true;
}

static void search_before(int64_t tick)
{
    if (tick <= checkpoint_first_tick()) {
        seek((Stop) { -1, gdbserver_state.g_cpu });
        return;
    }
    travel = SEARCHING;
    goal = (Stop) { tick - 1 };
    search_to = tick;
    must_go_back = true;
}

bool turns_reverse(bool steps)
{
    /* gdb's reverse packets name no thread, so use the last that gdb read. */
    CPUState *cpu = gdbserver_state.g_cpu;

    if (checkpoint_first_tick() == INT64_MAX) {
        /* Nothing has run yet, and the first checkpoint is still to come. */
        travel = SEEKING;
        goal = (Stop) { turns_ticks(), cpu, .limit = "begin" };
    } else if (steps) {
        seek((Stop) { progress.after_last_tick[cpu->cpu_index] - 1, cpu });
    } else {
        search_before(turns_ticks());
    }
    return true;
}

bool turns_debug_prepare(void)
{
    static bool is_impossible;
    Error *error = NULL;

    if (must_go_back) {
        must_go_back = false;
        /*
         * With a current CPU, loading a register would count as a guest write.
         */
        current_cpu = NULL;
        checkpoint_restore(goal.tick);
        current_cpu = first_cpu;
        search_from = turns_ticks();
        ns_since_checkpoint = 0;
        return false;
    }
    if (!debugs_replay()) {
        return true;
    }
    /* Wait until no timer is due: the network card's timer is not saved. */
    if (ns_since_checkpoint >= CHECKPOINT_INTERVAL_NS && !is_impossible &&
        turns_ns_to_timer()) {
        ns_since_checkpoint = 0;
        is_impossible = !checkpoint_take(&error);
        if (is_impossible) {
            warn_reportf_err(error, "gdb cannot go backwards: ");
        }
    }
    if (journal_has_diverged()) {
        stop_at((Stop) { .cpu = current_cpu, .limit = "end" });
        return false;
    }
    return true;
}

/*
 * Runs @cpu past breakpoints and watchpoints without telling gdb. While
 * SEARCHING, keeps the last hit as the goal.
 */
static void run_quietly(CPUState *cpu, int64_t ticks)
{
    bool met = turns_run(cpu, ticks);

    while (met) {
        CPUWatchpoint *watchpoint = cpu->watchpoint_hit;

        /* Stop after a watched access: gdb steps back to compare the value. */
        if (travel == SEARCHING) {
            goal = (Stop) { turns_ticks() + !!watchpoint, cpu, watchpoint };
        }
        met = turns_run_past(cpu, 1, watchpoint);
    }
}

static void run_for_gdb(CPUState *cpu, int64_t ticks)
{
    int64_t began = turns_ticks();
    bool steps = cpu_single_stepping(cpu);

    if (turns_run(cpu, steps ? MIN(ticks, 1) : ticks) ||
        (steps && turns_ticks() != began)) {
        stop_at((Stop) { .cpu = cpu, .watchpoint = cpu->watchpoint_hit });
    }
}

/* gdb stops before the last tick, which may reset the guest or end the run. */
static int64_t ticks_to_go(void)
{
    return (travel == SEEKING ? goal.tick :
            travel == SEARCHING ? search_to :
            debugs_replay() ? journal_last_tick() - 1 : INT64_MAX) -
           turns_ticks();
}

static void arrive(CPUState *cpu)
{
    if (travel == FORWARDS) {
        stop_at((Stop) { .cpu = cpu->stopped ? gdbserver_state.c_cpu : cpu,
                         .limit = "end" });
    } else if (travel == SEEKING) {
        turns_run(cpu, 0);
        stop_at(goal);
    } else if (goal.cpu) {
        seek(goal);
    } else {
        search_before(search_from);
    }
}

void turns_debug_run(CPUState *cpu, int64_t ticks)
{
    int64_t began = turns_ticks(), to_go = ticks_to_go();
    int64_t began_ns = journal_is_replaying() ? get_clock() : 0;

    if (to_go <= 0) {
        arrive(cpu);
    } else if (travel == SEEKING) {
        turns_run_past(cpu, MIN(ticks, to_go), true);
    } else if (travel == SEARCHING || cpu->stopped) {
        run_quietly(cpu, MIN(ticks, to_go));
    } else {
        run_for_gdb(cpu, MIN(ticks, to_go));
    }
    if (began_ns && turns_ticks() != began) {
        progress.after_last_tick[cpu->cpu_index] = turns_ticks();
        ns_since_checkpoint += get_clock() - began_ns;
    }
}

/*
 * Tells gdb that the replay has reached its beginning or end. Runs before the
 * gdb stub's own handler, which cannot report that.
 */
static void on_state_change(void *unused, bool running, RunState state)
{
    g_autoptr(GString) reply = NULL;

    if (running) {
        return;
    }
    travel = FORWARDS;
    must_go_back = false;
    if (reached_limit && gdbserver_state.allow_stop_reply) {
        reply = g_string_new("T05thread:");
        gdb_append_thread_id(gdbserver_state.c_cpu, reply);
        g_string_append_printf(reply, ";replaylog:%s;", reached_limit);
        gdb_put_packet(reply->str);
        gdbserver_state.allow_stop_reply = false;
        cpu_single_step(gdbserver_state.c_cpu, 0);
    }
    reached_limit = NULL;
}

static const VMStateDescription vmstate_progress = {
    .name = "brbe-turns/progress",
    .version_id = 1,
    .minimum_version_id = 1,
    .fields = (const VMStateField[]) {
        VMSTATE_VARRAY_UINT32(after_last_tick, Progress, cpus, 0,
                              vmstate_info_uint64, uint64_t),
        VMSTATE_END_OF_LIST()
    },
};

void turns_debug_init(void)
{
    current_accel()->gdbstub.sstep_flags = SSTEP_ENABLE;
    if (journal_is_replaying()) {
        current_accel()->gdbstub.can_reverse = true;
        progress.cpus = current_machine->smp.max_cpus;
        progress.after_last_tick = g_new0(uint64_t, progress.cpus);
        vmstate_register(NULL, 0, &vmstate_progress, &progress);
        qemu_add_vm_change_state_handler_prio(on_state_change, NULL, 1);
    }
}
