/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Takes one guest from its boot or restore to the end of its command. */
#include "run/session.h"

#include <glib-unix.h>
#include <signal.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "base/output.h"
#include "base/progress.h"
#include "base/qmp.h"
#include "base/terminal.h"
#include "base/util.h"
#include "counts/reports.h"
#include "report/added-symbols.h"
#include "report/console.h"
#include "report/core.h"
#include "report/findings.h"
#include "report/places.h"
#include "report/symbol-cache.h"
#include "report/trace.h"
#include "run/attach.h"
#include "run/boot-watch.h"
#include "run/ending.h"
#include "run/job.h"
#include "run/recorder.h"
#include "run/saved-state.h"

#define WATCH_MILLISECONDS 50

static Session session;
static uint32_t run_flags;

static gboolean on_resize(gpointer unused)
{
    TerminalSize size = terminal_size();

    channel_send(MSG_RESIZE, &size, sizeof(size));
    return G_SOURCE_CONTINUE;
}

/*
 * A finding may be in a module that has only just been loaded. So each finding
 * waits to be printed until a newer layout has come from the guest.
 */
static gboolean watch_findings(gpointer unused)
{
    static unsigned asked_about;

    if (!session.channel->layout_is_awaited) {
        findings_print(asked_about);
        asked_about = findings_waiting();
        if (asked_about) {
            channel_await_layout(run_flags);
        }
    }
    return G_SOURCE_CONTINUE;
}

static bool is_over(void)
{
    return session.channel->exited || session.channel->garbled ||
           session.qemu->exited || session.qemu->guest_stopped ||
           session.qemu->replay_ended || session.boot_failure ||
           output_error() || interrupted();
}

/* Waits for *@flag in the main loop. Returns false if the session is over. */
static bool run_until(const bool *flag)
{
    while (!*flag && !is_over()) {
        g_main_context_iteration(NULL, true);
    }
    return !is_over();
}

/* gdb must not start the guest before QEMU is ready to send us findings. */
static void offer_gdb(void)
{
    qemu_catch_up();
    if (!is_over()) {
        attach_offer_gdb(session.plan);
    }
}

static void boot(const char *state_path)
{
    const Options *options = session.plan->options;
    int gdb_fd = options->gdb ? attach_listen_for_gdb() : -1;
    GuestPlan plan = *session.plan;
    StateFiles state;

    /* Reading a state's memory for a core would make the host allocate all. */
    plan.uses_saved_state &= !options->dump;
    state = saved_state_blank(&plan);
    session.qemu = qemu_start(&plan, QEMU_BOOT, &state, gdb_fd);
    session.channel = channel_open(session.qemu->channel);
    boot_watch_start(session.plan, &session.boot_failure);
    if (options->gdb) {
        offer_gdb();
    }
    run_until(&session.channel->ready);
    boot_watch_stop();
    if (plan.uses_saved_state && !is_over()) {
        saved_state_save(session.plan, session.qemu, &state, state_path);
        session.never_ran = interrupted();
    }
}

static void start_guest(void)
{
    g_autofree char *state_path = saved_state_path(session.plan);

    if (state_path) {
        session.qemu = saved_state_restore(session.plan, state_path);
    }
    if (session.qemu) {
        session.channel = channel_open(session.qemu->channel);
    } else if (interrupted()) {
        session.never_ran = true;
    } else {
        boot(state_path);
    }
}

static void keep_symbols(void)
{
    const ChannelStatus *told = session.channel;

    symbol_cache_update(&session.plan->kernel, &told->kernel.facts,
                        told->kernel.kallsyms);
    if (session.plan->options->kvm.kernel) {
        symbol_cache_update(&session.plan->kvm->kernel, &told->kvm_kernel.facts,
                            told->kvm_kernel.kallsyms);
    }
}

/* Gives the job to the init of a kernel that kexec has started. */
static void run_job_again(bool on_terminal)
{
    static unsigned restarts;
    GuestPlan plan = *session.plan;

    plan.restarts = ++restarts;
    note("the guest has restarted, so the command runs again, with "
         "BRBE_RESTARTS=%u", restarts);
    channel_begin_again();
    job_send(&plan, on_terminal);
    if (run_until(&session.channel->prepared)) {
        session.is_restarting = false;
        channel_send(MSG_START, NULL, 0);
        channel_resume_stdin();
    }
}

/* A quiet kernel does not announce kexec, but still resets the channel. */
static void follow_command(bool on_terminal)
{
    bool is_watching = false;

    while (!is_over()) {
        bool wants_watch;

        g_main_context_iteration(NULL, true);
        if (console_shows_restart()) {
            console_begin_boot();
            session.is_restarting = true;
        }
        if (session.is_restarting && session.plan->kvm) {
            session.boot_failure = "--in-kvm cannot carry on after kexec";
        } else if (session.channel->ready_again) {
            boot_watch_stop();
            run_job_again(on_terminal);
        }
        wants_watch = session.is_restarting || session.qemu->channel_is_closed;
        if (wants_watch && !is_watching) {
            boot_watch_restart(session.plan, &session.boot_failure);
        } else if (is_watching && !wants_watch) {
            boot_watch_stop();
        }
        is_watching = wants_watch;
    }
    boot_watch_stop();
}

static void run_job(void)
{
    const Options *options = session.plan->options;
    bool on_terminal = terminal_is_ours();

    progress_begin("preparing the guest");
    if (options->strict) {
        qemu_require_findings();
    }
    run_flags = job_send(session.plan, on_terminal);
    if (!run_until(&session.channel->prepared)) {
        return;
    }
    keep_symbols();
    progress_end();
    if (session.plan->only_fetches_symbols) {
        return;
    }
    if (session.plan->ssh_keys) {
        attach_offer_ssh(session.plan);
    }
    if (on_terminal) {
        /* Our messages so far must be written before the terminal turns raw. */
        output_drain();
        terminal_make_raw();
        g_unix_signal_add(SIGWINCH, on_resize, NULL);
    }
    /* When the CPUs take turns, MSG_START itself clears the counts. */
    if (options->counting && !options->from_reset && options->host_time) {
        qmp_execute("x-clear-code-counts", NULL);
    }
    channel_send(MSG_START, NULL, 0);
    session.command_started = true;
    channel_forward_stdin(run_flags);
    g_timeout_add(WATCH_MILLISECONDS, watch_findings, NULL);
    follow_command(on_terminal);
}

/* The journal gives the guest its job and its input, so we only listen. */
static void follow_replay(void)
{
    run_flags = RUN_KEEP_SENDING_LAYOUT;
    if (run_until(&session.channel->prepared)) {
        keep_symbols();
        g_timeout_add(WATCH_MILLISECONDS, watch_findings, NULL);
        run_until(&session.channel->exited);
    }
}

int session_run(const GuestPlan *plan)
{
    session.plan = plan;
    if (plan->options->history_out) {
        trace_check_file(plan->options);
    }
    if (plan->options->dump) {
        core_check_file(plan->options);
    }
    if (plan->options->counting) {
        reports_prepare(plan->options);
    }
    added_symbols_open(plan);
    interrupt_watch(plan->options->timeout);
    output_start();
    places_start(plan);
    findings_start(plan->known_findings, plan->options->verbose);
    if (plan->replayed) {
        qemu_set_journal(plan->journal_fd);
    } else if (plan->records) {
        qemu_set_journal(recorder_start(plan));
    }
    start_guest();
    if (plan->replayed && !session.never_ran) {
        follow_replay();
    } else if (!session.never_ran && !is_over()) {
        run_job();
    }
    return session_end(&session);
}
