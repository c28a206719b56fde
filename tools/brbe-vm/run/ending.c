/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Ends a session in each of the ways that it can end, and reports on it. */
#include "run/ending.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "base/output.h"
#include "base/progress.h"
#include "base/qmp.h"
#include "base/terminal.h"
#include "base/util.h"
#include "counts/candidates.h"
#include "counts/reports.h"
#include "plan/command-line.h"
#include "report/branches.h"
#include "report/console.h"
#include "report/core.h"
#include "report/findings.h"
#include "report/path.h"
#include "report/places.h"
#include "report/registers.h"
#include "report/trace.h"
#include "run/child.h"
#include "run/guest-programs.h"
#include "run/recorder.h"

/* The time from the command's signal to SIGKILL, on the host's clock */
#define GRACE_SECONDS 3
/* The time for the guest to write its files back, or for its last output */
#define FLUSH_SECONDS 2

static bool stop_command(const Session *session, uint32_t signal_number,
                         double seconds)
{
    channel_send(MSG_STOP, &signal_number, sizeof(signal_number));
    return wait_for(&session->channel->exited, seconds);
}

/* Lets the command finish its files, and the guest write them back. */
static void stop_guest(const Session *session, int signal_number)
{
    bool finished;

    if (!session->qemu) {
        return;
    }
    if (session->command_started && !session->is_restarting &&
        !session->qemu->exited && !session->qemu->guest_stopped &&
        !session->channel->exited &&
        !stop_command(session, signal_number, GRACE_SECONDS)) {
        stop_command(session, SIGKILL, FLUSH_SECONDS);
    }
    qemu_end(!session->never_ran);
    /* A process left by a wrapper of QEMU may hold the channel open. */
    shutdown(session->qemu->channel, SHUT_RD);
    /* A slow reader may be holding the last of the output up. */
    do {
        finished = wait_for(&session->channel->finished, FLUSH_SECONDS);
    } while (!finished && !interrupted());
    terminal_restore();
    findings_print(findings_waiting());
}

static int report_timeout(const Session *session)
{
    note("timed out after %g seconds", session->plan->options->timeout);
    return EXIT_TIMEOUT;
}

static int report_death(const Session *session)
{
    g_autofree char *end = child_describe_end(session->qemu->wait_status);

    stop_guest(session, SIGTERM);
    console_print_end();
    note("QEMU %s", end);
    return EXIT_LAUNCHER;
}

static const char *unexplained_failure(const Session *session)
{
    if (session->channel->garbled) {
        return "the guest garbled its messages to the launcher";
    }
    return session->boot_failure ?:
           "the guest powered off or reset before the command ended";
}

/* Stops the CPUs meanwhile, so that the whole report tells of one moment. */
static GString *describe_cpus(const Session *session)
{
    GString *report = g_string_new(NULL);

    if (!qmp_execute("stop", NULL)) {
        return report;
    }
    progress_begin("finding out where the guest was");
    places_read_modules();
    registers_report(report);
    if (!path_report(report, session->plan->options->cpus,
                     session->qemu->guest_stopped)) {
        branches_report(report);
        g_string_append(report, "brbe-vm: add --history to see how the guest "
                        "got there\n");
    }
    progress_end();
    if (session->plan->options->dump) {
        core_write(session->plan, &session->channel->kernel.facts, report);
    }
    qmp_execute("cont", NULL);
    return report;
}

static int report_guest_failure(const Session *session)
{
    bool timed_out = interrupt_timed_out() && !session->qemu->guest_stopped;
    /* Describe the CPUs first, since stopping the command moves them on. */
    g_autoptr(GString) cpus = describe_cpus(session);

    stop_guest(session, SIGTERM);
    console_print_end();
    terminal_print_lines(cpus->str);
    if (session->is_restarting) {
        note("the guest has restarted with kexec, which ended the command");
    }
    if (timed_out) {
        return report_timeout(session);
    }
    if (session->qemu->replay_diverged) {
        note("the replay has diverged, so it has stopped here");
        return EXIT_LAUNCHER;
    }
    if (session->qemu->replay_ended) {
        note("the recording ends here, where its run was cut short");
        return EXIT_TIMEOUT;
    }
    note("%s", console_failure() ?: unexplained_failure(session));
    return EXIT_LAUNCHER;
}

