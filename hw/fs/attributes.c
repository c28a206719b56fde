/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Operations on a file's attributes, the extended ones too. */
#include "qemu/osdep.h"
#include <linux/limits.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>
#include "operations.h"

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
 * Linux names a handle only before it reads through its page cache, or seeks to
 * the end, and drops the cache if the time of modification is new. The true
 * time can miss a change, since it is coarse and can be set, so make one up.
 * No program sees that time: stat() asks again.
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
    /* An open file can be truncated whatever its mode has become. */
    if ((in->valid & FATTR_FH) && handle) {
        return error ?: fs_result(ftruncate(handle->fd, in->size));
    }
    return error ?: fs_result(truncate(fs_fd_path(request->fd).text, in->size));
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

    return fs_result(utimensat(request->fd, "", times, AT_EMPTY_PATH));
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
    return error ?: reply_attributes(request, false);
}

int fs_statfs(FsRequest *request)
{
    struct fuse_statfs_out out;
    struct statvfs info;

    if (fstatvfs(request->fd, &info) < 0) {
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

/* With a size of 0, the guest asks only how long the value is. */
static int reply_xattr(FsRequest *request, const char *name)
{
    static char value[XATTR_SIZE_MAX];
    const struct fuse_getxattr_in *in = request->arguments;
    size_t size = MIN(in->size, sizeof(value));
    FsFdPath path = fs_fd_path(request->fd);
    ssize_t length = name ? getxattr(path.text, name, value, size)
                          : listxattr(path.text, value, size);
    struct fuse_getxattr_out out = { .size = length };

    if (length < 0) {
        return -errno;
    }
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
    return fs_result(setxattr(fs_fd_path(request->fd).text, request->strings[0],
                              request->tail, in->size, in->flags));
}

int fs_removexattr(FsRequest *request)
{
    return fs_result(removexattr(fs_fd_path(request->fd).text,
                                 request->strings[0]));
}
