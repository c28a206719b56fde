/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Operations on the names in a directory. */
#include "qemu/osdep.h"
#include "operations.h"

/* Bounds a race with a program that keeps making and deleting the same name */
#define MAX_CREATE_TRIES 100

static int open_name(const FsRequest *request)
{
    return fs_open_at(request->fd, request->strings[0], O_PATH | O_NOFOLLOW, 0);
}

int fs_lookup(FsRequest *request)
{
    int fd = open_name(request);

    if (fd == -ENOENT && request->share->constant) {
        struct fuse_entry_out absent = {
            .entry_valid = fs_validity(request->share),
        };

        return fs_reply(request, &absent, sizeof(absent));
    }
    return fd < 0 ? fd : fs_reply_entry(request, fd, request->strings[0], NULL);
}

int fs_readlink(FsRequest *request)
{
    char target[PATH_MAX];
    ssize_t length = readlinkat(request->fd, "", target, sizeof(target));

    return length < 0 ? -errno : fs_reply(request, target, length);
}

/* A new file belongs to the guest's user who made it. */
static int give_to_maker(const FsRequest *request, int fd)
{
    const struct fuse_in_header *maker = &request->header;
    struct stat directory, made;
    int error;

    if (!maker->uid && !maker->gid) {
        return 0;
    }
    if (fstat(request->fd, &directory) < 0 || fstat(fd, &made) < 0) {
        return -errno;
    }
    error = fs_change_owner(fd, maker->uid,
                            directory.st_mode & S_ISGID ? -1 : maker->gid);
    /* The change of owner has cleared set-user-ID and set-group-ID. */
    if (!error && S_ISREG(made.st_mode) &&
        (made.st_mode & (S_ISUID | S_ISGID))) {
        error = fs_result(chmod(fs_fd_path(fd).text, made.st_mode));
    }
    return error;
}

static int adopt(const FsRequest *request, int fd)
{
    fs_ledger_made(request->share, fd);
    if (request->header.opcode != FUSE_TMPFILE) {
        fs_ledger_written(request->share, request->fd);
    }
    return give_to_maker(request, fd);
}

/* Replies to a request that makes a name. @result is the system call's. */
static int reply_new_name(FsRequest *request, int result)
{
    int fd = result < 0 ? -errno : open_name(request);
    int error = fd < 0 ? fd : adopt(request, fd);

    if (fd >= 0 && error) {
        close(fd);
    }
    return error ?: fs_reply_entry(request, fd, request->strings[0], NULL);
}

/*
 * The host's kernel applies the guest's umask, since only it knows whether a
 * default ACL takes the umask's place.
 */
#define WITH_UMASK(mask, call)              \
    ({                                      \
        mode_t own_mask_ = umask(mask);     \
        int result_ = (call);               \
        umask(own_mask_);                   \
        result_;                            \
    })

int fs_mknod(FsRequest *request)
{
    const struct fuse_mknod_in *in = request->arguments;

    return reply_new_name(request, WITH_UMASK(in->umask,
        mknodat(request->fd, request->strings[0], in->mode, in->rdev)));
}

int fs_mkdir(FsRequest *request)
{
    const struct fuse_mkdir_in *in = request->arguments;

    return reply_new_name(request, WITH_UMASK(in->umask,
        mkdirat(request->fd, request->strings[0], in->mode)));
}

int fs_symlink(FsRequest *request)
{
    return reply_new_name(request, symlinkat(request->strings[1], request->fd,
                                             request->strings[0]));
}

/* Takes over the open file @fd. */
static int reply_created(FsRequest *request, int fd, bool is_new)
{
    const struct fuse_create_in *in = request->arguments;
    int error = is_new ? adopt(request, fd) : 0;
    int path_fd = error ?: fs_reopen(fd, O_PATH);
    uint64_t node_id = 0;

    error = path_fd < 0 ? path_fd :
            fs_reply_entry(request, path_fd, request->strings[0], &node_id);
    if (error) {
        close(fd);
        return error;
    }
    return fs_reply_file(request, node_id, fd, in->flags);
}

static int open_new(const FsRequest *request, const char *name, int flags)
{
    const struct fuse_create_in *in = request->arguments;

    return WITH_UMASK(in->umask,
        fs_open_at(request->fd, name, flags | (in->flags & O_ACCMODE),
                   in->mode));
}

