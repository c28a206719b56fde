/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Messages to and from the host. */
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/io.h"
#include "guest.h"

static int port = -1;

static bool is_our_port(const char *name_file)
{
    char name[sizeof(PORT_NAME "\n")] = "";
    int fd = open(name_file, O_RDONLY | O_CLOEXEC);
    bool ours = read_all(fd, name, sizeof(name) - 1) &&
                strcmp(name, PORT_NAME "\n") == 0;

    close(fd);
    return ours;
}

static int try_to_open_port(void)
{
    glob_t found;
    int fd = -1;

    if (glob("/sys/class/virtio-ports/vport*/name", 0, NULL, &found) != 0) {
        return -1;
    }
    for (size_t i = 0; i < found.gl_pathc && fd < 0; i++) {
        char path[PATH_MAX];

        if (is_our_port(found.gl_pathv[i])) {
            snprintf(path, sizeof(path), "/dev/%s",
                     basename(dirname(found.gl_pathv[i])));
            /* A blocking write would spin in the kernel. */
            fd = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
        }
    }
    globfree(&found);
    return fd;
}

int channel_open(void)
{
    /* Probing is over by now, but ports are announced by interrupt. */
    bool has_driver = access("/sys/class/virtio-ports", F_OK) == 0 &&
        access("/sys/bus/platform/drivers/virtio-mmio", F_OK) == 0;

    for (int tries = 0; has_driver && tries < 2000; tries++) {
        port = try_to_open_port();
        if (port >= 0) {
            return port;
        }
        usleep(5000);
    }
    errno = 0;
    die("no virtio port: the kernel needs CONFIG_VIRTIO_MMIO and "
        "CONFIG_VIRTIO_CONSOLE");
}

void channel_send(MessageType type, const void *payload, size_t length)
{
    MessageHeader header = { .type = type, .length = length };

    if (!write_all(port, &header, sizeof(header)) ||
        !write_all(port, payload, length)) {
        die("cannot write to the host");
    }
}

Message *channel_receive(void)
{
    MessageHeader header;
    Message *message;

    if (!read_all(port, &header, sizeof(header))) {
        die("cannot read from the host");
    }
    message = calloc(1, sizeof(*message) + header.length + 1);
    if (!message || !read_all(port, message->payload, header.length)) {
        die("cannot read from the host");
    }
    message->header = header;
    return message;
}

const char *second_string(const Message *message)
{
    return message->payload + strlen(message->payload) + 1;
}
