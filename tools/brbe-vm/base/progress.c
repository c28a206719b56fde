/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Draws the progress line. A thread does that, since the work may not return to
 * the main loop.
 */
#include "base/progress.h"

#include <unistd.h>

#include "base/output.h"
#include "base/terminal.h"

#define QUIET_TIME G_TIME_SPAN_SECOND
#define REDRAW_INTERVAL (G_TIME_SPAN_SECOND / 4)

static GMutex lock;
static GCond begun;
static char *work;
static gint64 start_time;
static int percent;

static void draw(gint64 elapsed)
{
    g_autoptr(GString) line = g_string_new(NULL);
    unsigned columns = terminal_error_columns();

    g_string_printf(line, "brbe-vm: %s: ", work);
    if (percent >= 0) {
        g_string_append_printf(line, "%d%%, ", percent);
    }
    g_string_append_printf(line, "%d s", (int)(elapsed / G_TIME_SPAN_SECOND));
    /* A line that has wrapped cannot be erased. */
    if (columns) {
        g_string_truncate(line, columns - 1);
    }
    output_set_status(line->str);
}

static gpointer keep_drawing(gpointer unused)
{
    g_mutex_lock(&lock);
    for (;;) {
        gint64 now;

        while (!work) {
            g_cond_wait(&begun, &lock);
        }
        now = g_get_monotonic_time();
        if (now - start_time >= QUIET_TIME &&
            tcgetpgrp(STDERR_FILENO) == getpgrp()) {
            draw(now - start_time);
        }
        g_cond_wait_until(&begun, &lock, now + REDRAW_INTERVAL);
    }
    return NULL;
}

void progress_begin(const char *format, ...)
{
    static GThread *thread;
    va_list args;

    if (!isatty(STDERR_FILENO) || g_strcmp0(g_getenv("TERM"), "dumb") == 0) {
        return;
    }
    g_mutex_lock(&lock);
    if (!work) {
        start_time = g_get_monotonic_time();
    }
    g_free(work);
    va_start(args, format);
    work = g_strdup_vprintf(format, args);
    va_end(args);
    percent = -1;
    thread = thread ?: g_thread_new("progress", keep_drawing, NULL);
    g_cond_signal(&begun);
    g_mutex_unlock(&lock);
}

void progress_set(size_t done, size_t total)
{
    g_mutex_lock(&lock);
    percent = (int)(done * 100 / MAX(total, 1));
    g_mutex_unlock(&lock);
}

void progress_end(void)
{
    g_mutex_lock(&lock);
    g_clear_pointer(&work, g_free);
    output_set_status(NULL);
    g_mutex_unlock(&lock);
}
