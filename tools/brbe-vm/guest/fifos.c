/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The command's stdin and stdout. Only a pipe both acts as a plain stream and
 * can be opened again through /proc. But if either stream is a pipe, perf uses
 * the pipe as its data file and ignores perf.data, unless fstat() fails.
 *
 * So each stream is a FIFO that is the root of a FUSE file system. The kernel
 * moves the data as for any pipe, and asks us only for the file's attributes.
 * We answer every program but perf, whose fstat() we fail unless perf's data is
 * on stdin (see perf-input.c).
 */
#include <errno.h>
#include <fcntl.h>
#include <linux/fuse.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include "guest.h"
#include "perf-input.h"

/* A command may reopen its streams after it has changed to another user. */
#define FIFO_MODE (S_IFIFO | 0666)
#define MAX_WAKE_MILLISECONDS 100000
#define RETRY_MILLISECONDS 50
#define RETRIES_BEFORE_NOTE 200

enum { INPUT, OUTPUT, FIFO_COUNT };

static struct pollfd connections[FIFO_COUNT];
static int reopen_notices[2];
static _Atomic pid_t waker;
static _Atomic int command_stderr = -1;

/* Requests from perf that we hold until we know what is on stdin */
static uint64_t held[64];
static size_t held_count;

static void reply(int fd, uint64_t unique, int error, const void *data,
                  size_t length)
{
    struct fuse_out_header header = {
        .len = sizeof(header) + (error ? 0 : length),
        .error = -error,
        .unique = unique,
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

static void reply_attributes(int which, uint64_t unique, bool hide)
{
    /* The kernel may not cache the attributes, so every caller asks us. */
    static const struct fuse_attr_out attributes = {
        .attr = { .ino = FUSE_ROOT_ID, .mode = FIFO_MODE, .nlink = 1 },
    };

    reply(connections[which].fd, unique, hide ? EOPNOTSUPP : 0, &attributes,
          sizeof(attributes));
}

static void answer_perf_about_stdin(uint64_t unique)
{
    PerfInput choice = perf_input_choose();

    if (choice == PERF_MUST_WAIT && held_count < ARRAY_SIZE(held)) {
        held[held_count++] = unique;
    } else {
        reply_attributes(INPUT, unique, choice == PERF_READS_FILE);
    }
}

static void retry_held(void)
{
    size_t count = held_count;

    held_count = 0;
    for (size_t i = 0; i < count; i++) {
        answer_perf_about_stdin(held[i]);
    }
}

/*
 * Answers a held request whose perf has been signalled. Report the pipe: EINTR
 * would make perf read perf.data.
 */
static void release_held(uint64_t unique)
{
    for (size_t i = 0; i < held_count; i++) {
        if (held[i] == unique) {
            held[i] = held[--held_count];
            reply_attributes(INPUT, unique, false);
        }
    }
}

static void serve_attributes(int which, const struct fuse_in_header *request)
{
    bool from_perf = is_perf((int)request->pid);

    if (from_perf && which == INPUT) {
        answer_perf_about_stdin(request->unique);
    } else {
        reply_attributes(which, request->unique, from_perf);
    }
    if (which == INPUT && (pid_t)request->pid != waker &&
        write(reopen_notices[1], "", 1) < 0 && errno != EAGAIN) {
        perror("noting a reader of stdin");
    }
}

static void serve_request(int which)
{
    static const struct fuse_init_out version = {
        .major = FUSE_KERNEL_VERSION,
        .minor = FUSE_KERNEL_MINOR_VERSION,
    };
    static const struct fuse_statfs_out no_space;
    static union {
        struct {
            struct fuse_in_header header;
            struct fuse_interrupt_in interrupted;
        };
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
        reply(fd, request->unique, 0, &version, sizeof(version));
        break;
    case FUSE_GETATTR:
    case FUSE_SETATTR:
        serve_attributes(which, request);
        break;
    case FUSE_STATFS:
        reply(fd, request->unique, 0, &no_space, sizeof(no_space));
        break;
    case FUSE_INTERRUPT:
        if (which == INPUT) {
            release_held(buffer.interrupted.unique);
        }
        break;
    case FUSE_FORGET:
    case FUSE_BATCH_FORGET:
        break;
    default:
        reply(fd, request->unique, ENOSYS, NULL, 0);
    }
}

static void *serve(void *unused)
{
    unsigned retries = 0;

    for (;;) {
        if (!poll(connections, FIFO_COUNT,
                  held_count ? RETRY_MILLISECONDS : -1) &&
            ++retries == RETRIES_BEFORE_NOTE) {
            dprintf(command_stderr, "brbe-vm: perf is waiting for the pipe on "
                    "stdin; to read a file, say '-i perf.data'\n");
        }
        retry_held();
        for (int which = 0; which < FIFO_COUNT; which++) {
            if (connections[which].revents) {
                serve_request(which);
            }
        }
    }
    return NULL;
}

/*
 * Opening a FIFO waits for a writer, and once the input has ended there is no
 * writer. We see the permission check just before that wait, but not the wait
 * itself. So after each check, open and close a writer at growing intervals.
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

static void mount_fifo(int which, const char *path, const char *more_options)
{
    int fd = open("/dev/fuse", O_RDWR | O_NONBLOCK | O_CLOEXEC);
    char options[128];

    if (fd < 0) {
        die("cannot open /dev/fuse, for which the kernel needs CONFIG_FUSE_FS");
    }
    connections[which] = (struct pollfd) { .fd = fd, .events = POLLIN };
    snprintf(options, sizeof(options),
             "fd=%d,rootmode=%o,user_id=0,group_id=0,allow_other%s", fd,
             FIFO_MODE, more_options);
    write_file(path, "");
    mount_or_die("brbe-vm", path, "fuse", 0, options, "CONFIG_FUSE_FS");
}

void fifos_start(void)
{
    /* default_permissions makes the kernel ask us before each open. */
    mount_fifo(INPUT, STDIN_FIFO, ",default_permissions");
    mount_fifo(OUTPUT, STDOUT_FIFO, "");
    if (pipe2(reopen_notices, O_NONBLOCK | O_CLOEXEC) < 0) {
        die("cannot make a pipe");
    }
    thread_start(serve, NULL);
    thread_start(wake_readers, NULL);
}

void fifos_set_stderr(int fd)
{
    command_stderr = fd;
}
