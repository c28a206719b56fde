/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A share with the property "date" hides what the host chooses by chance. The
 * ledger has our own inode number and times for each file that the guest has
 * seen. Shares may overlap, so there is one ledger for all. For a share without
 * the property, the functions that take a share do nothing.
 */
#ifndef BRBE_FS_LEDGER_H
#define BRBE_FS_LEDGER_H

#include "share.h"

/* The block size that the guest sees, whatever the host's is */
#define FS_BLOCK_SIZE 4096

typedef struct FsRecord FsRecord;

/* The ledger, and the calendar, last while any share with a date is mounted. */
void fs_ledger_mount(const FsShare *share);
void fs_ledger_unmount(const FsShare *share);

/* Rewrites the host's @info into what the guest is to see. */
void fs_ledger_disguise(const FsShare *share, struct stat *info);

/*
 * A constant share's files show as many links as the guest has found paths to
 * them. The host's count grows with each root that the launcher derives.
 */
void fs_ledger_path_found(const FsShare *share, const struct stat *info,
                          const char *path);

/* For the file @name in the directory @fd, or with "" for @fd. May be NULL. */
FsRecord *fs_ledger_find(const FsShare *share, int fd, const char *name);

/* For a file that has no name left, and that the guest has forgotten */
void fs_ledger_remove(const FsIdentity *identity);

/* Each of these follows a change that the guest has made. */
void fs_ledger_made(const FsShare *share, int fd);
void fs_ledger_written(const FsShare *share, int fd);
void fs_ledger_status_changed(FsRecord *record);

/* @times are the guest's, in the form that utimensat() takes. */
void fs_ledger_times_set(const FsShare *share, int fd,
                         const struct timespec times[2]);

#endif
