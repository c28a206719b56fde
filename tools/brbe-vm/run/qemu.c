/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Starts and ends QEMU, and handles its events and its output. */
#include "run/qemu.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/activity.h"
#include "base/interrupt.h"
#include "base/qmp.h"
#include "base/terminal.h"
#include "base/util.h"
#include "plan/image.h"
#include "report/console.h"
#include "report/findings.h"
#include "run/child.h"
#include "run/initramfs.h"
#include "run/machine.h"

#define MAX_LINE_LENGTH 4096
#define QUIT_SECONDS 10

static Emulator qemu;
static int journal = -1;
static LineReader *console, *output;

/*
 * QEMU's output during a restore. The user need not see why a restore failed,
 * since a boot follows.
 */
static GPtrArray *held_output;

static void on_output(const char *line)
{
    qemu.complained = true;
    if (held_output) {
        g_ptr_array_add(held_output, g_strdup(line));
    } else {
        terminal_print_line(line);
    }
}

void qemu_show_output(void)
{
    for (guint i = 0; held_output && i < held_output->len; i++) {
        terminal_print_line(held_output->pdata[i]);
    }
    g_clear_pointer(&held_output, g_ptr_array_unref);
}

static void on_event(const char *name, json_object *data)
{
    if (g_str_equal(name, "SHUTDOWN")) {
        qemu.guest_stopped |= json_flag(data, "guest");
    } else if (g_str_equal(name, "VSERPORT_CHANGE") &&
               g_strcmp0(json_text(data, "id"), CHANNEL_ID) == 0) {
        qemu.channel_is_closed = !json_flag(data, "open");
    } else if (g_str_equal(name, "PROFILE_FINDING")) {
        qemu.complained = true;
        findings_add(data);
    } else if (g_str_equal(name, "BRBE_REPLAY_ENDED")) {
        qemu.replay_ended = true;
        qemu.replay_diverged |= json_flag(data, "diverged");
    } else if (g_str_equal(name, "MIGRATION")) {
        const char *status = json_text(data, "status");

        qemu.migration_succeeded = g_strcmp0(status, "completed") == 0;
        qemu.migration_ended =
            qemu.migration_succeeded || g_strcmp0(status, "failed") == 0;
    }
}

static void on_exit_of_qemu(GPid pid, int status, gpointer unused)
{
    qmp_close();
    g_clear_pointer(&console, line_reader_finish);
    g_clear_pointer(&output, line_reader_finish);
    qemu.exited = true;
    qemu.migration_ended = true;
    qemu.wait_status = status;
}

/* Makes a pair of sockets, and returns our end. */
static int connect_to(int *their_end)
{
    int ends[2];

    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0) {
        fail("cannot make a socket: %s", g_strerror(errno));
    }
    *their_end = ends[1];
    return ends[0];
}

static int duplicate(int fd)
{
    return fd < 0 ? -1 : fcntl(fd, F_DUPFD_CLOEXEC, 0);
}

void qemu_set_journal(int fd)
{
    journal = fd;
}

/*
 * QEMU carries these commands out in order once it has built the machine, so
 * there is no need to wait. Stock QEMU refuses the first, and has no findings.
 */
static void take_findings_and_boot(const GuestPlan *plan, StartMode how)
{
    qmp_send("x-mute-findings", NULL);
    if (how == QEMU_BOOT && machine_waits_for_launcher(plan)) {
        qmp_send("cont", NULL);
    }
}

Emulator *qemu_start(const GuestPlan *plan, StartMode how,
                     const StateFiles *state, int gdb_fd)
{
    g_auto(GStrv) command = machine_command(plan, how == QEMU_RESTORE);
    Child child = child_new();
    int *fds = child.fds;

    g_clear_pointer(&held_output, g_ptr_array_unref);
    if (how == QEMU_RESTORE) {
        held_output = g_ptr_array_new_with_free_func(g_free);
    }
    output = line_reader_new(child_capture_output(&child), MAX_LINE_LENGTH,
                             on_output);
    qemu = (Emulator) { .channel = connect_to(&fds[FD_CHANNEL]) };
    console = console_watch(connect_to(&fds[FD_CONSOLE]),
                            plan->options->verbose);
    qmp_open(connect_to(&fds[FD_QMP]), on_event);
    take_findings_and_boot(plan, how);
    if (how == QEMU_RESTORE) {
        /* QEMU would read a whole kernel, and then use none of it. */
        fds[FD_KERNEL] = image_header_only(plan->kernel.plain_fd);
    } else {
        fds[FD_KERNEL] = duplicate(plan->kernel.plain_fd);
        fds[FD_INITRAMFS] = plan->replayed ?
                            open(plan->kept_initramfs, O_RDONLY | O_CLOEXEC) :
                            initramfs_make(plan);
    }
    fds[FD_STATE] = duplicate(state->devices);
    fds[FD_MEMORY] = duplicate(state->memory);
    fds[FD_QMP_FILE] = duplicate(qmp_make_file(FD_QMP_FILE));
    fds[FD_GDB] = duplicate(gdb_fd);
    fds[FD_JOURNAL] = duplicate(journal);
    qemu.pid = child_spawn(&child, command, on_exit_of_qemu);
    activity_watch(qemu.pid);
    return &qemu;
}

void qemu_catch_up(void)
{
    qmp_execute("query-status", NULL);
}

void qemu_require_findings(void)
{
    if (!qmp_execute("x-mute-findings", NULL) && qmp_error()) {
        fail("--strict needs a QEMU that sends its findings as events, and "
             "this one does not; check BRBE_QEMU");
    }
}

void qemu_end(bool cleanly)
{
    /* At its exit, QEMU drops the findings that do not fit in the socket. */
    if (cleanly && qemu.complained) {
        qemu_catch_up();
    }
    if (cleanly && qmp_send("quit", NULL)) {
        wait_while_busy(&qemu.exited, MAIN_THREAD, QUIT_SECONDS);
    }
    if (!qemu.exited) {
        kill(qemu.pid, SIGKILL);
        wait_regardless(&qemu.exited, QUIT_SECONDS);
    }
}
