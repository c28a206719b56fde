/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Queues our stdout and stderr, each for a thread that writes it. */
#include "base/output.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "base/io.h"

/* Beyond this many queued bytes, output_write() waits for the reader. */
#define USUAL_BACKLOG (256U << 10)
/*
 * An interrupted run queues up to this many bytes without waiting, and drops
 * the rest: a command that is being stopped must not be held up by its output.
 */
#define MAX_BACKLOG (64U << 20)

#define RECHECK_INTERVAL (G_TIME_SPAN_SECOND / 20)

#define ERASE_LINE "\r\033[K"

typedef struct {
    int fd;
    GByteArray *waiting;
    size_t backlog;     /* bytes that are waiting or being written */
} Writer;

static Writer writers[] = { { .fd = STDOUT_FILENO }, { .fd = STDERR_FILENO } };
static bool started, joined, overflowed;
static bool status_is_shown, line_is_unfinished;
static atomic_int first_error;
static GMutex lock;
static GCond changed;

static gpointer write_what_waits(gpointer data)
{
    Writer *writer = data;

    g_mutex_lock(&lock);
    for (;;) {
        g_autoptr(GByteArray) bytes = NULL;

        while (!writer->waiting->len) {
            g_cond_wait(&changed, &lock);
        }
        bytes = writer->waiting;
        writer->waiting = g_byte_array_new();
        g_mutex_unlock(&lock);
        if (!write_all(writer->fd, bytes->data, bytes->len) && !first_error) {
            first_error = errno;
            g_main_context_wakeup(NULL);
        }
        g_mutex_lock(&lock);
        writer->backlog -= bytes->len;
        g_cond_broadcast(&changed);
    }
    return NULL;
}

void output_start(void)
{
    struct stat out, err;

    joined = fstat(STDOUT_FILENO, &out) == 0 &&
             fstat(STDERR_FILENO, &err) == 0 &&
             out.st_dev == err.st_dev && out.st_ino == err.st_ino;
    for (size_t i = 0; i < G_N_ELEMENTS(writers); i++) {
        writers[i].waiting = g_byte_array_new();
        g_thread_unref(g_thread_new("output", write_what_waits, &writers[i]));
    }
    started = true;
}

bool output_is_joined(void)
{
    return joined;
}

/* An interruption does not signal @changed, so the wait has a time limit. */
static void wait_for_change(void)
{
    g_cond_wait_until(&changed, &lock,
                      g_get_monotonic_time() + RECHECK_INTERVAL);
}

static Writer *writer_for(int fd)
{
    return &writers[fd == STDERR_FILENO && !joined];
}

/* The caller holds the lock, here and in erase_status(). */
static void enqueue(Writer *writer, const void *data, size_t length)
{
    if (!started) {
        write_all(writer->fd, data, length);
    } else if (writer->backlog > MAX_BACKLOG) {
        overflowed = true;
    } else {
        g_byte_array_append(writer->waiting, data, length);
        writer->backlog += length;
        g_cond_broadcast(&changed);
    }
}

static void erase_status(void)
{
    if (status_is_shown) {
        enqueue(writer_for(STDERR_FILENO), ERASE_LINE, strlen(ERASE_LINE));
        status_is_shown = false;
    }
}

void output_write(int fd, const void *data, size_t length)
{
    Writer *writer = writer_for(fd);

    g_mutex_lock(&lock);
    while (writer->backlog > USUAL_BACKLOG && !interrupted()) {
        wait_for_change();
    }
    erase_status();
    enqueue(writer, data, length);
    if (length && writer == writer_for(STDERR_FILENO)) {
        line_is_unfinished = ((const char *)data)[length - 1] != '\n';
    }
    g_mutex_unlock(&lock);
}

void output_set_status(const char *line)
{
    Writer *writer = writer_for(STDERR_FILENO);

    g_mutex_lock(&lock);
    erase_status();
    if (line && writer->backlog < USUAL_BACKLOG) {
        /* Start a new line, so that erasing spares the command's text. */
        if (line_is_unfinished) {
            enqueue(writer, "\r\n", 2);
            line_is_unfinished = false;
        }
        enqueue(writer, line, strlen(line));
        status_is_shown = true;
    }
    g_mutex_unlock(&lock);
}

int output_error(void)
{
    return first_error;
}

bool output_drain(void)
{
    gint64 end = g_get_monotonic_time() + READER_PATIENCE;
    bool complete;

    g_mutex_lock(&lock);
    while ((writers[0].backlog || writers[1].backlog) &&
           (!interrupted() || g_get_monotonic_time() < end)) {
        wait_for_change();
    }
    complete = !writers[0].backlog && !writers[1].backlog && !overflowed;
    g_mutex_unlock(&lock);
    return complete;
}
