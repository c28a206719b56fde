/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The ledger holds our own inode number and times for each file that the guest
 * has seen, so that a share with the property "date" hides the values that the
 * host chooses by chance. Shares may overlap, so all use one ledger. For a
 * share without the property, the functions that take a share do nothing.
 */
#ifndef BRBE_FS_LEDGER_H
#define BRBE_FS_LEDGER_H

#include "share.h"

/* The block size that the guest sees, whatever the host's is */
#define FS_BLOCK_SIZE 4096

typedef struct FsRecord FsRecord;

/*
 * Call as a mount of @share starts and ends. The ledger and the calendar exist
 * while any share with a date is mounted.
 */
void fs_ledger_mount(const FsShare *share);
void fs_ledger_unmount(const FsShare *share);

/* Rewrites the host's @info into what the guest is to see. */
void fs_ledger_disguise(const FsShare *share, struct stat *info);

/*
 * Notes that the guest has reached a file of a constant share by @path. The
 * guest sees the number of such paths as the file's link count, since the
 * host's count grows with each root that the launcher derives.
 */
void fs_ledger_path_found(const FsShare *share, const struct stat *info,
                          const char *path);

/*
 * Returns the record of @name in the directory @fd, or of @fd itself if @name
 * is "". The ledger owns the record. Returns NULL if the share has no date or
 * the file cannot be examined.
 */
FsRecord *fs_ledger_find(const FsShare *share, int fd, const char *name);

/* Frees the record of a file that has no name left and no node in any share. */
void fs_ledger_remove(const FsIdentity *identity);

/* Starts a new record for the file @fd, which the guest has just created. */
void fs_ledger_made(const FsShare *share, int fd);

/* Sets mtime and ctime to the guest's present, after a write to @fd. */
void fs_ledger_written(const FsShare *share, int fd);

/* Sets ctime to the guest's present. @record may be NULL. */
void fs_ledger_status_changed(FsRecord *record);

/*
 * Records that the guest has set @fd's times. @times are by the guest's clock,
 * in the form that utimensat() takes.
 */
void fs_ledger_times_set(const FsShare *share, int fd,
                         const struct timespec times[2]);

#endif
