/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "run/session.h"

#include <errno.h>
#include <glib-unix.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/terminal.h"
#include "base/util.h"
#include "report/branches.h"
#include "report/console.h"
#include "run/attach.h"
#include "run/channel.h"
#include "run/job.h"
#include "run/qemu.h"
#include "run/saved-state.h"

/* A boot is given up after this long without a line on the console. */
#define SILENT_SECONDS 120
/* The first line takes a fraction of this, however busy the host is. */
#define FIRST_LINE_CPU_SECONDS 10

/* For the guest to write its files back, and for its last output to drain. */
#define FLUSH_SECONDS 2

static struct {
    const GuestPlan *plan;
    Emulator *qemu;
    const ChannelStatus *channel;
    bool command_started;
    bool timed_out;
    bool boot_stalled;
    int signal;
} session;

static gboolean on_signal(gpointer number)
{
    session.signal = GPOINTER_TO_INT(number);
    return G_SOURCE_CONTINUE;
}

static gboolean on_resize(gpointer unused)
{
    TerminalSize size = terminal_size();

    channel_send(MSG_RESIZE, &size, sizeof(size));
    return G_SOURCE_CONTINUE;
}

static gboolean on_timeout(gpointer unused)
{
    session.timed_out = true;
    return G_SOURCE_REMOVE;
}

static gboolean watch_boot(gpointer unused)
{
    static unsigned long lines;
    static unsigned silent_seconds;
    /* --append may have silenced the kernel. */
    bool expect_banner = !lines && !*session.plan->options->append;

    silent_seconds = lines == console_line_count() ? silent_seconds + 1 : 0;
    lines = console_line_count();
    session.boot_stalled = silent_seconds >= SILENT_SECONDS ||
        (expect_banner && qemu_cpu_seconds() >= FIRST_LINE_CPU_SECONDS);
    return G_SOURCE_CONTINUE;
}

static void catch_signals(void)
{
    static const int numbers[] = { SIGHUP, SIGINT, SIGTERM };

    sigaction(SIGPIPE, &(struct sigaction) { .sa_handler = SIG_IGN }, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction inherited;

        /* As under nohup */
        sigaction(numbers[i], NULL, &inherited);
        if (inherited.sa_handler != SIG_IGN) {
            g_unix_signal_add(numbers[i], on_signal,
                              GINT_TO_POINTER(numbers[i]));
        }
    }
}

static bool is_over(void)
{
    const ChannelStatus *channel = session.channel;

    return channel->exited || channel->write_error || channel->garbled ||
           channel->escaped || session.qemu->exited ||
           session.qemu->guest_stopped || session.timed_out ||
           session.boot_stalled || session.signal;
}

/* Returns false if the session ends first. */
static bool run_until(const bool *flag)
{
    while (!*flag && !is_over()) {
        g_main_context_iteration(NULL, true);
    }
    return !is_over();
}

static void boot(const char *state_path)
{
    const Options *options = session.plan->options;
    int state_fd = state_path ? saved_state_create(state_path) : -1;
    int gdb_fd = options->gdb ? attach_offer_gdb(session.plan) : -1;
    /* A debugger, or the user's QEMU options, may hold the guest up at will. */
    guint watchdog = options->gdb || *options->qemu_args ?
                     0 : g_timeout_add(1000, watch_boot, NULL);

    session.qemu = qemu_start(session.plan, QEMU_BOOT, state_fd, gdb_fd);
    session.channel = channel_open(session.qemu->channel);
    run_until(&session.channel->ready);
    g_clear_handle_id(&watchdog, g_source_remove);
    if (state_fd >= 0) {
        if (!is_over()) {
            saved_state_save(session.qemu, state_fd, state_path);
        }
        close(state_fd);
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
    } else {
        boot(state_path);
    }
}

