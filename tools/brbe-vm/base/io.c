/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads and writes that go on after a short transfer, EINTR or EAGAIN. */
#include "base/io.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

static bool worth_retrying(int fd, short events)
{
    struct pollfd wanted = { .fd = fd, .events = events };

    if (errno == EAGAIN) {
        poll(&wanted, 1, -1);
        return true;
    }
    return errno == EINTR;
}

bool read_all(int fd, void *data, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t n = read(fd, (char *)data + done, length - done);

        if (n > 0) {
            done += n;
        } else if (n == 0 || !worth_retrying(fd, POLLIN)) {
            return false;
        }
    }
    return true;
}

bool write_all(int fd, const void *data, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t n = write(fd, (const char *)data + done, length - done);

        if (n >= 0) {
            done += n;
        } else if (!worth_retrying(fd, POLLOUT)) {
            return false;
        }
    }
    return true;
}
