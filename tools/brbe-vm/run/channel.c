/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Sends and receives the messages of protocol.h, and forwards our stdin. */
#include "run/channel.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "base/io.h"
#include "base/output.h"
#include "base/util.h"
#include "report/console.h"
#include "report/places.h"
#include "run/input.h"

#define STDIN_CHUNK (1U << 15)
#define MAX_KALLSYMS (128U << 20)

/* Ctrl-] three times ends a guest that no longer listens. */
#define ESCAPE_KEY 0x1d
#define ESCAPE_COUNT 3

static int channel_fd;
static ChannelStatus status;
static GAsyncQueue *outgoing;
static GAsyncQueue *stdin_wanted;

/* What a guest that has restarted must be told again, once stdin has ended */
static int last_answer_in_step, has_ended_unasked;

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
    if (*(char *)text) {
        places_set_layout(text);
    }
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
    KernelReport *report = &status.kernel;

    if (header.type == MSG_READY) {
        in_main_loop(raise_flag,
                     prepared ? &status.ready_again : &status.ready);
        prepared = false;
        return true;
    }
    if (prepared) {
        return false;
    }
    if (header.type == MSG_KALLSYMS) {
        g_string_append_len(report->kallsyms, payload, header.length);
        return report->kallsyms->len < MAX_KALLSYMS;
    }
    memcpy(&report->facts, payload, sizeof(report->facts));
    if (header.type == MSG_KVM_PREPARED) {
        KernelReport unused = status.kvm_kernel;

        status.kvm_kernel = *report;
        *report = unused;
    } else {
        prepared = true;
        in_main_loop(raise_flag, &status.prepared);
    }
    return true;
}

static void want_stdin(void)
{
    MessageType answer = g_atomic_int_get(&last_answer_in_step);

    if (answer) {
        channel_send(answer, NULL, 0);
    } else if (g_async_queue_length(stdin_wanted) <= 0) {
        g_async_queue_push(stdin_wanted, &status);
    }
}

/* Returns false if the message makes no sense. */
static bool handle(MessageHeader header, const char *payload)
{
    uint32_t number = 0;

    memcpy(&number, payload, MIN(header.length, sizeof(number)));
    switch (header.type) {
    case MSG_READY:
    case MSG_KALLSYMS:
    case MSG_KVM_PREPARED:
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
    case MSG_STDIN_WANTED:
        want_stdin();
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
    status.kernel.kallsyms = g_string_new(NULL);
    status.kvm_kernel.kallsyms = g_string_new(NULL);
    outgoing = g_async_queue_new();
    stdin_wanted = g_async_queue_new();
    g_thread_unref(g_thread_new("receive", receive_messages, NULL));
    g_thread_unref(g_thread_new("send", send_messages, NULL));
    return &status;
}

void channel_send(MessageType type, const void *payload, size_t length)
{
    MessageHeader header = message_header(type, length);
    GByteArray *message = g_byte_array_new();

    g_byte_array_append(message, (guint8 *)&header, sizeof(header));
    g_byte_array_append(message, payload, length);
    g_async_queue_push(outgoing, message);
}

void channel_await_layout(uint32_t run_flags)
{
    status.layout_is_awaited = true;
    if (!(run_flags & RUN_KEEP_SENDING_LAYOUT)) {
        channel_send(MSG_ASK_LAYOUT, NULL, 0);
    }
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

static void send_stdin(const char *data, size_t length)
{
    reserve_window(length);
    channel_send(MSG_STDIN, data, length);
}

/*
 * Sends one piece of stdin for each MSG_STDIN_WANTED. Returns false if stdin
 * stalls before its end.
 */
static bool forward_in_step(char *buffer, bool is_coming)
{
    bool stalled = false;
    size_t length;

    do {
        g_async_queue_pop(stdin_wanted);
        length = stalled ? 0 :
                 input_fill(buffer, STDIN_CHUNK, is_coming, &stalled);
        if (stalled && !length) {
            g_atomic_int_set(&last_answer_in_step, MSG_STDIN_STALLED);
            channel_send(MSG_STDIN_STALLED, NULL, 0);
            return false;
        }
        g_atomic_int_set(&last_answer_in_step, length ? 0 : MSG_STDIN);
        send_stdin(buffer, length);
        is_coming = true;
    } while (length);
    return true;
}

static gpointer forward_stdin(gpointer run_flags)
{
    static char buffer[STDIN_CHUNK];
    uint32_t flags = GPOINTER_TO_UINT(run_flags);
    bool is_late = flags & RUN_INPUT_IN_STEP;
    sigset_t blocked;
    size_t length;

    /* In the background, reading the terminal would otherwise stop us. */
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGTTIN);
    pthread_sigmask(SIG_BLOCK, &blocked, NULL);
    if ((flags & RUN_INPUT_IN_STEP) &&
        forward_in_step(buffer, flags & RUN_INPUT_IS_COMING)) {
        return NULL;
    }
    do {
        length = input_read(buffer, sizeof(buffer));
        if (flags & RUN_TERMINAL) {
            watch_for_escape(buffer, length);
        }
        if (is_late && !interrupted()) {
            note("warning: stdin went on after a pause, so this run will not "
                 "repeat; redirect stdin from a file");
        }
        is_late = false;
        g_atomic_int_set(&has_ended_unasked, !length);
        send_stdin(buffer, length);
    } while (length);
    return NULL;
}

void channel_forward_stdin(uint32_t run_flags)
{
    g_thread_unref(g_thread_new("stdin", forward_stdin,
                                GUINT_TO_POINTER(run_flags)));
}

void channel_begin_again(void)
{
    status.ready_again = status.prepared = false;
}

void channel_resume_stdin(void)
{
    acknowledge(STDIN_WINDOW);
    if (g_atomic_int_get(&has_ended_unasked)) {
        channel_send(MSG_STDIN, NULL, 0);
    }
}
