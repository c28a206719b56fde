/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "run/channel.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "base/io.h"
#include "base/output.h"
#include "base/util.h"
#include "report/console.h"
#include "report/places.h"

#define STDIN_CHUNK (1U << 15)
#define MAX_KALLSYMS (128U << 20)

/* Ctrl-] three times ends a guest that no longer listens. */
#define ESCAPE_KEY 0x1d
#define ESCAPE_COUNT 3

static int channel_fd;
static ChannelStatus status;
static GAsyncQueue *outgoing;

static GMutex window_lock;
static GCond window_opened;
static size_t unacknowledged;

static gboolean raise_flag(gpointer flag)
{
    *(bool *)flag = true;
    return G_SOURCE_REMOVE;
}

static gboolean record_exit(gpointer code)
{
    status.exit_status = GPOINTER_TO_INT(code);
    status.exited = true;
    return G_SOURCE_REMOVE;
}

static gboolean record_layout(gpointer text)
{
    places_set_layout(text);
    g_free(text);
    status.layout_is_awaited = false;
    return G_SOURCE_REMOVE;
}

/* Not at idle priority, which a flood on the console would starve. */
static void in_main_loop(GSourceFunc function, gpointer data)
{
    g_idle_add_full(G_PRIORITY_DEFAULT, function, data, NULL);
}

static void acknowledge(size_t length)
{
    g_mutex_lock(&window_lock);
    unacknowledged -= MIN(length, unacknowledged);
    g_cond_signal(&window_opened);
    g_mutex_unlock(&window_lock);
}

static bool handle_preparation(MessageHeader header, const char *payload)
{
    static bool prepared;

    if (prepared) {
        return false;
    }
    if (header.type == MSG_KALLSYMS) {
        g_string_append_len(status.kallsyms, payload, header.length);
        return status.kallsyms->len < MAX_KALLSYMS;
    }
    prepared = true;
    memcpy(&status.facts, payload, sizeof(status.facts));
    in_main_loop(raise_flag, &status.prepared);
    return true;
}

/* Returns false if the message makes no sense. */
static bool handle(MessageHeader header, const char *payload)
{
    uint32_t number = 0;

    memcpy(&number, payload, MIN(header.length, sizeof(number)));
    switch (header.type) {
    case MSG_READY:
        in_main_loop(raise_flag, &status.ready);
        return true;
    case MSG_KALLSYMS:
    case MSG_PREPARED:
        return handle_preparation(header, payload);
    case MSG_STDOUT:
        output_write(STDOUT_FILENO, payload, header.length);
        return true;
    case MSG_STDERR:
        output_write(STDERR_FILENO, payload, header.length);
        return true;
    case MSG_KERNEL_WARNING:
        console_pass_warning(payload);
        in_main_loop(raise_flag, &status.kernel_warned);
        return true;
    case MSG_LAYOUT:
        in_main_loop(record_layout, g_strdup(payload));
        return true;
    case MSG_LOST_WRITE:
        note("a write was lost in the share %s", payload);
        in_main_loop(raise_flag, &status.lost_write);
        return true;
    case MSG_STDIN_ACK:
        acknowledge(number);
        return true;
    case MSG_EXIT:
        in_main_loop(record_exit, GINT_TO_POINTER(number & 0xff));
        return true;
    default:
        return false;
    }
}

static gpointer receive_messages(gpointer unused)
{
    static char payload[MAX_PAYLOAD + 1];
    MessageHeader header;
    bool sane = true;

    while (sane && read_all(channel_fd, &header, sizeof(header))) {
        sane = header.length <= MAX_PAYLOAD;
        if (!sane || !read_all(channel_fd, payload, header.length)) {
            break;
        }
        payload[header.length] = '\0';
        sane = handle(header, payload);
    }
    if (!sane) {
        in_main_loop(raise_flag, &status.garbled);
    }
    in_main_loop(raise_flag, &status.finished);
    return NULL;
}

static gpointer send_messages(gpointer unused)
{
    bool connected = true;

    while (connected) {
        g_autoptr(GByteArray) message = g_async_queue_pop(outgoing);

        connected = write_all(channel_fd, message->data, message->len);
    }
    return NULL;
}

const ChannelStatus *channel_open(int fd)
{
    channel_fd = fd;
    status.kallsyms = g_string_new(NULL);
    outgoing = g_async_queue_new();
    g_thread_unref(g_thread_new("receive", receive_messages, NULL));
    g_thread_unref(g_thread_new("send", send_messages, NULL));
    return &status;
}

void channel_send(MessageType type, const void *payload, size_t length)
{
    MessageHeader header = { .type = type, .length = length };
    GByteArray *message = g_byte_array_new();

    g_byte_array_append(message, (guint8 *)&header, sizeof(header));
    g_byte_array_append(message, payload, length);
    g_async_queue_push(outgoing, message);
}

void channel_ask_for_layout(void)
{
    status.layout_is_awaited = true;
    channel_send(MSG_ASK_LAYOUT, NULL, 0);
}

static void reserve_window(size_t length)
{
    g_mutex_lock(&window_lock);
    while (unacknowledged + length > STDIN_WINDOW) {
        g_cond_wait(&window_opened, &window_lock);
    }
    unacknowledged += length;
    g_mutex_unlock(&window_lock);
}

static void watch_for_escape(const char *keys, size_t length)
{
    static unsigned in_a_row;

    for (size_t i = 0; i < length; i++) {
        in_a_row = keys[i] == ESCAPE_KEY ? in_a_row + 1 : 0;
        if (in_a_row == ESCAPE_COUNT) {
            interrupt_as_if(SIGHUP);
        }
    }
}

/* An error counts as the end of the input. */
static size_t read_stdin(char *buffer, size_t size)
{
    struct pollfd input = { .fd = STDIN_FILENO, .events = POLLIN };
    ssize_t length;

    do {
        poll(&input, 1, -1);
        length = read(STDIN_FILENO, buffer, size);
    } while (length < 0 && (errno == EAGAIN || errno == EINTR));
    return MAX(length, 0);
}

static gpointer forward_stdin(gpointer is_terminal)
{
    static char buffer[STDIN_CHUNK];
    sigset_t blocked;
    size_t length;

    /* In the background, reading the terminal would otherwise stop us. */
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGTTIN);
    pthread_sigmask(SIG_BLOCK, &blocked, NULL);
    do {
        length = read_stdin(buffer, sizeof(buffer));
        if (is_terminal) {
            watch_for_escape(buffer, length);
        }
        reserve_window(length);
        channel_send(MSG_STDIN, buffer, length);
    } while (length);
    return NULL;
}

void channel_forward_stdin(bool is_terminal)
{
    g_thread_unref(g_thread_new("stdin", forward_stdin,
                                GINT_TO_POINTER(is_terminal)));
}
