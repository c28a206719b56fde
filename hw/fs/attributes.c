/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Operations on a file's attributes, the extended ones too. */
#include "qemu/osdep.h"
#include <linux/limits.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>
#include "qemu/units.h"
#include "calendar.h"
#include "operations.h"

/* What statfs() reports for a share with a date, with half of each free */
#define DISK_BLOCKS (TiB / FS_BLOCK_SIZE)
#define DISK_FILES (1 << 26)

static int reply_attributes(FsRequest *request, bool reread)
{
    FsShare *share = request->share;
    struct fuse_attr_out out = { .attr_valid = fs_validity(share) };
    struct stat info;

    if (fstat(request->fd, &info) < 0) {
        return -errno;
    }
    out.attr = fs_guest_attributes(share, &info);
    if (reread) {
        out.attr.mtime = ++share->rereads;
    }
    return fs_reply(request, &out, sizeof(out));
}

/*
 * Linux passes a handle only before it reads through its page cache or seeks to
 * the end, and then drops the cache if mtime has changed. The true mtime can
 * miss a change, since it is coarse and can be set, so report a new mtime each
 * time. No program sees the false time: stat() asks again.
 */
int fs_getattr(FsRequest *request)
{
    const struct fuse_getattr_in *in = request->arguments;

    return reply_attributes(request, !request->share->constant &&
                                     (in->getattr_flags & FUSE_GETATTR_FH));
}

int fs_drop_privileges(int fd)
{
    struct stat info;
    mode_t bits;

    if (fstat(fd, &info) < 0) {
        return -errno;
    }
    bits = info.st_mode & (info.st_mode & S_IXGRP ? S_ISUID | S_ISGID
                                                  : S_ISUID);
    /* If we do not own the file, the host's kernel drops the bits instead. */
    if (bits && chmod(fs_fd_path(fd).text, info.st_mode & ~bits) < 0 &&
        errno != EPERM) {
        return -errno;
    }
    return 0;
}

static int set_size(FsRequest *request, const struct fuse_setattr_in *in)
{
    const FsHandle *handle = fs_handle_find(request->share, in->fh);
    int error = 0;

    if (in->valid & FATTR_KILL_SUIDGID) {
        error = fs_drop_privileges(request->fd);
    }
    if (error) {
        return error;
    }
    /* An open file can be truncated whatever its mode has become. */
    error = fs_result((in->valid & FATTR_FH) && handle ?
                      ftruncate(handle->fd, in->size) :
                      truncate(fs_fd_path(request->fd).text, in->size));
    if (!error) {
        fs_ledger_written(request->share, request->fd);
    }
    return error;
}

static struct timespec new_time(bool is_set, bool is_now, uint64_t seconds,
                                uint32_t nanoseconds)
{
    return (struct timespec) {
        .tv_sec = seconds,
        .tv_nsec = !is_set ? UTIME_OMIT : is_now ? UTIME_NOW : nanoseconds,
    };
}

static int set_times(FsRequest *request, const struct fuse_setattr_in *in)
{
    const struct timespec times[] = {
        new_time(in->valid & FATTR_ATIME, in->valid & FATTR_ATIME_NOW,
                 in->atime, in->atimensec),
        new_time(in->valid & FATTR_MTIME, in->valid & FATTR_MTIME_NOW,
                 in->mtime, in->mtimensec),
    };
    struct timespec stored[] = { times[0], times[1] };

    if (request->share->date) {
        stored[0] = fs_calendar_host_time(times[0]);
        stored[1] = fs_calendar_host_time(times[1]);
    }
    if (utimensat(request->fd, "", stored, AT_EMPTY_PATH) < 0) {
        return -errno;
    }
    fs_ledger_times_set(request->share, request->fd, times);
    return 0;
}

/* Updates the ledger's ctime if a change has succeeded. Returns @error. */
static int note_change(const FsRequest *request, int error)
{
    if (!error) {
        fs_ledger_status_changed(fs_ledger_find(request->share, request->fd,
                                                ""));
    }
    return error;
}

