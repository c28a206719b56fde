/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The inode numbers and times that the guest sees in a share with a date. */
#include "qemu/osdep.h"
#include "calendar.h"
#include "ledger.h"

#define STAT_BLOCK_SIZE 512

struct FsRecord {
    FsIdentity identity;
    uint64_t inode;
    struct timespec atime, mtime, ctime;
    struct timespec host_mtime;     /* the host's, when we last set mtime */
    unsigned paths_found;
};

static unsigned mounts;
static GHashTable *records;
static GHashTable *found_paths;     /* a set of "INODE PATH" */
static uint64_t last_inode;

void fs_ledger_mount(const FsShare *share)
{
    if (share->date && mounts++ == 0) {
        records = g_hash_table_new_full(fs_identity_hash, fs_identity_equal,
                                        NULL, g_free);
        found_paths =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        last_inode = 0;
        fs_calendar_start(share->date);
    }
}

void fs_ledger_unmount(const FsShare *share)
{
    if (share->date && --mounts == 0) {
        g_clear_pointer(&records, g_hash_table_unref);
        g_clear_pointer(&found_paths, g_hash_table_unref);
        fs_calendar_end();
    }
}

/* Replaces the record of any earlier file that had the host's inode. */
static FsRecord *record_new(const struct stat *info, struct timespec time)
{
    FsRecord *record = g_new(FsRecord, 1);

    *record = (FsRecord) {
        .identity = fs_identity_of(info),
        .inode = ++last_inode,
        .atime = time,
        .mtime = time,
        .ctime = time,
        .host_mtime = info->st_mtim,
    };
    g_hash_table_replace(records, &record->identity, record);
    return record;
}

static FsRecord *record_of(const FsShare *share, const struct stat *info)
{
    /*
     * The host's mtime of a directory would not repeat: any temporary file,
     * such as an earlier run's, changes that time.
     */
    const struct timespec directory_time = { .tv_sec = share->date - 1 };
    FsIdentity identity = fs_identity_of(info);

    return g_hash_table_lookup(records, &identity) ?:
           record_new(info, S_ISDIR(info->st_mode) ? directory_time
                                                   : info->st_mtim);
}

static void set_mtime(FsRecord *record, const struct stat *info,
                      struct timespec time)
{
    record->mtime = time;
    record->host_mtime = info->st_mtim;
}

void fs_ledger_disguise(const FsShare *share, struct stat *info)
{
    FsRecord *record;

    if (!share->date) {
        return;
    }
    record = record_of(share, info);
    if (S_ISDIR(info->st_mode)) {
        /* Btrfs does not count subdirectories either, so programs allow 1. */
        info->st_nlink = MIN(info->st_nlink, 1);
        info->st_size = FS_BLOCK_SIZE;
    } else if (info->st_mtim.tv_sec != record->host_mtime.tv_sec ||
               info->st_mtim.tv_nsec != record->host_mtime.tv_nsec) {
        /* An edit on the host is newer than all that the guest has made. */
        record->ctime = fs_calendar_now();
        set_mtime(record, info, record->ctime);
    }
    if (share->constant) {
        info->st_nlink = MAX(record->paths_found, 1);
    }
    info->st_ino = record->inode;
    info->st_atim = record->atime;
    info->st_mtim = record->mtime;
    info->st_ctim = record->ctime;
    info->st_blksize = FS_BLOCK_SIZE;
    info->st_blocks = DIV_ROUND_UP((uint64_t)info->st_size, FS_BLOCK_SIZE) *
                      (FS_BLOCK_SIZE / STAT_BLOCK_SIZE);
}

void fs_ledger_path_found(const FsShare *share, const struct stat *info,
                          const char *path)
{
    if (share->date && !S_ISDIR(info->st_mode)) {
        FsRecord *record = record_of(share, info);
        char *key = g_strdup_printf("%" PRIu64 " %s", record->inode, path);

        record->paths_found += g_hash_table_add(found_paths, key);
    }
}

static bool examine(const FsShare *share, int fd, const char *name,
                    struct stat *info)
{
    return share->date &&
           fstatat(fd, name, info, AT_EMPTY_PATH | AT_SYMLINK_NOFOLLOW) == 0;
}

FsRecord *fs_ledger_find(const FsShare *share, int fd, const char *name)
{
    struct stat info;

    return examine(share, fd, name, &info) ? record_of(share, &info) : NULL;
}

void fs_ledger_remove(const FsIdentity *identity)
{
    g_hash_table_remove(records, identity);
}

void fs_ledger_made(const FsShare *share, int fd)
{
    struct stat info;

    if (examine(share, fd, "", &info)) {
        fs_calendar_match(record_new(&info, fs_calendar_now())->mtime,
                          info.st_mtim);
    }
}

void fs_ledger_written(const FsShare *share, int fd)
{
    static const struct timespec times[] = {
        { .tv_nsec = UTIME_OMIT }, { .tv_nsec = UTIME_NOW },
    };

    fs_ledger_times_set(share, fd, times);
}

void fs_ledger_status_changed(FsRecord *record)
{
    if (record) {
        record->ctime = fs_calendar_now();
    }
}

void fs_ledger_times_set(const FsShare *share, int fd,
                         const struct timespec times[2])
{
    struct stat info;
    FsRecord *record;

    if (!examine(share, fd, "", &info)) {
        return;
    }
    record = record_of(share, &info);
    record->ctime = fs_calendar_now();
    if (times[0].tv_nsec != UTIME_OMIT) {
        record->atime = times[0].tv_nsec == UTIME_NOW ? record->ctime
                                                      : times[0];
    }
    if (times[1].tv_nsec == UTIME_NOW) {
        set_mtime(record, &info, record->ctime);
        fs_calendar_match(record->mtime, info.st_mtim);
    } else if (times[1].tv_nsec != UTIME_OMIT) {
        set_mtime(record, &info, times[1]);
    }
}
