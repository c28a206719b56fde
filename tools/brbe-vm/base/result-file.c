/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Delivers a result from an unnamed draft: by renaming where that is possible,
 * and otherwise by copying.
 */
#include "base/result-file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "base/io.h"
#include "base/output.h"
#include "base/progress.h"
#include "base/util.h"

#define MAX_LINKS 40
#define RECHECK_MILLISECONDS 50

typedef enum {
    BY_RENAMING,
    BY_OVERWRITING,     /* a file that we may write, but cannot replace */
    BY_STREAMING,       /* a FIFO or a device */
    BY_OUR_STREAM,      /* stdout or stderr, after our other output */
} Delivery;

struct ResultFile {
    const char *option, *path;
    Delivery delivery;
    int fd;             /* what @path was at the start, or -1 */
    struct stat old;
    int dir;            /* @dir and @name are for BY_RENAMING */
    char *name;
    FILE *draft;
};

/* Unlike realpath(), this follows a link to a file that does not exist yet. */
static char *follow_links(const char *path)
{
    char *result = g_strdup(path);

    for (int i = 0; i < MAX_LINKS; i++) {
        g_autofree char *target = g_file_read_link(result, NULL);
        g_autofree char *dir = g_path_get_dirname(result);

        if (!target) {
            break;
        }
        g_free(result);
        result = g_build_filename(*target == '/' ? "/" : dir, target, NULL);
    }
    return result;
}

static bool is_old_file(const ResultFile *file, int dir, const char *name)
{
    struct stat info;

    return fstatat(dir, name, &info, AT_EMPTY_PATH) == 0 &&
           info.st_dev == file->old.st_dev && info.st_ino == file->old.st_ino;
}

static bool can_create(const ResultFile *file)
{
    return file->dir >= 0 && faccessat(file->dir, ".", W_OK, 0) == 0;
}

static bool can_replace(const ResultFile *file)
{
    struct statx info = { 0 };

    statx(file->fd, "", AT_EMPTY_PATH, 0, &info);
    return can_create(file) && is_old_file(file, file->dir, file->name) &&
           !(info.stx_attributes & STATX_ATTR_MOUNT_ROOT) &&
           (geteuid() == 0 || geteuid() == file->old.st_uid);
}

/* This and the other functions that can fail leave the cause in errno. */
static bool choose_delivery(ResultFile *file)
{
    file->fd = open(file->path, O_PATH | O_CLOEXEC);
    if (file->fd < 0) {
        file->delivery = BY_RENAMING;
        return errno == ENOENT && *file->path && can_create(file);
    }
    fstat(file->fd, &file->old);
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        if (is_old_file(file, stream, "")) {
            close(file->fd);
            file->fd = stream;
            file->delivery = BY_OUR_STREAM;
            return true;
        }
    }
    file->delivery = !S_ISREG(file->old.st_mode) ? BY_STREAMING :
                     can_replace(file) ? BY_RENAMING : BY_OVERWRITING;
    errno = EISDIR;
    return !S_ISDIR(file->old.st_mode) && access(file->path, W_OK) == 0;
}

