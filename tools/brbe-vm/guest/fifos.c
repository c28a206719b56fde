/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The command's stdin and stdout. Only a pipe both acts as a plain stream and
 * can be opened again through /proc. But perf takes a pipe on either for its
 * data file, and ignores perf.data, unless fstat() fails.
 *
 * So each is a FIFO that is the root of a FUSE file system. The kernel moves
 * the data as for any pipe, and asks us only what the file is. We tell everyone
 * but perf.
 */
#include <errno.h>
#include <fcntl.h>
#include <linux/fuse.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include "guest.h"

/* A command may reopen its streams after it has changed to another user. */
#define FIFO_MODE (S_IFIFO | 0666)
#define MAX_WAKE_MILLISECONDS 100000

enum { INPUT, OUTPUT, FIFO_COUNT };

static struct pollfd connections[FIFO_COUNT];
static int reopen_notices[2];
static _Atomic pid_t waker;

static void reply(int fd, const struct fuse_in_header *request, int error,
                  const void *data, size_t length)
{
    struct fuse_out_header header = {
        .len = sizeof(header) + (error ? 0 : length),
        .error = -error,
        .unique = request->unique,
    };
    const struct iovec parts[] = {
        { &header, sizeof(header) },
        { (void *)data, header.len - sizeof(header) },
    };

    /* ENOENT: the caller was killed meanwhile. */
    if (writev(fd, parts, ARRAY_SIZE(parts)) < 0 && errno != ENOENT) {
        perror("answering FUSE");
    }
}

static void serve_request(int which)
{
    static const struct fuse_init_out version = {
        .major = FUSE_KERNEL_VERSION,
        .minor = FUSE_KERNEL_MINOR_VERSION,
    };
    /* Valid for no time, so that every caller has to ask. */
    static const struct fuse_attr_out attributes = {
        .attr = { .ino = FUSE_ROOT_ID, .mode = FIFO_MODE, .nlink = 1 },
    };
    static const struct fuse_statfs_out no_space;
    static union {
        struct fuse_in_header header;
        char bytes[FUSE_MIN_READ_BUFFER];
    } buffer;
    const struct fuse_in_header *request = &buffer.header;
    int fd = connections[which].fd;

    if (read(fd, &buffer, sizeof(buffer)) < 0) {
        connections[which].fd = errno == ENODEV ? -1 : fd;
        return;
    }
    switch (request->opcode) {
    case FUSE_INIT:
        reply(fd, request, 0, &version, sizeof(version));
        break;
    case FUSE_GETATTR:
    case FUSE_SETATTR:
        reply(fd, request, is_perf((int)request->pid) ? EOPNOTSUPP : 0,
              &attributes, sizeof(attributes));
        if (which == INPUT && (pid_t)request->pid != waker &&
            write(reopen_notices[1], "", 1) < 0 && errno != EAGAIN) {
            perror("noting a reader of stdin");
        }
        break;
    case FUSE_STATFS:
        reply(fd, request, 0, &no_space, sizeof(no_space));
        break;
    case FUSE_FORGET:
    case FUSE_BATCH_FORGET:
    case FUSE_INTERRUPT:
        break;
    default:
        reply(fd, request, ENOSYS, NULL, 0);
    }
}

static void *serve(void *unused)
{
    for (;;) {
        poll(connections, FIFO_COUNT, -1);
        for (int which = 0; which < FIFO_COUNT; which++) {
            if (connections[which].revents) {
                serve_request(which);
            }
        }
    }
    return NULL;
}

/*
 * To open a FIFO is to wait for a writer, and once the input has ended there is
 * none. We hear of the permission check just before that wait, but not of the
 * wait itself, so a writer then comes and goes at growing intervals.
 */
static void *wake_readers(void *unused)
{
    struct pollfd notices = { .fd = reopen_notices[0], .events = POLLIN };
    int delay = -1;
    char bytes[256];

    waker = gettid();
    for (;;) {
        if (poll(&notices, 1, delay) > 0 &&
            read(notices.fd, bytes, sizeof(bytes)) > 0) {
            delay = 1;
        } else {
            delay = delay < MAX_WAKE_MILLISECONDS ? delay * 4 : -1;
        }
        close(open(STDIN_FIFO, O_WRONLY | O_NONBLOCK | O_CLOEXEC));
    }
    return NULL;
}

static bool mount_fifo(int which, const char *path, const char *more_options)
{
    int fd = open("/dev/fuse", O_RDWR | O_NONBLOCK | O_CLOEXEC);
    char options[128];

    if (fd < 0) {
        return false;
    }
    connections[which] = (struct pollfd) { .fd = fd, .events = POLLIN };
    snprintf(options, sizeof(options),
             "fd=%d,rootmode=%o,user_id=0,group_id=0,allow_other%s", fd,
             FIFO_MODE, more_options);
    write_file(path, "");
    return mount("brbe-vm", path, "fuse", 0, options) == 0;
}

bool fifos_start(void)
{
    sigset_t all, before;
    pthread_t thread;
    bool started;

    /* default_permissions has the kernel ask us before each open. */
    if (!mount_fifo(INPUT, STDIN_FIFO, ",default_permissions") ||
        !mount_fifo(OUTPUT, STDOUT_FIFO, "") ||
        pipe2(reopen_notices, O_NONBLOCK | O_CLOEXEC) < 0) {
        return false;
    }
    /* Signals are for the relay. */
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    started = pthread_create(&thread, NULL, serve, NULL) == 0 &&
              pthread_create(&thread, NULL, wake_readers, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}
