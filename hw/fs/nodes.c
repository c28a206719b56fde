/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A share's tables of nodes and handles, and the guest's view of a file. */
#include "qemu/osdep.h"
#include <linux/openat2.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include "qapi/error.h"
#include "ledger.h"
#include "nodes.h"

/* QEMU would abort if the guest's files took its last descriptors. */
#define RESERVED_DESCRIPTORS 64
#define MAX_DESCRIPTORS (1 << 20)
#define YEAR (365 * 24 * 3600)
/* A volume's number goes in these bits of its files' inode numbers. */
#define VOLUME_SHIFT 48

static QLIST_HEAD(, FsShare) shares;
static rlim_t descriptor_limit;
static uid_t host_uid;
static gid_t host_gid;

bool fs_root_open(FsShare *share, Error **errp)
{
    struct rlimit limit;
    struct stat info;
    FsShare *other;

    QLIST_FOREACH(other, &shares, link) {
        if (share->date && other->date && share->date != other->date) {
            error_setg(errp, "'date' differs from that of the share '%s'",
                       other->tag);
            return false;
        }
    }
    share->root_fd = qemu_open(share->path, O_PATH | O_DIRECTORY, errp);
    if (share->root_fd < 0) {
        return false;
    }
    fstat(share->root_fd, &info);
    share->root_identity = fs_identity_of(&info);
    QLIST_INSERT_HEAD(&shares, share, link);

    getrlimit(RLIMIT_NOFILE, &limit);
    descriptor_limit = MIN(limit.rlim_cur, MAX_DESCRIPTORS);
    host_uid = geteuid();
    host_gid = host_uid ? getegid() : 0;
    return true;
}

void fs_root_close(FsShare *share)
{
    QLIST_REMOVE(share, link);
    close(share->root_fd);
}

FsShare *fs_share_find(const char *tag)
{
    FsShare *share;

    QLIST_FOREACH(share, &shares, link) {
        if (g_str_equal(share->tag, tag)) {
            break;
        }
    }
    return share;
}

int fs_open_at(int directory, const char *name, int flags, mode_t mode)
{
    /* O_NONBLOCK: neither a lease nor a file such as /proc/kmsg stops QEMU. */
    int fd = openat(directory, name, flags | O_CLOEXEC | O_NONBLOCK | O_NOCTTY,
                    mode);

    if (fd < 0) {
        return -errno;
    }
    if (fd + RESERVED_DESCRIPTORS >= descriptor_limit) {
        close(fd);
        return -ENFILE;
    }
    return fd;
}

FsFdPath fs_fd_path(int fd)
{
    FsFdPath path;

    snprintf(path.text, sizeof(path.text), "/proc/self/fd/%d", fd);
    return path;
}

int fs_reopen(int fd, int flags)
{
    return fs_open_at(AT_FDCWD, fs_fd_path(fd).text, flags, 0);
}

void fs_lock_owner_free(FsNode *node, FsLockOwner *owner)
{
    node->lock_owners = g_slist_remove(node->lock_owners, owner);
    close(owner->fd);
    g_free(owner);
}

static void node_free(gpointer data)
{
    FsNode *node = data;

    while (node->lock_owners) {
        fs_lock_owner_free(node, node->lock_owners->data);
    }
    if (node->fd >= 0 && node->id != FUSE_ROOT_ID) {
        close(node->fd);
    }
    g_free(node->path);
    g_free(node);
}

static void handle_free(gpointer data)
{
    FsHandle *handle = data;

    close(handle->fd);
    g_clear_pointer(&handle->names, g_ptr_array_unref);
    g_free(handle);
}

static void volume_clear(gpointer data)
{
    const FsVolume *volume = data;

    if (volume->directory >= 0) {
        close(volume->directory);
    }
}

/* Returns the index of @device's volume, or volumes->len if there is none. */
static unsigned volume_number(const FsShare *share, dev_t device)
{
    unsigned number = 0;

    while (number < share->volumes->len &&
           g_array_index(share->volumes, FsVolume, number).device != device) {
        number++;
    }
    return number;
}