ResultFile *result_file_open(const char *option, const char *path)
{
    g_autofree char *target = follow_links(path);
    g_autofree char *dir = g_path_get_dirname(target);
    ResultFile *file = g_new0(ResultFile, 1);
    int draft = -1;

    file->option = option;
    file->path = path;
    file->name = g_path_get_basename(target);
    file->dir = open(dir, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (!choose_delivery(file)) {
        fail("%s: cannot write '%s': %s", option, path, g_strerror(errno));
    }
    if (file->delivery == BY_RENAMING) {
        draft = openat(file->dir, ".", O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    }
    /* Keep the draft in memory if there are no unnamed files, as on NFS. */
    file->draft = fdopen(draft >= 0 ? draft : memory_file(NULL, 0), "w");
    return file;
}

FILE *result_file_draft(const ResultFile *file)
{
    return file->draft;
}

/* As with stdout, an interrupted run does not wait long for a reader. */
static bool has_patience(gint64 waiting_since)
{
    errno = ECANCELED;
    return !work_is_cancelled() &&
           (!interrupted() ||
            g_get_monotonic_time() - waiting_since < READER_PATIENCE);
}

static bool copy_draft(const ResultFile *file, int to)
{
    struct pollfd room = { .fd = to, .events = POLLOUT };
    gint64 last_write = g_get_monotonic_time();
    off_t done = 0, size = ftello(file->draft);

    while (done < size && has_patience(last_write)) {
        /* A pipe that has any room takes this much without blocking. */
        char buffer[PIPE_BUF];
        ssize_t length;

        if (poll(&room, 1, RECHECK_MILLISECONDS) <= 0) {
            continue;
        }
        length = pread(fileno(file->draft), buffer, sizeof(buffer), done);
        length = length < 0 ? length : write(to, buffer, length);
        if (length < 0 && errno != EAGAIN) {
            break;
        }
        done += MAX(length, 0);
        last_write = g_get_monotonic_time();
        progress_set(done, size);
    }
    return done == size;
}

static bool close_after(int fd, bool succeeded)
{
    int cause = errno;

    if (fd >= 0 && close(fd) < 0 && succeeded) {
        return false;
    }
    errno = cause;
    return succeeded;
}

/* Gives @fd the old file's owner and mode, and syncs it to the disk. */
static bool settle(const ResultFile *file, int fd)
{
    if (file->fd >= 0) {
        /* Ignore errors: owner and mode are not worth losing the result for. */
        (void)!fchown(fd, file->old.st_uid, file->old.st_gid);
        fchmod(fd, file->old.st_mode & ACCESSPERMS);
    }
    return fsync(fd) == 0;
}

static bool name_draft(const ResultFile *file, const char *name)
{
    g_autofree char *unnamed = descriptor_path(fileno(file->draft));
    int fd;

    if (!settle(file, fileno(file->draft))) {
        return false;
    }
    if (linkat(AT_FDCWD, unnamed, file->dir, name, AT_SYMLINK_FOLLOW) == 0) {
        return true;
    }
    fd = openat(file->dir, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                file->fd >= 0 ? 0600 : 0666);
    return close_after(fd, fd >= 0 && copy_draft(file, fd) && settle(file, fd));
}

static bool rename_draft(const ResultFile *file)
{
    g_autofree char *name = g_strdup_printf(".brbe-vm-%08x", g_random_int());
    bool renamed = name_draft(file, name) &&
                   renameat(file->dir, name, file->dir, file->name) == 0;
    int cause = errno;

    unlinkat(file->dir, name, 0);
    errno = cause;
    return renamed;
}

/* Opens the old file for writing. For a FIFO, waits until there is a reader. */
static int reopen(const ResultFile *file)
{
    g_autofree char *path = descriptor_path(file->fd);
    gint64 start = g_get_monotonic_time();

    for (;;) {
        int fd = open(path, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);

        if (fd >= 0 || errno != ENXIO || !S_ISFIFO(file->old.st_mode) ||
            !has_patience(start)) {
            return fd;
        }
        poll(NULL, 0, RECHECK_MILLISECONDS);
    }
}

/*
 * Reserves the space first and ignores interruptions, so that the old file is
 * not left half overwritten.
 */
static bool overwrite(const ResultFile *file, int fd)
{
    g_autoptr(GMappedFile) draft =
        g_mapped_file_new_from_fd(fileno(file->draft), false, NULL);
    off_t size = ftello(file->draft);

    return draft &&
           (fallocate(fd, FALLOC_FL_KEEP_SIZE, 0, size) == 0 ||
            errno == EOPNOTSUPP) &&
           write_all(fd, g_mapped_file_get_contents(draft), size) &&
           ftruncate(fd, size) == 0;
}

static bool deliver(const ResultFile *file)
{
    int fd;

    switch (file->delivery) {
    case BY_RENAMING:
        return rename_draft(file);
    case BY_OVERWRITING:
        fd = reopen(file);
        return close_after(fd, fd >= 0 && overwrite(file, fd));
    case BY_STREAMING:
        fd = reopen(file);
        return close_after(fd, fd >= 0 && copy_draft(file, fd));
    default:
        progress_end();
        output_drain();
        return copy_draft(file, file->fd);
    }
}

bool result_file_commit(const ResultFile *file)
{
    if (fflush(file->draft) == 0 && !ferror(file->draft) && deliver(file)) {
        return true;
    }
    note("%s: cannot write '%s': %s", file->option, file->path,
         errno == ECANCELED ? "the run was interrupted before all was taken" :
                              write_error_text(errno));
    return false;
}
