/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The directories that the host shares. */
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
    int directory;      /* open from the start, so it hears of every error */
} WritableShare;

static WritableShare shares[MAX_SHARES];
static size_t share_count;

/* An append is whole only if it fits in one request. Linux 6.13 has this. */
void shares_allow_long_writes(void)
{
    int fd = open("/proc/sys/fs/fuse/max_pages_limit", O_WRONLY | O_CLOEXEC);

    dprintf(fd, "1024");
    close(fd);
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

/* The pages of a mapping are written back with nobody else to report to. */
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
