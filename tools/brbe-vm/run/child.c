/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Spawns a child with numbered descriptors, in a user namespace if possible. */
#include "run/child.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/io.h"
#include "base/util.h"

static pid_t launcher;

static bool write_text(const char *path, const char *text)
{
    int fd = open(path, O_WRONLY);
    bool written = write_all(fd, text, strlen(text));

    close(fd);
    return written;
}

static bool enter_user_namespace(void)
{
    char uid_map[32], gid_map[32];

    g_snprintf(uid_map, sizeof(uid_map), "0 %u 1", geteuid());
    g_snprintf(gid_map, sizeof(gid_map), "0 %u 1", getegid());
    return unshare(CLONE_NEWUSER) == 0 &&
           write_text("/proc/self/uid_map", uid_map) &&
           write_text("/proc/self/setgroups", "deny") &&
           write_text("/proc/self/gid_map", gid_map);
}

/*
 * As the root of a user namespace, QEMU can open our files whatever their
 * modes, as the guest's root expects. Some hosts refuse only halfway, and there
 * is no way back out, so try in a throwaway process first.
 */
static bool can_enter_user_namespace(void)
{
    static bool tried;
    static int status = -1;

    if (!tried && geteuid() != 0) {
        pid_t pid = fork();

        if (pid == 0) {
            _exit(!enter_user_namespace());
        } else if (pid > 0) {
            waitpid(pid, &status, 0);
        }
    }
    tried = true;
    return status == 0;
}

Child child_new(void)
{
    Child child;

    for (int fd = 0; fd < FD_LIMIT; fd++) {
        child.fds[fd] = -1;
    }
    return child;
}

int child_capture_output(Child *child)
{
    int ends[2];

    /* A pipe and not a socket, so that --qemu-opts can open /dev/stderr. */
    if (pipe2(ends, O_CLOEXEC) < 0) {
        fail("cannot make a pipe: %s", g_strerror(errno));
    }
    child->fds[STDERR_FILENO] = ends[1];
    return ends[0];
}

static void set_up_child(gpointer in_user_namespace)
{
    if (in_user_namespace) {
        enter_user_namespace();
    }
    /* A write past 'ulimit -f' then gives the guest an error. */
    sigaction(SIGXFSZ, &(struct sigaction) { .sa_handler = SIG_IGN }, NULL);
    /* Leave our process group, so that Ctrl-C reaches only the launcher. */
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != launcher) {
        _exit(EXIT_LAUNCHER);
    }
}

GPid child_spawn(const Child *child, GStrv command, GChildWatchFunc on_exit)
{
    gpointer in_namespace = GINT_TO_POINTER(can_enter_user_namespace());
    int sources[FD_LIMIT], targets[FD_LIMIT];
    int output = child->fds[STDERR_FILENO];
    g_autoptr(GError) error = NULL;
    size_t count = 0;
    GPid pid;

    for (int fd = STDERR_FILENO + 1; fd < FD_LIMIT; fd++) {
        if (child->fds[fd] >= 0) {
            sources[count] = child->fds[fd];
            targets[count++] = fd;
        }
    }
    launcher = getpid();
    if (!g_spawn_async_with_pipes_and_fds(NULL, (const char **)command, NULL,
                                          G_SPAWN_DO_NOT_REAP_CHILD,
                                          set_up_child, in_namespace, -1,
                                          output, output, sources, targets,
                                          count, &pid, NULL, NULL, NULL,
                                          &error)) {
        fail("%s", error->message);
    }
    g_child_watch_add(pid, on_exit, NULL);
    close(output);
    while (count--) {
        close(sources[count]);
    }
    return pid;
}

char *child_describe_end(int wait_status)
{
    if (WIFSIGNALED(wait_status)) {
        return g_strdup_printf("was killed: %s",
                               g_strsignal(WTERMSIG(wait_status)));
    }
    return g_strdup_printf("ended early, with status %d",
                           WEXITSTATUS(wait_status));
}
