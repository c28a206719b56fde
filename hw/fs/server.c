/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Mounts a share, checks each request and hands it to its operation. */
#include "qemu/osdep.h"
#include "migration/blocker.h"
#include "qapi/error.h"
#include "qemu/iov.h"
#include "qemu/units.h"
#include "operations.h"
#include "server.h"

/* The longest arguments are an extended attribute of 64 KiB and its name. */
#define MAX_ARGUMENTS (68 * KiB)
/* Some of the queue's entries go to a request's headers. */
#define MAX_PAGES (FS_QUEUE_SIZE - 16)
#define MAX_WRITE (64 * MiB)

typedef enum {
    CHANGES = 1 << 0,       /* refused if the node is read-only */
    HANDLE = 1 << 1,        /* the arguments start with a handle of the node */
    NAME = 1 << 2,          /* a name in the node follows the arguments */
    NEW_NAME = 1 << 3,      /* a second name follows the first */
    TEXT = 1 << 4,          /* any string follows the arguments and names */
    DATA = 1 << 5,          /* the operation reads what follows in place */
    /*
     * The answer depends on how the host has laid a file out. If the share has
     * a date, ENOSYS makes Linux do the work itself, as if there were no holes.
     */
    LAYOUT = 1 << 6,
} Needs;

typedef struct {
    FsOperation *run;
    size_t size;            /* of the arguments */
    Needs needs;
} Operation;

#define IN(name) sizeof(struct fuse_ ## name ## _in)

static const Operation operations[] = {
    [FUSE_LOOKUP] = { fs_lookup, 0, NAME },
    [FUSE_READLINK] = { fs_readlink },
    [FUSE_READDIR] = { fs_readdir, IN(read), HANDLE },
    [FUSE_CREATE] = { fs_create, IN(create), CHANGES | NAME },
    [FUSE_TMPFILE] = { fs_tmpfile, IN(create), CHANGES | TEXT },
    [FUSE_MKNOD] = { fs_mknod, IN(mknod), CHANGES | NAME },
    [FUSE_MKDIR] = { fs_mkdir, IN(mkdir), CHANGES | NAME },
    [FUSE_SYMLINK] = { fs_symlink, 0, CHANGES | NAME | TEXT },
    [FUSE_LINK] = { fs_link, IN(link), CHANGES | NAME },
    [FUSE_UNLINK] = { fs_unlink, 0, CHANGES | NAME },
    [FUSE_RMDIR] = { fs_rmdir, 0, CHANGES | NAME },
    [FUSE_RENAME] = { fs_rename, IN(rename), CHANGES | NAME | NEW_NAME },
    [FUSE_RENAME2] = { fs_rename2, IN(rename2), CHANGES | NAME | NEW_NAME },

    [FUSE_GETATTR] = { fs_getattr, IN(getattr) },
    [FUSE_SETATTR] = { fs_setattr, IN(setattr), CHANGES },
    [FUSE_STATFS] = { fs_statfs },
    [FUSE_GETXATTR] = { fs_getxattr, IN(getxattr), TEXT },
    [FUSE_LISTXATTR] = { fs_listxattr, IN(getxattr) },
    [FUSE_SETXATTR] = { fs_setxattr, FUSE_COMPAT_SETXATTR_IN_SIZE,
                        CHANGES | TEXT },
    [FUSE_REMOVEXATTR] = { fs_removexattr, 0, CHANGES | TEXT },

    [FUSE_OPEN] = { fs_open, IN(open) },
    [FUSE_OPENDIR] = { fs_opendir, IN(open) },
    [FUSE_RELEASE] = { fs_release, IN(release), HANDLE },
    [FUSE_RELEASEDIR] = { fs_release, IN(release), HANDLE },
    [FUSE_READ] = { fs_read, IN(read), HANDLE },
    [FUSE_WRITE] = { fs_write, IN(write), CHANGES | HANDLE | DATA },
    [FUSE_FALLOCATE] = { fs_fallocate, IN(fallocate), CHANGES | HANDLE },
    [FUSE_LSEEK] = { fs_lseek, IN(lseek), HANDLE | LAYOUT },
    [FUSE_COPY_FILE_RANGE] = { fs_copy_file_range, IN(copy_file_range),
                               HANDLE | LAYOUT },

    [FUSE_GETLK] = { fs_getlk, IN(lk), HANDLE },
    [FUSE_SETLK] = { fs_setlk, IN(lk), HANDLE },
    [FUSE_SETLKW] = { fs_setlk, IN(lk), HANDLE },
    [FUSE_FLUSH] = { fs_flush, IN(flush), HANDLE },

    [FUSE_FSYNC] = { fs_fsync, IN(fsync), HANDLE },
    [FUSE_FSYNCDIR] = { fs_fsync, IN(fsync), HANDLE },
    [FUSE_SYNCFS] = { fs_syncfs },
};

