/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "run/qemu.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "base/io.h"
#include "base/qmp.h"
#include "base/terminal.h"
#include "base/util.h"
#include "report/console.h"
#include "run/initramfs.h"
#include "run/machine.h"

#define MAX_LINE_LENGTH 4096
#define QUIT_SECONDS 10

typedef struct {
    pid_t parent;
    char uid_map[32];
    char gid_map[32];
} ChildSetup;

static Emulator qemu;
static LineReader *console, *output;

/* A failed restore is not the user's concern, since a boot follows. */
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
        qemu.guest_stopped |=
            json_object_get_boolean(json_object_object_get(data, "guest"));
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

static bool write_text(const char *path, const char *text)
{
    int fd = open(path, O_WRONLY);
    bool written = write_all(fd, text, strlen(text));

    close(fd);
    return written;
}

static void set_up_child(gpointer data)
{
    const ChildSetup *setup = data;

    /*
     * 9p shows files with the owner that QEMU sees, and perf and git refuse
     * those of another user. In a user namespace, ours belong to root.
     */
    if (geteuid() != 0 && unshare(CLONE_NEWUSER) == 0 &&
        write_text("/proc/self/uid_map", setup->uid_map) &&
        write_text("/proc/self/setgroups", "deny")) {
        write_text("/proc/self/gid_map", setup->gid_map);
    }
    /* Ctrl-C is for us to pass on. */
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != setup->parent) {
        _exit(EXIT_LAUNCHER);
    }
}

/* Returns our end. */
static int connect_to(int *their_end)
{
    int ends[2];

    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0) {
        fail("cannot make a socket: %s", g_strerror(errno));
    }
    *their_end = ends[1];
    return ends[0];
}

/* @fds maps QEMU's descriptors to ours or to -1, and all are closed here. */
static void spawn(GStrv command, const int *fds)
{
    ChildSetup setup = { .parent = getpid() };
    int sources[FD_LIMIT], targets[FD_LIMIT];
    g_autoptr(GError) error = NULL;
    size_t count = 0;

    g_snprintf(setup.uid_map, sizeof(setup.uid_map), "0 %u 1", geteuid());
    g_snprintf(setup.gid_map, sizeof(setup.gid_map), "0 %u 1", getegid());
    for (int fd = FD_CHANNEL; fd < FD_LIMIT; fd++) {
        if (fds[fd] >= 0) {
            sources[count] = fds[fd];
            targets[count++] = fd;
        }
    }
    if (!g_spawn_async_with_pipes_and_fds(NULL, (const char **)command, NULL,
                                          G_SPAWN_DO_NOT_REAP_CHILD,
                                          set_up_child, &setup, -1,
                                          fds[STDERR_FILENO],
                                          fds[STDERR_FILENO], sources, targets,
                                          count, &qemu.pid, NULL, NULL, NULL,
                                          &error)) {
        fail("%s", error->message);
    }
    g_child_watch_add(qemu.pid, on_exit_of_qemu, NULL);
    close(fds[STDERR_FILENO]);
    while (count--) {
        close(sources[count]);
    }
}

static int duplicate(int fd)
{
    return fd < 0 ? -1 : fcntl(fd, F_DUPFD_CLOEXEC, 0);
}

Emulator *qemu_start(const GuestPlan *plan, StartMode how, int state_fd,
                 int gdb_fd)
{
    g_auto(GStrv) command = machine_command(plan, how == QEMU_RESTORE);
    int fds[FD_LIMIT], pipe_ends[2];

    g_clear_pointer(&held_output, g_ptr_array_unref);
    if (how == QEMU_RESTORE) {
        held_output = g_ptr_array_new_with_free_func(g_free);
    }
    /* A pipe, so that --qemu-opts can name /dev/stderr. */
    if (pipe2(pipe_ends, O_CLOEXEC) < 0) {
        fail("cannot make a pipe: %s", g_strerror(errno));
    }
    output = line_reader_new(pipe_ends[0], MAX_LINE_LENGTH, on_output);
    fds[STDERR_FILENO] = pipe_ends[1];

    qemu = (Emulator) { .channel = connect_to(&fds[FD_CHANNEL]) };
    console = console_watch(connect_to(&fds[FD_CONSOLE]),
                            plan->options->verbose);
    qmp_open(connect_to(&fds[FD_QMP]), on_event);
    fds[FD_KERNEL] = duplicate(plan->kernel.unpacked_fd);
    fds[FD_INITRAMFS] =
        how == QEMU_BOOT ? initramfs_make(plan->boot_modules) : -1;
    fds[FD_STATE] = duplicate(state_fd);
    fds[FD_GDB] = duplicate(gdb_fd);
    spawn(command, fds);
    return &qemu;
}

long qemu_cpu_seconds(void)
{
    struct timespec used = { 0 };
    clockid_t clock;

    if (clock_getcpuclockid(qemu.pid, &clock) == 0) {
        clock_gettime(clock, &used);
    }
    return used.tv_sec;
}

void qemu_end(void)
{
    /* A clean exit lets logs and plugins finish their files. */
    if (!qemu.exited) {
        qmp_execute("quit", NULL);
    }
    if (!wait_for(&qemu.exited, QUIT_SECONDS)) {
        kill(qemu.pid, SIGKILL);
        wait_for(&qemu.exited, QUIT_SECONDS);
    }
}
