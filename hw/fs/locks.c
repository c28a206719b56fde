/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The guest's locks, taken on the host so that all programs and guests see
 * them. A flock belongs to an open file on both sides. POSIX locks belong to a
 * process, so each guest process gets its own open file on the host, which
 * holds its locks as open file description (OFD) locks.
 */
#include "qemu/osdep.h"
#include <sys/file.h>
#include "operations.h"

#define END_OF_FILE INT64_MAX

static FsLockOwner *find_owner(const FsNode *node, uint64_t id)
{
    for (GSList *item = node->lock_owners; item; item = item->next) {
        FsLockOwner *owner = item->data;

        if (owner->id == id) {
            return owner;
        }
    }
    return NULL;
}

/* Returns the descriptor that holds the locks of the request's owner. */
static int owner_fd(FsRequest *request)
{
    const struct fuse_lk_in *in = request->arguments;
    FsNode *node = request->node;
    FsLockOwner *owner = find_owner(node, in->owner);
    int fd;

    if (owner) {
        return owner->fd;
    }
    /* The owner may go on to lock through a handle with other access. */
    fd = node->read_only ? -EROFS : fs_reopen(request->fd, O_RDWR);
    if (fd < 0) {
        fd = fs_reopen(request->fd, request->handle->access);
    }
    if (fd < 0) {
        return -ENOLCK;
    }
    owner = g_new(FsLockOwner, 1);
    *owner = (FsLockOwner) {
        .id = in->owner,
        .handle_id = request->handle->id,
        .pid = in->lk.pid,
        .fd = fd,
    };
    node->lock_owners = g_slist_prepend(node->lock_owners, owner);
    return fd;
}

static struct flock host_lock(const struct fuse_file_lock *lock)
{
    return (struct flock) {
        .l_type = lock->type,
        .l_whence = SEEK_SET,
        .l_start = lock->start,
        .l_len = lock->end == END_OF_FILE ? 0 : lock->end - lock->start + 1,
    };
}

/*
 * Returns the guest's PID of the holder of @held, or 0 for a holder outside the
 * guest. The host reports no PID for an OFD lock, but the holder is the only
 * owner whom @held does not block.
 */
static uint32_t holder_of(const FsNode *node, const struct flock *held)
{
    for (GSList *item = node->lock_owners; item; item = item->next) {
        const FsLockOwner *owner = item->data;
        struct flock probe = *held;

        probe.l_type = F_WRLCK;
        probe.l_pid = 0;
        if (fcntl(owner->fd, F_OFD_GETLK, &probe) == 0 &&
            (probe.l_type != held->l_type || probe.l_start != held->l_start ||
             probe.l_len != held->l_len)) {
            return owner->pid;
        }
    }
    return 0;
}

int fs_getlk(FsRequest *request)
{
    const struct fuse_lk_in *in = request->arguments;
    const FsLockOwner *owner = find_owner(request->node, in->owner);
    struct flock lock = host_lock(&in->lk);
    struct fuse_lk_out out = { 0 };

    if (fcntl(owner ? owner->fd : request->handle->fd, F_OFD_GETLK,
              &lock) < 0) {
        return -errno;
    }
    out.lk.type = lock.l_type;
    if (lock.l_type != F_UNLCK) {
        out.lk.start = lock.l_start;
        out.lk.end = lock.l_len ? lock.l_start + lock.l_len - 1 : END_OF_FILE;
        out.lk.pid = holder_of(request->node, &lock);
    }
    return fs_reply(request, &out, sizeof(out));
}

static int try_flock(FsRequest *request, uint32_t type)
{
    int operation = type == F_RDLCK ? LOCK_SH :
                    type == F_WRLCK ? LOCK_EX : LOCK_UN;

    return fs_result(flock(request->handle->fd, operation | LOCK_NB));
}

static int try_posix_lock(FsRequest *request, const struct fuse_lk_in *in)
{
    struct flock lock = host_lock(&in->lk);
    int fd;

    if (lock.l_type == F_UNLCK && !find_owner(request->node, in->owner)) {
        return 0;
    }
    fd = owner_fd(request);
    return fd < 0 ? fd : fs_result(fcntl(fd, F_OFD_SETLK, &lock));
}

int fs_setlk(FsRequest *request)
{
    const struct fuse_lk_in *in = request->arguments;
    int error;

    if (!S_ISREG(request->node->type)) {
        return -EINVAL;
    }
    error = in->lk_flags & FUSE_LK_FLOCK ? try_flock(request, in->lk.type)
                                         : try_posix_lock(request, in);
    return error == -EAGAIN && request->header.opcode == FUSE_SETLKW ?
           FS_WAITS : error;
}

/* A process loses its POSIX locks when it closes any descriptor of the file. */
int fs_flush(FsRequest *request)
{
    const struct fuse_flush_in *in = request->arguments;
    FsLockOwner *owner = find_owner(request->node, in->lock_owner);

    if (owner) {
        fs_lock_owner_free(request->node, owner);
    }
    /* A host's NFS reports a failed write only when a descriptor is closed. */
    return request->handle->access == O_RDONLY ? 0 :
           fs_result(close(qemu_dup(request->handle->fd)));
}

/* The guest's OFD locks belong to the open file, and end at its release. */
void fs_release_locks(FsNode *node, const FsHandle *handle)
{
    for (GSList *item = node->lock_owners; item;) {
        FsLockOwner *owner = item->data;

        item = item->next;
        if (owner->handle_id == handle->id) {
            fs_lock_owner_free(node, owner);
        }
    }
}