/* Copies up to @size bytes from after the header, and returns how many. */
static size_t copy_arguments(const FsRequest *request, void *to, size_t size)
{
    return iov_to_buf(request->element.out_sg, request->element.out_num,
                      sizeof(request->header), to, size);
}

static uint64_t wanted_features(const FsShare *share)
{
    uint64_t features = FUSE_INIT_EXT | FUSE_ASYNC_READ | FUSE_MAX_PAGES |
                        FUSE_PARALLEL_DIROPS;

    if (share->constant) {
        return features | FUSE_CACHE_SYMLINKS;
    }
    return features | FUSE_POSIX_LOCKS | FUSE_FLOCK_LOCKS | FUSE_BIG_WRITES |
           FUSE_ATOMIC_O_TRUNC | FUSE_DONT_MASK | FUSE_AUTO_INVAL_DATA |
           FUSE_DIRECT_IO_ALLOW_MMAP |
           /* Saves Linux asking for a file's capabilities before each write. */
           FUSE_HANDLE_KILLPRIV_V2;
}

/* Returns whether the share is still mounted, by the other route. */
static bool end_mount(const FsRequest *request)
{
    FsShare *share = request->share;

    fs_mount_of(request)->exists = false;
    if (share->mounts[0].exists || share->mounts[1].exists) {
        return true;
    }
    fs_unmount(share);
    return false;
}

static int mount(FsRequest *request)
{
    FsShare *share = request->share;
    struct fuse_init_in in = { 0 };
    struct fuse_init_out out = {
        .major = FUSE_KERNEL_VERSION,
        .minor = FUSE_KERNEL_MINOR_VERSION,
        .max_write = MAX_WRITE,
        .max_pages = MAX_PAGES,
        .time_gran = 1,
    };
    uint64_t features;

    copy_arguments(request, &in, sizeof(in));
    if (in.major != FUSE_KERNEL_VERSION) {
        return -EPROTO;
    }
    if (!end_mount(request)) {
        error_setg(&share->migration_blocker, "The guest has mounted the "
                   "shared directory '%s'", share->path);
        if (migrate_add_blocker(&share->migration_blocker, NULL) < 0) {
            return -EBUSY;
        }
        fs_nodes_start(share);
    }

    features = (in.flags | (uint64_t)in.flags2 << 32) & wanted_features(share);
    *fs_mount_of(request) = (FsMount) {
        .exists = true,
        .maps_uncached_files = features & FUSE_DIRECT_IO_ALLOW_MMAP,
    };
    out.max_readahead = in.max_readahead;
    out.flags = features;
    out.flags2 = features >> 32;
    return fs_reply(request, &out, sizeof(out));
}

void fs_unmount(FsShare *share)
{
    fs_syncs_abandon(share);
    fs_nodes_end(share);
    migrate_del_blocker(&share->migration_blocker);
    memset(share->mounts, 0, sizeof(share->mounts));
    share->was_written = false;
}

static bool take_string(FsRequest *request, unsigned *count, bool is_name)
{
    const char *text = request->tail;
    size_t length = strnlen(text, request->tail_length);

    if (length == request->tail_length) {
        return false;
    }
    request->strings[(*count)++] = text;
    request->tail += length + 1;
    request->tail_length -= length + 1;
    /* Refuse names that could lead out of the share. Linux sends none. */
    return !is_name || (*text && !strchr(text, '/') &&
                        !g_str_equal(text, ".") && !g_str_equal(text, ".."));
}

