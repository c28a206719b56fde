/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The files that the guest knows. Each is reached from the share's root by one
 * name at a time, never through a link or "..", so none lies outside the share.
 */
#ifndef BRBE_FS_NODES_H
#define BRBE_FS_NODES_H

#include "request.h"

/* Opens the share's directory. Returns false, with @errp set, if it cannot. */
bool fs_root_open(FsShare *share, Error **errp);
void fs_root_close(FsShare *share);

/* Starts a mount, in which the guest knows only the root. */
void fs_nodes_start(FsShare *share);

/* Ends a mount, and closes all that the guest had open. */
void fs_nodes_end(FsShare *share);

/* Returns NULL if the guest has no such node. */
FsNode *fs_node_find(FsShare *share, uint64_t id);
void fs_node_forget(FsShare *share, uint64_t id, uint64_t lookups);

/* Returns an O_PATH descriptor for fs_node_put_fd(), or a negative errno. */
int fs_node_get_fd(FsShare *share, const FsNode *node);
void fs_node_put_fd(const FsNode *node, int fd);

/*
 * Replies with the entry for the O_PATH descriptor @fd, which this takes over.
 * The file is @name in the request's directory. @node_id may be NULL.
 */
int fs_reply_entry(FsRequest *request, int fd, const char *name,
                   uint64_t *node_id);

/* Like openat(), but returns a negative errno and leaves QEMU descriptors. */
int fs_open_at(int directory, const char *name, int flags, mode_t mode);

/* Opens the file that @fd names once more, with other @flags. */
int fs_reopen(int fd, int flags);

/* A path to the file that @fd names, for calls that refuse O_PATH */
typedef struct {
    char text[32];
} FsFdPath;

FsFdPath fs_fd_path(int fd);

/* How long the guest may trust a name or attributes, in seconds */
uint64_t fs_validity(const FsShare *share);

/* The guest sees one file system, in which no two files may share a number. */
uint64_t fs_guest_inode(const FsShare *share, dev_t device, ino_t inode);

/* May change @info. */
struct fuse_attr fs_guest_attributes(const FsShare *share, struct stat *info);

/*
 * Gives a file to the guest's @uid and @gid, either of which may be -1. If the
 * host's user may not give files away, the file just stays that user's.
 */
int fs_change_owner(int fd, uid_t uid, gid_t gid);

/* Takes over @fd. */
FsHandle *fs_handle_new(FsShare *share, uint64_t node_id, int fd, int access);
FsHandle *fs_handle_find(FsShare *share, uint64_t id);
void fs_handle_close(FsShare *share, FsHandle *handle);

/* The POSIX locks that one of the guest's processes has on one file */
typedef struct {
    uint64_t id;
    uint64_t handle_id;     /* through which it took its first lock */
    uint32_t pid;
    int fd;
} FsLockOwner;

/* Releases the owner's locks. */
void fs_lock_owner_free(FsNode *node, FsLockOwner *owner);

#endif
