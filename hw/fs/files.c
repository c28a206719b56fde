/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Opening files, and operations on their contents. */
#include "qemu/osdep.h"
#include "qemu/iov.h"
#include "qemu/units.h"
#include "operations.h"

/*
 * The most that one request copies, so that QEMU can do other work before the
 * guest asks for the rest
 */
#define MAX_COPY (16 * MiB)

/*
 * Returns the FOPEN_* flags for a file. If the file bypasses the guest's page
 * cache, each read sees the host's present contents, and an append arrives in
 * one piece, where the cache would cut it at a page's end. Other writes need
 * the cache: perf writes straight from its ring buffer, whose pages Linux
 * cannot hand to a device.
 */
static uint32_t caching_of(const FsRequest *request, uint32_t guest_flags)
{
    bool only_reads = (guest_flags & O_ACCMODE) == O_RDONLY;

    if (request->share->constant) {
        return FOPEN_KEEP_CACHE | FOPEN_NOFLUSH;
    }
    return (guest_flags & O_APPEND) ||
           (only_reads && fs_mount_of(request)->maps_uncached_files) ?
           FOPEN_DIRECT_IO : 0;
}

static int reply_handle(FsRequest *request, uint64_t node_id, int fd,
                        int access, uint32_t caching)
{
    struct fuse_open_out out = {
        .fh = fs_handle_new(request->share, node_id, fd, access)->id,
        .open_flags = caching,
    };

    return fs_reply(request, &out, sizeof(out));
}

int fs_reply_file(FsRequest *request, uint64_t node_id, int fd,
                  uint32_t guest_flags)
{
    return reply_handle(request, node_id, fd, guest_flags & O_ACCMODE,
                        caching_of(request, guest_flags));
}

int fs_open_regular(const FsShare *share, int path_fd, uint32_t guest_flags,
                    uint32_t fuse_flags)
{
    int error = 0, fd;

    if (fuse_flags & FUSE_OPEN_KILL_SUIDGID) {
        error = fs_drop_privileges(path_fd);
    }
    fd = error ?: fs_reopen(path_fd, guest_flags & (O_ACCMODE | O_TRUNC));
    if (fd >= 0 && (guest_flags & O_TRUNC)) {
        fs_ledger_written(share, fd);
    }
    return fd;
}

int fs_open(FsRequest *request)
{
    const struct fuse_open_in *in = request->arguments;
    int fd;

    /* Never open the host's devices and FIFOs: the guest has its own. */
    if (!S_ISREG(request->node->type)) {
        return -EINVAL;
    }
    if (request->node->read_only &&
        ((in->flags & (O_ACCMODE | O_TRUNC)) || in->open_flags)) {
        return -EROFS;
    }
    request->share->was_written |= (in->flags & (O_ACCMODE | O_TRUNC)) != 0;
    fd = fs_open_regular(request->share, request->fd, in->flags,
                         in->open_flags);
    return fd < 0 ? fd : fs_reply_file(request, request->node->id, fd,
                                       in->flags);
}

int fs_opendir(FsRequest *request)
{
    int fd = fs_reopen(request->fd, O_RDONLY | O_DIRECTORY);

    return fd < 0 ? fd :
           reply_handle(request, request->node->id, fd, O_RDONLY,
                        request->share->constant ?
                        FOPEN_KEEP_CACHE | FOPEN_CACHE_DIR : 0);
}

int fs_release(FsRequest *request)
{
    fs_release_locks(request->node, request->handle);
    fs_handle_close(request->share, request->handle);
    return 0;
}

int fs_read(FsRequest *request)
{
    const struct fuse_read_in *in = request->arguments;
    const VirtQueueElement *element = &request->element;
    QEMU_UNINITIALIZED struct iovec data[VIRTQUEUE_MAX_SIZE];
    unsigned count;
    ssize_t length;

    if (in->size > fs_reply_room(request)) {
        return -EINVAL;
    }
    count = iov_copy(data, ARRAY_SIZE(data), element->in_sg, element->in_num,
                     sizeof(struct fuse_out_header), in->size);
    length = preadv(request->handle->fd, data, count, in->offset);
    request->reply_length = MAX(length, 0);
    return fs_result(length);
}

static int write_flags(const struct fuse_write_in *in)
{
    /* The write-back of a mapping borrows whichever handle it can find. */
    if (in->write_flags & FUSE_WRITE_CACHE) {
        return 0;
    }
    return (in->flags & O_APPEND ? RWF_APPEND : 0) |
           (in->flags & O_DSYNC ? RWF_DSYNC : 0) |
           ((in->flags & O_SYNC) == O_SYNC ? RWF_SYNC : 0);
}

int fs_write(FsRequest *request)
{
    const struct fuse_write_in *in = request->arguments;
    const VirtQueueElement *element = &request->element;
    QEMU_UNINITIALIZED struct iovec pages[VIRTQUEUE_MAX_SIZE];
    struct iovec *data = pages;
    unsigned count = iov_copy(pages, ARRAY_SIZE(pages), element->out_sg,
                              element->out_num,
                              sizeof(request->header) + sizeof(*in), in->size);
    int fd = request->handle->fd, error = 0;
    struct fuse_write_out out = { 0 };

    if (fs_perf_pace_holds(&request->handle->pace, data, count)) {
        return FS_WAITS;
    }
    if (in->write_flags & FUSE_WRITE_KILL_SUIDGID) {
        error = fs_drop_privileges(fd);
    }
    /* Finish a write-back: Linux would treat a short write as complete. */
    while (!error && count) {
        ssize_t length = pwritev2(fd, data, count, in->offset + out.size,
                                  write_flags(in));

        if (length <= 0) {
            return length ? -errno : -EIO;
        }
        fs_ledger_written(request->share, fd);
        out.size += length;
        if (!(in->write_flags & FUSE_WRITE_CACHE)) {
            break;
        }
        iov_discard_front(&data, &count, length);
    }
    return error ?: fs_reply(request, &out, sizeof(out));
}

int fs_fallocate(FsRequest *request)
{
    const struct fuse_fallocate_in *in = request->arguments;
    int fd = request->handle->fd, mode = in->mode, error = 0;

    /* tmpfs and others cannot zero a range, but can make a hole and fill it. */
    if (request->share->date &&
        (mode & ~FALLOC_FL_KEEP_SIZE) == FALLOC_FL_ZERO_RANGE) {
        error = fs_result(fallocate(fd,
                                    FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE,
                                    in->offset, in->length));
        mode &= ~FALLOC_FL_ZERO_RANGE;
    }
    error = error ?: fs_result(fallocate(fd, mode, in->offset, in->length));
    if (!error) {
        fs_ledger_written(request->share, fd);
    }
    return error;
}

int fs_lseek(FsRequest *request)
{
    const struct fuse_lseek_in *in = request->arguments;
    off_t offset = lseek(request->handle->fd, in->offset, in->whence);
    struct fuse_lseek_out out = { .offset = offset };

    return offset < 0 ? -errno : fs_reply(request, &out, sizeof(out));
}

int fs_copy_file_range(FsRequest *request)
{
    const struct fuse_copy_file_range_in *in = request->arguments;
    const FsHandle *target = fs_handle_find(request->share, in->fh_out);
    off_t from = in->off_in, to = in->off_out;
    struct fuse_write_out out = { 0 };
    ssize_t length;

    if (!target) {
        return -EBADF;
    }
    length = copy_file_range(request->handle->fd, &from, target->fd, &to,
                             MIN(in->len, MAX_COPY), 0);
    out.size = length;
    return length < 0 ? -errno : fs_reply(request, &out, sizeof(out));
}
