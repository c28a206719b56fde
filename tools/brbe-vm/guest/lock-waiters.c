/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells QEMU of each signal to a thread that waits for a lock in a share. */
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/io.h"
#include "guest.h"
#include "hw/fs/waiter-message.h"

static int port;

int lock_waiters_open(void)
{
    port = port_open(LOCK_WAITERS_PORT_NAME);
    return port;
}

/* A FUSE request sleeps in state S until a signal comes, and then in D. */
static bool was_signalled(uint64_t thread)
{
    char path[64], status[256] = "";
    const char *after_name;
    ssize_t length;
    int fd;

    snprintf(path, sizeof(path), "/proc/%" PRIu64 "/stat", thread);
    fd = open(path, O_RDONLY | O_CLOEXEC);
    length = read(fd, status, sizeof(status) - 1);
    close(fd);
    after_name = length > 0 ? strrchr(status, ')') : NULL;
    return after_name && strncmp(after_name, ") D", 3) == 0;
}

void lock_waiters_check(void)
{
    FsWaiterMessage waiters[256];
    ssize_t length = read(port, waiters, sizeof(waiters));

    for (ssize_t i = 0; i < length / (ssize_t)sizeof(*waiters); i++) {
        if (was_signalled(waiters[i].thread)) {
            write_all(port, &waiters[i], sizeof(*waiters));
        }
    }
}