static void run_job(void)
{
    bool on_terminal = terminal_is_ours();

    job_send(session.plan, on_terminal);
    if (!run_until(&session.channel->prepared)) {
        return;
    }
    if (session.plan->ssh_keys) {
        attach_offer_ssh(session.plan);
    }
    if (on_terminal) {
        terminal_make_raw();
        g_unix_signal_add(SIGWINCH, on_resize, NULL);
    }
    channel_send(MSG_START, NULL, 0);
    session.command_started = true;
    channel_forward_stdin(on_terminal);
    run_until(&session.channel->exited);
}

/* Lets the command finish its files, and the guest write them back. */
static void stop_guest(uint32_t signal_number)
{
    if (session.command_started && !session.qemu->exited &&
        !session.qemu->guest_stopped && !session.channel->exited) {
        channel_send(MSG_STOP, &signal_number, sizeof(signal_number));
        wait_for(&session.channel->exited, STOP_GRACE_SECONDS + FLUSH_SECONDS);
    }
    qemu_end();
    wait_for(&session.channel->finished, FLUSH_SECONDS);
    terminal_restore();
}

/* Our parent sees the signal, as it would have if we had not caught it. */
static int end_by_signal(int number)
{
    stop_guest(number);
    sigaction(number, &(struct sigaction) { .sa_handler = SIG_DFL }, NULL);
    raise(number);
    return 128 + number;
}

static int report_qemu_exit(void)
{
    int status = session.qemu->wait_status;

    stop_guest(SIGTERM);
    console_print_end();
    if (WIFSIGNALED(status)) {
        note("QEMU was killed: %s", g_strsignal(WTERMSIG(status)));
    } else {
        note("QEMU ended early, with status %d", WEXITSTATUS(status));
    }
    return EXIT_LAUNCHER;
}

static const char *unexplained_failure(void)
{
    if (session.channel->garbled) {
        return "the guest garbled its messages to the launcher";
    }
    if (!session.boot_stalled) {
        return "the guest powered off or reset before the command ended";
    }
    if (console_line_count()) {
        return "the boot hangs: the console has been silent for "
               G_STRINGIFY(SILENT_SECONDS) " seconds";
    }
    return "the guest has printed nothing: its kernel or firmware is damaged, "
           "has too little memory, or lacks CONFIG_PRINTK or "
           "CONFIG_SERIAL_AMBA_PL011_CONSOLE";
}

static int report_guest_failure(void)
{
    bool timed_out = session.timed_out && !session.qemu->guest_stopped;
    /* First, since stopping the command overwrites them. */
    g_autofree char *branches =
        branches_report(session.plan->kernel.system_map);

    stop_guest(SIGTERM);
    console_print_end();
    fputs(branches, stderr);
    if (timed_out) {
        note("timed out after %g seconds", session.plan->options->timeout);
        return EXIT_TIMEOUT;
    }
    note("%s", console_failure() ?: unexplained_failure());
    return EXIT_LAUNCHER;
}

static int finish(void)
{
    const ChannelStatus *channel = session.channel;

    if (session.signal) {
        return end_by_signal(session.signal);
    }
    if (channel->escaped) {
        return end_by_signal(SIGHUP);
    }
    if (channel->write_error == EPIPE) {
        return end_by_signal(SIGPIPE);
    }
    if (channel->write_error) {
        stop_guest(SIGTERM);
        fail("cannot write the command's output: %s",
             g_strerror(channel->write_error));
    }
    if (channel->exited) {
        stop_guest(SIGTERM);
        return channel->exit_status;
    }
    return session.qemu->exited ? report_qemu_exit() : report_guest_failure();
}

int session_run(const GuestPlan *plan)
{
    session.plan = plan;
    catch_signals();
    if (plan->options->timeout > 0) {
        g_timeout_add((guint)(plan->options->timeout * 1000), on_timeout, NULL);
    }
    start_guest();
    if (!is_over()) {
        run_job();
    }
    return finish();
}
