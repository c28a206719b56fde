/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "base/qmp.h"

#include <stdio.h>

#include "base/interrupt.h"
#include "base/lines.h"

#define MAX_REPLY_LENGTH (64U << 20)
#define REPLY_SECONDS 30

static LineReader *reader;
static QmpEventHandler *event_handler;
static int socket_fd;
static int last_id;
static bool answered;
static json_object *answer;

const char *json_text(json_object *object, const char *name)
{
    return json_object_get_string(json_object_object_get(object, name));
}

static void on_line(const char *line)
{
    g_autoptr(json_object) message = json_tokener_parse(line);
    const char *event = json_text(message, "event");
    json_object *id = json_object_object_get(message, "id");

    if (event) {
        event_handler(event, json_object_object_get(message, "data"));
    } else if (id && json_object_get_int(id) == last_id) {
        answer = json_object_get(json_object_object_get(message, "return"));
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
    event_handler = handler;
    reader = line_reader_new(fd, MAX_REPLY_LENGTH, on_line);
    qmp_send("qmp_capabilities", NULL);
}

void qmp_close(void)
{
    g_clear_pointer(&reader, line_reader_finish);
    answered = true;
}

json_object *qmp_query(const char *command, const char *arguments)
{
    g_clear_pointer(&answer, json_object_put);
    answered = false;
    if (qmp_send(command, arguments)) {
        wait_for(&answered, REPLY_SECONDS);
    }
    return g_steal_pointer(&answer);
}

bool qmp_execute(const char *command, const char *arguments)
{
    g_autoptr(json_object) result = qmp_query(command, arguments);

    return result != NULL;
}