static int check(FsRequest *request, Needs needs)
{
    unsigned count = 0;

    if (((needs & NAME) && !take_string(request, &count, true)) ||
        ((needs & NEW_NAME) && !take_string(request, &count, true)) ||
        ((needs & TEXT) && !take_string(request, &count, false))) {
        return -EINVAL;
    }
    request->node = fs_node_find(request->share, request->header.nodeid);
    if (!request->node) {
        return -ESTALE;
    }
    if ((needs & CHANGES) && request->node->read_only) {
        return -EROFS;
    }
    request->share->was_written |= (needs & CHANGES) != 0;
    if (needs & HANDLE) {
        request->handle = fs_handle_find(request->share,
                                         *(const uint64_t *)request->arguments);
        if (!request->handle || request->handle->node_id != request->node->id) {
            return -EBADF;
        }
    }
    return 0;
}

static int run(FsRequest *request, const Operation *operation)
{
    const FsNode *node = request->node;
    int fd, result;

    /* An open file still works if its name has gone from a constant share. */
    if (operation->needs & HANDLE) {
        request->fd = request->handle->fd;
        return operation->run(request);
    }
    fd = fs_node_get_fd(request->share, node);
    if (fd < 0) {
        return fd;
    }
    request->fd = fd;
    result = operation->run(request);
    fs_node_put_fd(node, fd);
    return result;
}

FsOperation *fs_serve = fs_serve_from_host;

int fs_serve_from_host(FsRequest *request)
{
    uint32_t opcode = request->header.opcode;
    const Operation *operation;
    g_autofree char *arguments = NULL;
    size_t size;

    if (opcode == FUSE_INIT) {
        return mount(request);
    }
    if (opcode == FUSE_DESTROY) {
        end_mount(request);
        return 0;
    }
    if (opcode >= ARRAY_SIZE(operations) || !operations[opcode].run ||
        (request->share->date && (operations[opcode].needs & LAYOUT))) {
        return -ENOSYS;
    }

    /* Copy the arguments, so that no CPU can change them after the check. */
    operation = &operations[opcode];
    size = operation->needs & DATA ? operation->size :
           MIN(request->header.len, MAX_ARGUMENTS);
    arguments = g_malloc(size + 1);
    size = copy_arguments(request, arguments, size);
    if (size < operation->size) {
        return -EINVAL;
    }
    request->arguments = arguments;
    request->tail = arguments + operation->size;
    request->tail_length = size - operation->size;
    return check(request, operation->needs) ?: run(request, operation);
}

char *fs_path_of_code(int fd)
{
    /* How ELF, gzip, xz and zstd start */
    static const uint8_t starts[][2] = {
        { 0x7f, 'E' }, { 0x1f, 0x8b }, { 0xfd, '7' }, { 0x28, 0xb5 },
    };
    g_autofree char *path = NULL;
    char start[4] = "";
    struct stat info;

    /* A file such as /proc/kmsg has no size, and would lose what we read. */
    if (fstat(fd, &info) < 0 || !info.st_size ||
        pread(fd, start, sizeof(start), 0) != sizeof(start)) {
        return NULL;
    }
    for (size_t i = 0; i < ARRAY_SIZE(starts) && !path; i++) {
        if (!memcmp(start, starts[i], sizeof(starts[i]))) {
            path = g_file_read_link(fs_fd_path(fd).text, NULL);
        }
    }
    return path && (!memcmp(start, "\177ELF", 4) || strstr(path, ".ko.")) ?
           g_steal_pointer(&path) : NULL;
}

void fs_serve_forget(FsRequest *request)
{
    struct fuse_forget_in in;

    if (request->header.opcode == FUSE_FORGET &&
        copy_arguments(request, &in, sizeof(in)) == sizeof(in)) {
        fs_node_forget(request->share, request->header.nodeid, in.nlookup);
    }
}
