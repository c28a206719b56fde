/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Nodes and handles: the files that the guest has looked up and opened. Each is
 * reached from the share's root by one name at a time, never through a symbolic
 * link or "..", so no node lies outside the share.
 */
#ifndef BRBE_FS_NODES_H
#define BRBE_FS_NODES_H

#include "request.h"

/*
 * Opens the share's directory, until fs_root_close(). Returns false, with @errp
 * set, if the open fails or another share has a different date.
 */
bool fs_root_open(FsShare *share, Error **errp);
void fs_root_close(FsShare *share);

/* Returns the share that has @tag, or NULL. */
FsShare *fs_share_find(const char *tag);

/* Starts a mount, in which the guest knows only the root. */
void fs_nodes_start(FsShare *share);

/* Ends the mount, if any, and frees all its nodes and handles. */
void fs_nodes_end(FsShare *share);

/* Returns NULL if the guest has no such node. */
FsNode *fs_node_find(FsShare *share, uint64_t id);

/*
 * Drops @lookups of the guest's references to a node, and frees the node with
 * the last. Ignores the root, and an unknown @id.
 */
void fs_node_forget(FsShare *share, uint64_t id, uint64_t lookups);

/*
 * Returns an O_PATH descriptor of @node, or a negative errno. The caller
 * releases the descriptor with fs_node_put_fd().
 */
int fs_node_get_fd(FsShare *share, const FsNode *node);
void fs_node_put_fd(const FsNode *node, int fd);

/*
 * Adds to the reply the entry for @name in the request's directory, and counts
 * a look-up of that file's node. Takes over @fd, the file's O_PATH descriptor.
 * Stores the node's ID in @node_id, unless NULL. Returns 0 or a negative errno.
 */
int fs_reply_entry(FsRequest *request, int fd, const char *name,
                   uint64_t *node_id);

/*
 * Like openat(), but never blocks on a lease, and returns a negative errno.
 * Fails with -ENFILE rather than take the last descriptors, which QEMU needs.
 */
int fs_open_at(int directory, const char *name, int flags, mode_t mode);

/* Opens @fd's file again, with @flags. Returns as fs_open_at() does. */
int fs_reopen(int fd, int flags);

/* A descriptor's path in /proc/self/fd, for system calls that refuse O_PATH */
typedef struct {
    char text[32];
} FsFdPath;

FsFdPath fs_fd_path(int fd);

/* Returns how long the guest may cache a name or attributes, in seconds. */
uint64_t fs_validity(const FsShare *share);

/*
 * Returns the inode number that the guest sees in a share without a date. A
 * share is one file system to the guest, so the number includes the volume.
 */
uint64_t fs_guest_inode(const FsShare *share, dev_t device, ino_t inode);

/* Converts the host's @info, which may be changed, to the guest's view. */
struct fuse_attr fs_guest_attributes(const FsShare *share, struct stat *info);

/*
 * Gives a file to the guest's @uid and @gid, either of which may be -1. Returns
 * 0 or a negative errno. If the host's user may not give files away, the call
 * succeeds and the owner stays.
 */
int fs_change_owner(int fd, uid_t uid, gid_t gid);

/*
 * Returns a handle for the open file @fd, and takes @fd over. The share owns
 * the handle, until fs_handle_close() or the end of the mount.
 */
FsHandle *fs_handle_new(FsShare *share, uint64_t node_id, int fd, int access);

/* Returns NULL if the guest has no such handle. @share must be mounted. */
FsHandle *fs_handle_find(FsShare *share, uint64_t id);

/* Closes @handle's descriptor, and frees @handle. */
void fs_handle_close(FsShare *share, FsHandle *handle);

/* The POSIX locks that one of the guest's processes has on one file */
typedef struct {
    uint64_t id;
    uint64_t handle_id;     /* the handle of the owner's first lock */
    uint32_t pid;
    int fd;
} FsLockOwner;

/* Releases @owner's locks, removes @owner from @node and frees @owner. */
void fs_lock_owner_free(FsNode *node, FsLockOwner *owner);

#endif
