/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "run/virtiofsd.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "base/lines.h"
#include "base/terminal.h"
#include "base/util.h"
#include "run/child.h"

#define FD_LISTENER 3
#define MAX_LINE_LENGTH 4096
#define MAX_LINES 20
#define MAX_DESCRIPTORS 1000000
#define EXIT_SECONDS 2

typedef struct {
    const Share *share;
    GPid pid;
    LineReader *output;
    bool killed;
    bool exited;
} Daemon;

static GSList *daemons;
static char *failure;

static void on_output(const char *line)
{
    static unsigned count;

    /* The guest can make it complain without end. */
    if (count < MAX_LINES) {
        count++;
        terminal_print_line(line);
    }
}

static void on_exit_of_daemon(GPid pid, int status, gpointer data)
{
    Daemon *daemon = data;

    g_clear_pointer(&daemon->output, line_reader_finish);
    daemon->exited = true;
    /* With status 0 it has only followed QEMU. */
    if (status != 0 && !daemon->killed && !failure) {
        g_autofree char *end = child_describe_end(status);

        failure = g_strdup_printf("virtiofsd, which serves '%s', %s",
                                  daemon->share->host_path, end);
    }
}

/*
 * The guest syncs a share to hear of lost writes, and to forget its files.
 * virtiofsd would have it wait for all that anyone has written to the host's
 * disk. Told that there is no such call, Linux stops asking.
 */
static void hide_syncfs(void)
{
    static struct sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_syncfs, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };

    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER,
          &(struct sock_fprog) { G_N_ELEMENTS(filter), filter });
}

/*
 * The socket has no file, and is private because virtiofsd accepts only one
 * connection: the queue has room for one, so ours fails unless it is the first.
 */
static int connect_privately(int *listener)
{
    struct sockaddr_un address = { .sun_family = AF_UNIX };
    struct sockaddr *any = (struct sockaddr *)&address;
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    socklen_t length = sizeof(address);

    *listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (fd < 0 || *listener < 0 ||
        bind(*listener, any, sizeof(address.sun_family)) < 0 ||
        listen(*listener, 0) < 0 || getsockname(*listener, any, &length) < 0 ||
        connect(fd, any, length) < 0) {
        fail("cannot make a socket for virtiofsd: %s", g_strerror(errno));
    }
    return fd;
}

static rlim_t descriptor_limit(void)
{
    struct rlimit limit;

    getrlimit(RLIMIT_NOFILE, &limit);
    return MIN(limit.rlim_max, MAX_DESCRIPTORS);
}

/* Root cannot either, in a user namespace that has no other user. */
static bool can_give_files_away(void)
{
    g_auto(GStrv) map = read_lines("/proc/self/uid_map");

    return geteuid() == 0 &&
           !(map && g_strv_length(map) == 2 && g_str_has_suffix(*map, " 1"));
}

/* Whatever the guest makes is ours, and whatever is ours is its root's. */
static void add_translation(GPtrArray *args, const char *kind, unsigned id)
{
    g_ptr_array_add(args, g_strdup_printf("--translate-%s=squash-guest:0:%u:%u",
                                          kind, id, G_MAXUINT));
    g_ptr_array_add(args, g_strdup_printf("--translate-%s=host:%u:0:1", kind,
                                          id));
}

static GStrv make_command(const char *program, const Share *share)
{
    static const char *const settings[] = {
        /* With less, the guest cannot write from perf's ring buffer. */
        "--cache=auto",
        /* The others need root or user namespaces. */
        "--sandbox=none",
        "--xattr",
        /* Or the guest asks for a file's capabilities before every write. */
        "--killpriv-v2",
        "--log-level=error",
    };
    GPtrArray *args = g_ptr_array_new();

    g_ptr_array_add(args, g_strdup(program));
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        g_ptr_array_add(args, g_strdup(settings[i]));
    }
    g_ptr_array_add(args, g_strdup_printf("--fd=%d", FD_LISTENER));
    g_ptr_array_add(args, g_strconcat("--shared-dir=", share->host_path, NULL));
    g_ptr_array_add(args, g_strdup_printf("--rlimit-nofile=%ju",
                                          (uintmax_t)descriptor_limit()));
    if (!can_give_files_away()) {
        bool as_root = children_get_user_namespace();

        add_translation(args, "uid", as_root ? 0 : geteuid());
        add_translation(args, "gid", as_root ? 0 : getegid());
    }
    g_ptr_array_add(args, NULL);
    return (GStrv)g_ptr_array_free(args, false);
}

int virtiofsd_start(const char *program, const Share *share)
{
    g_auto(GStrv) command = make_command(program, share);
    Daemon *daemon = g_new0(Daemon, 1);
    Child child = child_new(hide_syncfs, on_exit_of_daemon, daemon);
    int fd = connect_privately(&child.fds[FD_LISTENER]);

    daemon->share = share;
    daemon->output = line_reader_new(child_capture_output(&child),
                                     MAX_LINE_LENGTH, on_output);
    daemon->pid = child_spawn(&child, command);
    daemons = g_slist_prepend(daemons, daemon);
    return fd;
}

const char *virtiofsd_failure(void)
{
    return failure;
}

static bool has_descriptor(GPid pid, rlim_t fd)
{
    g_autofree char *path =
        g_strdup_printf("/proc/%d/fd/%ju", pid, (uintmax_t)fd);

    return g_file_test(path, G_FILE_TEST_IS_SYMLINK);
}

bool virtiofsd_is_short_of_descriptors(void)
{
    rlim_t limit = descriptor_limit();

    /* They are taken from the bottom. Two, as one may be a file in use. */
    for (GSList *item = daemons; item; item = item->next) {
        const Daemon *daemon = item->data;

        if (has_descriptor(daemon->pid, limit / 3) &&
            has_descriptor(daemon->pid, limit / 4)) {
            return true;
        }
    }
    return false;
}

void virtiofsd_end_all(void)
{
    /* They buffer nothing: the guest hears of a write only once it is made. */
    for (GSList *item = daemons; item; item = item->next) {
        Daemon *daemon = item->data;

        daemon->killed = true;
        if (!daemon->exited) {
            kill(daemon->pid, SIGKILL);
        }
    }
    for (GSList *item = daemons; item; item = item->next) {
        wait_regardless(&((Daemon *)item->data)->exited, EXIT_SECONDS);
    }
    g_clear_slist(&daemons, NULL);
    g_clear_pointer(&failure, g_free);
}
