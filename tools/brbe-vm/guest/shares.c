/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The directories that the host shares. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <mntent.h>
#include <stdio.h>
#include <string.h>
#include <sys/mount.h>
#include <unistd.h>

#include "guest.h"

typedef struct {
    const char *path;
    int directory;      /* open from the start, so it hears of every error */
    int context;
} WritableShare;

static WritableShare shares[MAX_SHARES];
static size_t share_count;
static bool using_9p;

/*
 * Without a cache, 9p pins the pages that write() is given. Those of perf's
 * ring buffer are a PFN mapping and cannot be pinned, so "perf record" gets
 * EFAULT. cache=mmap copies through the page cache, but a stat() that races
 * with a write takes the host's smaller size and loses data. That leaves
 * cache=loose, which needs shares_refresh() to see the host's changes.
 *
 * A read-only share has no cache, whose pages would stay stale for every
 * process while any one has the file open.
 */
void share_mount(MessageType kind, const char *tag, const char *path)
{
    if (kind == MSG_SHARE_RO) {
        mount_or_die(tag, path, "9p", MS_RDONLY, OPTIONS_9P ",cache=none",
                     NEEDS_9P);
        return;
    }
    using_9p = kind == MSG_SHARE_9P;
    if (using_9p) {
        mount_or_die(tag, path, "9p", 0, OPTIONS_9P ",cache=loose,negtimeout=0",
                     NEEDS_9P);
    } else {
        mount_or_die(tag, path, "virtiofs", 0, NULL, "CONFIG_VIRTIO_FS");
    }
    shares[share_count++] = (WritableShare) {
        .path = path,
        .directory = open(path, O_RDONLY | O_CLOEXEC),
        .context = fspick(AT_FDCWD, path, FSPICK_CLOEXEC),
    };
}

/* Even an empty reconfiguration drops the names of files that are not open. */
void shares_refresh(void)
{
    for (size_t i = 0; i < share_count; i++) {
        fsconfig(shares[i].context, FSCONFIG_CMD_RECONFIGURE, NULL, NULL, 0);
    }
}

/* Once a second, as virtiofs does by itself. */
void shares_refresh_9p_for_ever(void)
{
    if (using_9p && fork() == 0) {
        for (;;) {
            sleep(1);
            shares_refresh();
        }
    }
}

/* virtiofs makes a mount of its own for each of the host's inside a share. */
static void for_each_virtiofs(void (*action)(const char *path))
{
    FILE *table = setmntent("/proc/self/mounts", "re");
    const struct mntent *entry;

    if (!table) {
        return;
    }
    for (entry = getmntent(table); entry; entry = getmntent(table)) {
        if (strcmp(entry->mnt_type, "virtiofs") == 0) {
            action(entry->mnt_dir);
        }
    }
    endmntent(table);
}

static void forget_files_in(const char *path)
{
    int context = fspick(AT_FDCWD, path, FSPICK_CLOEXEC);

    fsconfig(context, FSCONFIG_CMD_RECONFIGURE, NULL, NULL, 0);
    close(context);
}

void shares_forget_files(void)
{
    for_each_virtiofs(forget_files_in);
}

/* Pages that are written back later have nobody else to report to. */
static void check_write_back(int directory, const char *path)
{
    char text[PATH_MAX + 100];

    if (directory >= 0 && syncfs(directory) < 0) {
        snprintf(text, sizeof(text), "'%s': %s", path, strerror(errno));
        channel_send(MSG_LOST_WRITE, text, strlen(text));
    }
}

/* A new descriptor hears only of an error that no other has. */
static void check_unheard_errors(const char *path)
{
    int directory = open(path, O_RDONLY | O_CLOEXEC);

    check_write_back(directory, path);
    close(directory);
}

void shares_report_lost_writes(void)
{
    for (size_t i = 0; i < share_count; i++) {
        check_write_back(shares[i].directory, shares[i].path);
    }
    for_each_virtiofs(check_unheard_errors);
}
