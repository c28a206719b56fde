/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Mounts the host's shared directories, and reports their lost writes. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/mount.h>
#include <unistd.h>

#include "guest.h"

typedef struct {
    const char *path;
    int directory;      /* opened early, so syncfs() sees every error */
} WritableShare;

static WritableShare shares[MAX_SHARES];
static size_t share_count;

/*
 * An append is whole only if it fits in one request. Linux 6.13 added the
 * sysctl.
 */
void shares_allow_long_writes(void)
{
    set_sysctl("/proc/sys/fs/fuse/max_pages_limit", "1024");
}

void share_mount(const char *tag, const char *path, bool writable)
{
    mount_or_die(tag, path, "virtiofs", writable ? 0 : MS_RDONLY, NULL,
                 "CONFIG_VIRTIO_FS");
    if (writable) {
        shares[share_count++] = (WritableShare) {
            .path = path,
            .directory = open(path, O_RDONLY | O_CLOEXEC),
        };
    }
}

/* A failed write-back of a mapping may have no process left to report to. */
void shares_report_lost_writes(void)
{
    for (size_t i = 0; i < share_count; i++) {
        char text[PATH_MAX + 100];

        if (shares[i].directory >= 0 && syncfs(shares[i].directory) < 0) {
            snprintf(text, sizeof(text), "'%s': %s", shares[i].path,
                     strerror(errno));
            channel_send(MSG_LOST_WRITE, text, strlen(text));
        }
    }
}
