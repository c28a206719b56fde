/* SPDX-License-Identifier: GPL-2.0-or-later */
/* FUSE's operations. The table in server.c says what each may rely on. */
#ifndef BRBE_FS_OPERATIONS_H
#define BRBE_FS_OPERATIONS_H

#include "ledger.h"
#include "nodes.h"

/* attributes.c */
FsOperation fs_getattr, fs_setattr, fs_statfs;
FsOperation fs_getxattr, fs_listxattr, fs_setxattr, fs_removexattr;

/* What a write by a user other than the guest's root does to a file's mode */
int fs_drop_privileges(int fd);

/* listings.c */
FsOperation fs_readdir;

/* For sorting an array of strings. "." and ".." come first. */
int fs_compare_names(const void *first, const void *second);

/* locks.c */
FsOperation fs_getlk, fs_setlk, fs_flush;

void fs_release_locks(FsNode *node, const FsHandle *handle);

/* files.c */
FsOperation fs_open, fs_opendir, fs_release, fs_read, fs_write;
FsOperation fs_fallocate, fs_lseek, fs_copy_file_range;

/* Adds to the reply a handle for @fd, which this takes over. */
int fs_reply_file(FsRequest *request, uint64_t node_id, int fd,
                  uint32_t guest_flags);

/* Opens a regular file, as the guest's open() asks. Returns a descriptor. */
int fs_open_regular(const FsShare *share, int path_fd, uint32_t guest_flags,
                    uint32_t fuse_flags);

/* names.c */
FsOperation fs_lookup, fs_readlink;
FsOperation fs_create, fs_tmpfile, fs_mknod, fs_mkdir, fs_symlink, fs_link;
FsOperation fs_unlink, fs_rmdir, fs_rename, fs_rename2;

/* sync.c */
FsOperation fs_fsync, fs_syncfs;

void fs_syncs_abandon(FsShare *share);

#endif