static void note_volume(FsShare *share, int fd, dev_t device, mode_t type)
{
    FsVolume volume = { .device = device, .directory = -1 };

    if (volume_number(share, device) == share->volumes->len) {
        if (S_ISDIR(type) && share->writable) {
            volume.directory = fs_reopen(fd, O_PATH);
        }
        g_array_append_val(share->volumes, volume);
    }
}

static FsNode *node_new(FsShare *share, FsIdentity identity, mode_t type)
{
    FsNode *node = g_new(FsNode, 1);

    *node = (FsNode) {
        .id = ++share->last_id,
        .identity = identity,
        .type = type,
        .fd = -1,
    };
    g_hash_table_insert(share->nodes_by_id, &node->id, node);
    g_hash_table_replace(share->nodes_by_identity, &node->identity, node);
    return node;
}

void fs_nodes_start(FsShare *share)
{
    FsNode *root;

    fs_ledger_mount(share);
    share->nodes_by_id =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, node_free);
    share->nodes_by_identity =
        g_hash_table_new(fs_identity_hash, fs_identity_equal);
    share->handles =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, handle_free);
    share->volumes = g_array_new(false, false, sizeof(FsVolume));
    g_array_set_clear_func(share->volumes, volume_clear);
    note_volume(share, share->root_fd, share->root_identity.device, S_IFDIR);

    share->last_id = FUSE_ROOT_ID - 1;
    root = node_new(share, share->root_identity, S_IFDIR);
    root->fd = share->root_fd;
    root->path = g_strdup(".");
    root->read_only = !share->writable;
    /* A bind mount may show the root again below itself, as another node. */
    g_hash_table_remove(share->nodes_by_identity, &root->identity);
}

void fs_nodes_end(FsShare *share)
{
    if (share->nodes_by_id) {
        fs_ledger_unmount(share);
    }
    g_clear_pointer(&share->handles, g_hash_table_unref);
    g_clear_pointer(&share->nodes_by_identity, g_hash_table_unref);
    g_clear_pointer(&share->nodes_by_id, g_hash_table_unref);
    g_clear_pointer(&share->volumes, g_array_unref);
}

FsNode *fs_node_find(FsShare *share, uint64_t id)
{
    return share->nodes_by_id ? g_hash_table_lookup(share->nodes_by_id, &id)
                              : NULL;
}

/* Whether the file has no name left, and no share has a node for it */
static bool is_gone(const FsNode *node)
{
    struct stat info;
    FsShare *share;

    QLIST_FOREACH(share, &shares, link) {
        if (share->nodes_by_identity &&
            g_hash_table_contains(share->nodes_by_identity, &node->identity)) {
            return false;
        }
    }
    return node->fd >= 0 && fstat(node->fd, &info) == 0 && !info.st_nlink;
}

void fs_node_forget(FsShare *share, uint64_t id, uint64_t lookups)
{
    FsNode *node = fs_node_find(share, id);

    if (!node || id == FUSE_ROOT_ID) {
        return;
    }
    node->lookups -= MIN(lookups, node->lookups);
    if (!node->lookups) {
        g_hash_table_remove(share->nodes_by_identity, &node->identity);
        if (share->date && is_gone(node)) {
            fs_ledger_remove(&node->identity);
        }
        g_hash_table_remove(share->nodes_by_id, &id);
    }
}

int fs_node_get_fd(FsShare *share, const FsNode *node)
{
    struct open_how how = {
        .flags = O_PATH | O_NOFOLLOW | O_CLOEXEC,
        .resolve = RESOLVE_BENEATH | RESOLVE_NO_SYMLINKS,
    };
    struct stat info;
    int fd;

    if (node->fd >= 0) {
        return node->fd;
    }
    fd = syscall(SYS_openat2, share->root_fd, node->path, &how, sizeof(how));
    if (fd < 0) {
        return errno == ENOENT ? -ESTALE : -errno;
    }
    /* A constant share has changed. ESTALE makes the guest look again. */
    if (fstat(fd, &info) < 0 || info.st_ino != node->identity.inode ||
        (info.st_mode & S_IFMT) != node->type) {
        close(fd);
        return -ESTALE;
    }
    return fd;
}

void fs_node_put_fd(const FsNode *node, int fd)
{
    if (fd != node->fd) {
        close(fd);
    }
}

