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
    StateFiles state = saved_state_blank(session.plan);
    int gdb_fd = options->gdb ? attach_listen_for_gdb() : -1;

    session.qemu = qemu_start(session.plan, QEMU_BOOT, &state, gdb_fd);
    session.channel = channel_open(session.qemu->channel);
    boot_watch_start(session.plan, &session.boot_failure);
    if (options->gdb) {
        offer_gdb();
    }
    run_until(&session.channel->ready);
    boot_watch_stop();
    if (state_path && !is_over()) {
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
    symbol_cache_update(&session.plan->kernel, &session.channel->facts,
                        session.channel->kallsyms);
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
    run_until(&session.channel->exited);
}

/* The journal gives the guest its job and its input, so we only listen. */
static void follow_replay(void)
{
    run_flags = RUN_KEEP_SENDING_LAYOUT;
    if (run_until(&session.channel->prepared)) {
        symbol_cache_update(&session.plan->kernel, &session.channel->facts,
                            session.channel->kallsyms);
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
    if (plan->options->counting) {
        reports_prepare(plan->options);
    }
    added_symbols_open(plan->options, plan->root);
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
