/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Splits what arrives on a descriptor into lines, from the main loop. */
#include "base/lines.h"

#include <errno.h>
#include <glib-unix.h>
#include <stdbool.h>
#include <sys/ioctl.h>
#include <unistd.h>

struct LineReader {
    int fd;
    guint source;
    size_t max_length;
    LineHandler *handler;
    GString *line;
};

static void end_line(LineReader *reader)
{
    reader->handler(reader->line->str);
    g_string_truncate(reader->line, 0);
}

static ssize_t read_some(LineReader *reader)
{
    char buffer[1 << 14];
    ssize_t length = read(reader->fd, buffer, sizeof(buffer));

    for (ssize_t i = 0; i < length; i++) {
        if (buffer[i] == '\n' || reader->line->len == reader->max_length) {
            end_line(reader);
        }
        if (buffer[i] != '\n' && buffer[i] != '\r' && buffer[i] != '\0') {
            g_string_append_c(reader->line, buffer[i]);
        }
    }
    return length;
}

static gboolean on_readable(int fd, GIOCondition condition, gpointer data)
{
    LineReader *reader = data;
    ssize_t length = read_some(reader);

    if (length > 0 || (length < 0 && errno == EINTR)) {
        return G_SOURCE_CONTINUE;
    }
    reader->source = 0;
    return G_SOURCE_REMOVE;
}

LineReader *line_reader_new(int fd, size_t max_length, LineHandler *handler)
{
    LineReader *reader = g_new(LineReader, 1);

    *reader = (LineReader) {
        .fd = fd,
        .source = g_unix_fd_add(fd, G_IO_IN, on_readable, reader),
        .max_length = max_length,
        .handler = handler,
        .line = g_string_new(NULL),
    };
    return reader;
}

void line_reader_finish(LineReader *reader)
{
    int waiting = 0;

    while (ioctl(reader->fd, FIONREAD, &waiting) == 0 && waiting > 0) {
        read_some(reader);
    }
    if (reader->line->len) {
        end_line(reader);
    }
    g_clear_handle_id(&reader->source, g_source_remove);
    close(reader->fd);
    g_string_free(reader->line, true);
    g_free(reader);
}
