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

static bool has_name(const char *name_file, const char *wanted)
{
    char name[64] = "";
    int fd = open(name_file, O_RDONLY | O_CLOEXEC);
    bool was_read = read(fd, name, sizeof(name) - 1) > 0;

    close(fd);
    name[strcspn(name, "\n")] = '\0';
    return was_read && strcmp(name, wanted) == 0;
}

static int try_to_open_port(const char *name)
{
    glob_t found;
    int fd = -1;

    if (glob("/sys/class/virtio-ports/vport*/name", 0, NULL, &found) != 0) {
        return -1;
    }
    for (size_t i = 0; i < found.gl_pathc && fd < 0; i++) {
        char path[PATH_MAX];

        if (has_name(found.gl_pathv[i], name)) {
            snprintf(path, sizeof(path), "/dev/%s",
                     basename(dirname(found.gl_pathv[i])));
            /* A blocking write would spin in the kernel. */
            fd = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
        }
    }
    globfree(&found);
    return fd;
}

int port_open(const char *name)
{
    /* Probing is over, but a port appears only after an interrupt, so retry. */
    bool has_driver = access("/sys/class/virtio-ports", F_OK) == 0 &&
        access("/sys/bus/platform/drivers/virtio-mmio", F_OK) == 0;

    for (int tries = 0; has_driver && tries < 2000; tries++) {
        int fd = try_to_open_port(name);

        if (fd >= 0) {
            return fd;
        }
        usleep(5000);
    }
    errno = 0;
    die("no virtio port: the kernel needs CONFIG_VIRTIO_MMIO and "
        "CONFIG_VIRTIO_CONSOLE");
}

int channel_open(void)
{
    port = port_open(PORT_NAME);
    return port;
}

bool message_write(int fd, MessageType type, const void *payload,
                   size_t length)
{
    MessageHeader header = message_header(type, length);

    return write_all(fd, &header, sizeof(header)) &&
           write_all(fd, payload, length);
}

Message *message_read(int fd)
{
    MessageHeader header;
    Message *message;

    if (!read_all(fd, &header, sizeof(header))) {
        return NULL;
    }
    message = calloc(1, sizeof(*message) + header.length + 1);
    if (!message || header.type >= MSG_TYPES ||
        !read_all(fd, message->payload, header.length)) {
        free(message);
        return NULL;
    }
    message->header = header;
    return message;
}

void channel_send(MessageType type, const void *payload, size_t length)
{
    if (!message_write(port, type, payload, length)) {
        die("cannot write to the host");
    }
}

Message *channel_receive(void)
{
    Message *message = message_read(port);

    if (!message) {
        die("cannot read from the host");
    }
    return message;
}

const char *second_string(const Message *message)
{
    return message->payload + strlen(message->payload) + 1;
}
