/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * FUSE's operations, each named after its opcode. FsOperation, in request.h, is
 * their contract. The table in server.c says what is checked before each runs.
 */
#ifndef BRBE_FS_OPERATIONS_H
#define BRBE_FS_OPERATIONS_H

#include "ledger.h"
#include "nodes.h"

/* attributes.c */
FsOperation fs_getattr, fs_setattr, fs_statfs;
FsOperation fs_getxattr, fs_listxattr, fs_setxattr, fs_removexattr;

/*
 * Clears set-user-ID, and set-group-ID if the group may execute the file, as a
 * write by an unprivileged user does. Returns 0 or a negative errno.
 */
int fs_drop_privileges(int fd);

/* listings.c */
FsOperation fs_readdir;

/* Compares two elements of an array of strings. "." and ".." sort first. */
int fs_compare_names(const void *first, const void *second);

/* locks.c */
FsOperation fs_getlk, fs_setlk, fs_flush;

/* Releases the locks of each owner that first locked @node through @handle. */
void fs_release_locks(FsNode *node, const FsHandle *handle);

/* files.c */
FsOperation fs_open, fs_opendir, fs_release, fs_read, fs_write;
FsOperation fs_fallocate, fs_lseek, fs_copy_file_range;

/*
 * Adds to the reply a handle for @fd, and takes @fd over. Returns as fs_reply()
 * does.
 */
int fs_reply_file(FsRequest *request, uint64_t node_id, int fd,
                  uint32_t guest_flags);

/*
 * Opens the regular file @path_fd with the access and O_TRUNC of @guest_flags.
 * Returns a descriptor that the caller owns, or a negative errno.
 */
int fs_open_regular(const FsShare *share, int path_fd, uint32_t guest_flags,
                    uint32_t fuse_flags);

/* names.c */
FsOperation fs_lookup, fs_readlink;
FsOperation fs_create, fs_tmpfile, fs_mknod, fs_mkdir, fs_symlink, fs_link;
FsOperation fs_unlink, fs_rmdir, fs_rename, fs_rename2;

/* sync.c */
FsOperation fs_fsync, fs_syncfs;

/* Frees the requests of @share's running syncs, without answering them. */
void fs_syncs_abandon(FsShare *share);

#endif
