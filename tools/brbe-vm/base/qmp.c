/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Sends QMP commands, matches their replies by ID, and passes events on. */
#include "base/qmp.h"

#include <stdio.h>
#include <string.h>
#include <sys/socket.h>

#include "base/activity.h"
#include "base/lines.h"
#include "base/util.h"

#define MAX_REPLY_LENGTH (64U << 20)
#define IDLE_SECONDS 30

static LineReader *reader;
static QmpEventHandler *event_handler;
static int socket_fd;
static int file_fd = -1, file_fd_in_qemu;
static int last_id;
static bool answered, guest_is_paused, is_serving;
static json_object *answer;
static char *error;

const char *json_text(json_object *object, const char *name)
{
    return json_object_get_string(json_object_object_get(object, name));
}

uint64_t json_number(json_object *object, const char *name)
{
    return json_object_get_uint64(json_object_object_get(object, name));
}

bool json_flag(json_object *object, const char *name)
{
    return json_object_get_boolean(json_object_object_get(object, name));
}

bool json_has(json_object *object, const char *name)
{
    return json_object_object_get(object, name) != NULL;
}

size_t json_length(json_object *array)
{
    return json_object_is_type(array, json_type_array) ?
           json_object_array_length(array) : 0;
}

static void on_line(const char *line)
{
    g_autoptr(json_object) message = json_tokener_parse(line);
    const char *event = json_text(message, "event");
    json_object *id = json_object_object_get(message, "id");

    is_serving |= id != NULL;
    if (event) {
        guest_is_paused = g_str_equal(event, "STOP") ||
                          (guest_is_paused && !g_str_equal(event, "RESUME"));
        event_handler(event, json_object_object_get(message, "data"));
    } else if (id && json_object_get_int(id) == last_id) {
        answer = json_object_get(json_object_object_get(message, "return"));
        g_free(error);
        error = g_strdup(json_text(json_object_object_get(message, "error"),
                                   "desc"));
        answered = true;
    }
}

bool qmp_send(const char *command, const char *arguments)
{
    return reader &&
           dprintf(socket_fd,
                   "{\"execute\": \"%s\", \"arguments\": %s, \"id\": %d}\n",
                   command, arguments ?: "{}", ++last_id) > 0;
}

void qmp_open(int fd, QmpEventHandler *handler)
{
    socket_fd = fd;
    guest_is_paused = is_serving = false;
    event_handler = handler;
    reader = line_reader_new(fd, MAX_REPLY_LENGTH, on_line);
    qmp_send("qmp_capabilities", NULL);
}

void qmp_close(void)
{
    g_clear_pointer(&reader, line_reader_finish);
    answered = true;
}

bool qmp_is_serving(void)
{
    return is_serving;
}

json_object *qmp_query(const char *command, const char *arguments)
{
    g_clear_pointer(&answer, json_object_put);
    g_clear_pointer(&error, g_free);
    answered = false;
    if (qmp_send(command, arguments)) {
        /* A paused CPU's thread can be busy only with our command. */
        wait_while_busy(&answered, guest_is_paused ? ALL_THREADS : MAIN_THREAD,
                        IDLE_SECONDS);
    }
    return g_steal_pointer(&answer);
}

bool qmp_execute(const char *command, const char *arguments)
{
    g_autoptr(json_object) result = qmp_query(command, arguments);

    return result != NULL;
}

bool qmp_give_descriptor(const char *name, int fd)
{
    g_autofree char *arguments = g_strdup_printf("{\"fdname\": \"%s\"}", name);
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(sizeof(fd))];
    } control = { .header = { CMSG_LEN(sizeof(fd)), SOL_SOCKET, SCM_RIGHTS } };
    /* A descriptor cannot travel alone, and JSON ignores a space. */
    struct msghdr message = {
        .msg_iov = &(struct iovec) { (char[]) { ' ' }, 1 }, .msg_iovlen = 1,
        .msg_control = &control, .msg_controllen = sizeof(control),
    };

    memcpy(CMSG_DATA(&control.header), &fd, sizeof(fd));
    return reader && sendmsg(socket_fd, &message, MSG_NOSIGNAL) == 1 &&
           qmp_execute("getfd", arguments);
}

const char *qmp_error(void)
{
    return error;
}

int qmp_make_file(int their_fd)
{
    file_fd_in_qemu = their_fd;
    file_fd = file_fd < 0 ? memory_file(NULL, 0) : file_fd;
    return file_fd;
}

GBytes *qmp_fetch(const char *command, const char *members, ...)
{
    g_autofree char *path = descriptor_path(file_fd);
    g_autoptr(GString) arguments = g_string_new("{");
    va_list list;
    char *data;
    gsize size;

    va_start(list, members);
    g_string_append_vprintf(arguments, members, list);
    va_end(list);
    g_string_append_printf(arguments, "%s\"filename\": \"/proc/self/fd/%d\"}",
                           arguments->len > 1 ? ", " : "", file_fd_in_qemu);
    if (!qmp_execute(command, arguments->str) ||
        !g_file_get_contents(path, &data, &size, NULL)) {
        return NULL;
    }
    return g_bytes_new_take(data, size);
}