/* Opens a file that someone else has made since the guest's look-up. */
static int open_existing(const FsRequest *request)
{
    const struct fuse_create_in *in = request->arguments;
    int path_fd = open_name(request), fd;
    struct stat info;

    if (path_fd < 0) {
        return path_fd;
    }
    /* ESTALE makes Linux look again, and handle a link or a FIFO itself. */
    fd = fstat(path_fd, &info) < 0 || !S_ISREG(info.st_mode) ? -ESTALE :
         fs_open_regular(request->share, path_fd, in->flags, in->open_flags);
    close(path_fd);
    return fd;
}

int fs_create(FsRequest *request)
{
    const struct fuse_create_in *in = request->arguments;

    for (int tries = 0; tries < MAX_CREATE_TRIES; tries++) {
        int fd = open_new(request, request->strings[0], O_CREAT | O_EXCL);

        if (fd != -EEXIST || (in->flags & O_EXCL)) {
            return fd < 0 ? fd : reply_created(request, fd, true);
        }
        fd = open_existing(request);
        if (fd != -ENOENT) {
            return fd < 0 ? fd : reply_created(request, fd, false);
        }
    }
    return -ESTALE;
}

int fs_tmpfile(FsRequest *request)
{
    const struct fuse_create_in *in = request->arguments;
    int fd = open_new(request, ".", O_TMPFILE | (in->flags & O_EXCL));

    return fd < 0 ? fd : reply_created(request, fd, true);
}

/*
 * Returns the descriptor of a second node that the request changes, or a
 * negative errno. The node keeps the descriptor.
 */
static int writable_fd(FsRequest *request, uint64_t id)
{
    const FsNode *node = fs_node_find(request->share, id);

    return !node ? -ESTALE : node->read_only ? -EROFS : node->fd;
}

int fs_link(FsRequest *request)
{
    const struct fuse_link_in *in = request->arguments;
    int file = writable_fd(request, in->oldnodeid), fd;

    if (file < 0) {
        return file;
    }
    if (linkat(AT_FDCWD, fs_fd_path(file).text, request->fd,
               request->strings[0], AT_SYMLINK_FOLLOW) < 0) {
        return -errno;
    }
    fs_ledger_status_changed(fs_ledger_find(request->share, file, ""));
    fs_ledger_written(request->share, request->fd);
    /* Reopen the descriptor: by now, the name may be another file's. */
    fd = fs_reopen(file, O_PATH);
    return fd < 0 ? fd : fs_reply_entry(request, fd, request->strings[0], NULL);
}

static int remove_name(FsRequest *request, int flags)
{
    const char *name = request->strings[0];
    FsRecord *removed = fs_ledger_find(request->share, request->fd, name);

    if (unlinkat(request->fd, name, flags) < 0) {
        return -errno;
    }
    fs_ledger_status_changed(removed);
    fs_ledger_written(request->share, request->fd);
    return 0;
}

int fs_unlink(FsRequest *request)
{
    return remove_name(request, 0);
}

int fs_rmdir(FsRequest *request)
{
    return remove_name(request, AT_REMOVEDIR);
}

static int rename_into(FsRequest *request, uint64_t directory, unsigned flags)
{
    const FsShare *share = request->share;
    const char *from = request->strings[0], *to = request->strings[1];
    int fd = writable_fd(request, directory);
    FsRecord *moved, *replaced;

    if (fd < 0) {
        return fd;
    }
    moved = fs_ledger_find(share, request->fd, from);
    replaced = fs_ledger_find(share, fd, to);
    if (renameat2(request->fd, from, fd, to, flags) < 0) {
        /* For a directory in the way XFS gives EEXIST, as POSIX allows. */
        return share->date && !flags && errno == EEXIST ? -ENOTEMPTY : -errno;
    }
    fs_ledger_status_changed(moved);
    fs_ledger_status_changed(replaced);
    fs_ledger_written(share, request->fd);
    fs_ledger_written(share, fd);
    return 0;
}

int fs_rename(FsRequest *request)
{
    const struct fuse_rename_in *in = request->arguments;

    return rename_into(request, in->newdir, 0);
}

int fs_rename2(FsRequest *request)
{
    const struct fuse_rename2_in *in = request->arguments;

    return rename_into(request, in->newdir, in->flags);
}