/*
 * The guest's root user can unmount a read-only share that lies within a
 * writable share, and must still not be able to write there.
 */
static bool is_read_only_root(const FsIdentity *identity)
{
    FsShare *share;

    QLIST_FOREACH(share, &shares, link) {
        if (!share->writable && !share->constant &&
            fs_identity_equal(&share->root_identity, identity)) {
            return true;
        }
    }
    return false;
}

int fs_reply_entry(FsRequest *request, int fd, const char *name,
                   uint64_t *node_id)
{
    FsShare *share = request->share;
    struct fuse_entry_out entry = {
        .entry_valid = fs_validity(share),
        .attr_valid = fs_validity(share),
    };
    FsIdentity identity;
    struct stat info;
    FsNode *node;

    if (fstat(fd, &info) < 0) {
        int error = errno;

        close(fd);
        return -error;
    }
    identity = fs_identity_of(&info);
    note_volume(share, fd, info.st_dev, info.st_mode);
    node = g_hash_table_lookup(share->nodes_by_identity, &identity) ?:
           node_new(share, identity, 0);
    node->type = info.st_mode & S_IFMT;
    node->lookups++;
    node->read_only = request->node->read_only || is_read_only_root(&identity);
    if (share->constant) {
        g_free(node->path);
        node->path = g_build_filename(request->node->path, name, NULL);
        fs_ledger_path_found(share, &info, node->path);
    } else if (node->fd < 0) {
        node->fd = fd;
    }
    fs_node_put_fd(node, fd);

    entry.nodeid = node->id;
    entry.attr = fs_guest_attributes(share, &info);
    if (node_id) {
        *node_id = node->id;
    }
    return fs_reply(request, &entry, sizeof(entry));
}

uint64_t fs_validity(const FsShare *share)
{
    return share->constant ? YEAR : 0;
}

uint64_t fs_guest_inode(const FsShare *share, dev_t device, ino_t inode)
{
    return inode ^ ((uint64_t)volume_number(share, device) << VOLUME_SHIFT);
}

struct fuse_attr fs_guest_attributes(const FsShare *share, struct stat *info)
{
    fs_ledger_disguise(share, info);
    return (struct fuse_attr) {
        .ino = share->date ? info->st_ino
                           : fs_guest_inode(share, info->st_dev, info->st_ino),
        .size = info->st_size,
        .blocks = info->st_blocks,
        .atime = info->st_atim.tv_sec,
        .mtime = info->st_mtim.tv_sec,
        .ctime = info->st_ctim.tv_sec,
        .atimensec = info->st_atim.tv_nsec,
        .mtimensec = info->st_mtim.tv_nsec,
        .ctimensec = info->st_ctim.tv_nsec,
        .mode = info->st_mode,
        .nlink = info->st_nlink,
        /* perf and git trust only files that belong to the guest's root. */
        .uid = info->st_uid == host_uid ? 0 : info->st_uid,
        .gid = info->st_gid == host_gid ? 0 : info->st_gid,
        .rdev = info->st_rdev,
        .blksize = info->st_blksize,
    };
}

int fs_change_owner(int fd, uid_t uid, gid_t gid)
{
    if (fchownat(fd, "", uid ?: host_uid, gid ?: host_gid, AT_EMPTY_PATH) < 0) {
        /* EINVAL: our user namespace has no such user. */
        return errno == EPERM || errno == EINVAL ? 0 : -errno;
    }
    return 0;
}

FsHandle *fs_handle_new(FsShare *share, uint64_t node_id, int fd, int access)
{
    FsHandle *handle = g_new(FsHandle, 1);

    *handle = (FsHandle) {
        .id = ++share->last_id,
        .fd = fd,
        .access = access,
        .node_id = node_id,
    };
    g_hash_table_insert(share->handles, &handle->id, handle);
    return handle;
}

FsHandle *fs_handle_find(FsShare *share, uint64_t id)
{
    return g_hash_table_lookup(share->handles, &id);
}

void fs_handle_close(FsShare *share, FsHandle *handle)
{
    uint64_t id = handle->id;

    g_hash_table_remove(share->handles, &id);
}