static int judge_strictly(const Session *session, int status)
{
    unsigned count = findings_new();

    if (count) {
        note("--strict has %u finding%s; --known-findings lets one pass",
             count, count > 1 ? "s" : "");
    } else if (session->channel->kernel_warned) {
        note("--strict counts the kernel's warning as a failure");
    } else {
        return status;
    }
    return status ?: EXIT_FINDING;
}

static int status_of_command(const Session *session)
{
    int status = session->channel->lost_write ? EXIT_LAUNCHER :
                                                session->channel->exit_status;

    return session->plan->options->strict ? judge_strictly(session, status) :
                                            status;
}

/* Returns the status that stands if the output can be written. */
static int conclude(const Session *session)
{
    if (interrupt_signal() || output_error()) {
        stop_guest(session, interrupt_signal() ?:
                            output_error() == EPIPE ? SIGPIPE : SIGTERM);
        return EXIT_LAUNCHER;
    }
    if (session->never_ran) {
        stop_guest(session, SIGTERM);
        return report_timeout(session);
    }
    if (session->plan->only_fetches_symbols && session->channel->prepared) {
        qemu_end(true);
        return EXIT_SUCCESS;
    }
    if (session->channel->exited && !session->qemu->replay_diverged) {
        stop_guest(session, SIGTERM);
        return status_of_command(session);
    }
    if (session->qemu->exited) {
        return report_death(session);
    }
    return report_guest_failure(session);
}

/* Adds the run's redirections: the kind of each stream is one of its inputs. */
static void append_redirections(GString *line)
{
    g_autofree char *input = g_file_read_link("/proc/self/fd/0", NULL);

    if (terminal_is_ours()) {
        return;
    }
    if (input && *input == '/' && !isatty(STDIN_FILENO)) {
        g_string_append(line, " <");
        append_shell_word(line, input);
    }
    g_string_append(line, output_is_joined() ? " 2>&1" : " 2> >(cat >&2)");
}

static void say_how_to_repeat(const GuestPlan *plan)
{
    if (plan->options->repeatable) {
        g_autoptr(GString) line =
            command_line_with_seed(plan->seed.value, plan->cpu.opts_for_runs);

        append_redirections(line);
        note("to repeat it: %s", line->str);
    } else if (plan->seed.in_use) {
        note("to repeat this run's random choices, add --seed %" PRIu64,
             plan->seed.value);
    }
}

static bool report_counts(const GuestPlan *plan, GBytes *counts)
{
    candidates_add_program("brbe-init", guest_init, guest_init_end);
    candidates_add_program("brbe-selftest", guest_selftest, guest_selftest_end);
    return counts && reports_make(plan, counts);
}

int session_end(const Session *session)
{
    const Options *options = session->plan->options;
    bool records = session->plan->records && !session->never_ran;
    bool all_written, traced = true;
    g_autoptr(GBytes) counts = NULL;
    int status;

    progress_end();
    interrupt_acknowledge();
    if (records) {
        recorder_stop(!session->channel->exited &&
                      !session->qemu->guest_stopped);
    }
    if (options->counting && !session->never_ran) {
        /* Leave raw mode, so that Ctrl-C can cancel the reports. */
        terminal_restore();
        counts = reports_fetch_counts();
    }
    if (options->history_out) {
        /* QEMU may not answer in the middle of a save or a restore. */
        traced = trace_write(options, session->never_ran ? 0 : options->cpus);
    }
    status = conclude(session) ?: traced ? EXIT_SUCCESS : EXIT_LAUNCHER;
    if (status && !output_error() && !interrupt_signal()) {
        say_how_to_repeat(session->plan);
    }
    if (options->counting && !report_counts(session->plan, counts)) {
        status = status ?: EXIT_LAUNCHER;
    }
    if (records && (status || options->record) &&
        !recorder_keep(session->plan)) {
        status = status ?: EXIT_LAUNCHER;
    }
    all_written = output_drain();
    if (interrupt_signal()) {
        return interrupt_end_by(interrupt_signal());
    }
    if (output_error() == EPIPE) {
        return interrupt_end_by(SIGPIPE);
    }
    if (output_error()) {
        fail("cannot write the command's output: %s",
             g_strerror(output_error()));
    }
    if (!all_written) {
        note("timed out before all of the command's output was read");
        output_drain();
        return EXIT_TIMEOUT;
    }
    return status;
}
