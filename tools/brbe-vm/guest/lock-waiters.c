/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells QEMU of each signal to a thread that waits for a lock in a share. */
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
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
static bool was_signalled(uint32_t thread)
{
    char path[64], status[256] = "";
    const char *after_name;
    ssize_t length;
    int fd;

    snprintf(path, sizeof(path), "/proc/%" PRIu32 "/stat", thread);
    fd = open(path, O_RDONLY | O_CLOEXEC);
    length = read(fd, status, sizeof(status) - 1);
    close(fd);
    after_name = length > 0 ? strrchr(status, ')') : NULL;
    return after_name && strncmp(after_name, ") D", 3) == 0;
}

void lock_waiters_check(int kvm_guest)
{
    FsWaiterMessage waiters[256];
    ssize_t length = read(port, waiters, sizeof(waiters));

    for (ssize_t i = 0; i < length / (ssize_t)sizeof(*waiters); i++) {
        if (waiters[i].is_relayed) {
            waiters[i].is_relayed = false;
            /* If the guest has no room, QEMU sends the wait again. */
            send(kvm_guest, &waiters[i], sizeof(*waiters), MSG_DONTWAIT);
        } else if (was_signalled(waiters[i].thread)) {
            write_all(port, &waiters[i], sizeof(*waiters));
        }
    }
}

void lock_waiters_pass_back(int kvm_guest)
{
    FsWaiterMessage waiter;

    if (read_all(kvm_guest, &waiter, sizeof(waiter))) {
        waiter.is_relayed = true;
        write_all(port, &waiter, sizeof(waiter));
    }
}