int fs_setattr(FsRequest *request)
{
    const struct fuse_setattr_in *in = request->arguments;
    int error = 0;

    /* chown(-1, -1) sets nothing, yet drops a file's privileges. */
    if ((in->valid & (FATTR_UID | FATTR_GID)) ||
        (in->valid & (FATTR_KILL_SUIDGID | FATTR_SIZE)) == FATTR_KILL_SUIDGID) {
        error = fs_change_owner(request->fd,
                                in->valid & FATTR_UID ? in->uid : -1,
                                in->valid & FATTR_GID ? in->gid : -1);
    }
    if (!error && (in->valid & FATTR_MODE)) {
        error = fs_result(chmod(fs_fd_path(request->fd).text, in->mode));
    }
    if (!error && (in->valid & FATTR_SIZE)) {
        error = set_size(request, in);
    }
    if (!error && (in->valid & (FATTR_ATIME | FATTR_MTIME))) {
        error = set_times(request, in);
    }
    return note_change(request, error) ?: reply_attributes(request, false);
}

int fs_statfs(FsRequest *request)
{
    struct fuse_statfs_out out;
    struct statvfs info = {
        .f_blocks = DISK_BLOCKS,
        .f_bfree = DISK_BLOCKS / 2,
        .f_bavail = DISK_BLOCKS / 2,
        .f_files = DISK_FILES,
        .f_ffree = DISK_FILES / 2,
        .f_bsize = FS_BLOCK_SIZE,
        .f_namemax = NAME_MAX,
        .f_frsize = FS_BLOCK_SIZE,
    };

    if (!request->share->date && fstatvfs(request->fd, &info) < 0) {
        return -errno;
    }
    out.st = (struct fuse_kstatfs) {
        .blocks = info.f_blocks,
        .bfree = info.f_bfree,
        .bavail = info.f_bavail,
        .files = info.f_files,
        .ffree = info.f_ffree,
        .bsize = info.f_bsize,
        .namelen = info.f_namemax,
        .frsize = info.f_frsize,
    };
    return fs_reply(request, &out, sizeof(out));
}

/* Each of the names in @list ends with a NUL. */
static void sort_xattr_names(char *list, size_t length)
{
    g_autofree char *copy = g_memdup2(list, length);
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (size_t at = 0; at < length; at += strlen(copy + at) + 1) {
        g_ptr_array_add(names, copy + at);
    }
    g_ptr_array_sort(names, fs_compare_names);
    for (unsigned i = 0; i < names->len; i++) {
        list = stpcpy(list, g_ptr_array_index(names, i)) + 1;
    }
}

/* With a size of 0, the guest asks only how long the value is. */
static int reply_xattr(FsRequest *request, const char *name)
{
    static char value[XATTR_SIZE_MAX];
    const struct fuse_getxattr_in *in = request->arguments;
    size_t size = MIN(in->size, sizeof(value));
    FsFdPath path = fs_fd_path(request->fd);
    ssize_t length = name ? getxattr(path.text, name, value, size)
                          : listxattr(path.text, value, size);
    struct fuse_getxattr_out out = { 0 };

    /* With a date, hide whether the host supports extended attributes. */
    if (request->share->date && length < 0 && errno == EOPNOTSUPP) {
        if (name) {
            return -ENODATA;
        }
        length = 0;
    }
    if (length < 0) {
        return -errno;
    }
    if (request->share->date && size && !name) {
        sort_xattr_names(value, length);
    }
    out.size = length;
    return size ? fs_reply(request, value, length)
                : fs_reply(request, &out, sizeof(out));
}

int fs_getxattr(FsRequest *request)
{
    return reply_xattr(request, request->strings[0]);
}

int fs_listxattr(FsRequest *request)
{
    return reply_xattr(request, NULL);
}

int fs_setxattr(FsRequest *request)
{
    const struct fuse_setxattr_in *in = request->arguments;

    if (in->size > request->tail_length) {
        return -EINVAL;
    }
    return note_change(request, fs_result(
        setxattr(fs_fd_path(request->fd).text, request->strings[0],
                 request->tail, in->size, in->flags)));
}

int fs_removexattr(FsRequest *request)
{
    return note_change(request, fs_result(
        removexattr(fs_fd_path(request->fd).text, request->strings[0])));
}
