/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads our stdin, and looks in /proc for a writer to its pipe. */
#include "run/input.h"

#include <errno.h>
#include <glib.h>
#include <glob.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/interrupt.h"

/*
 * How long to wait for input. The wait must end, since the writer may want an
 * answer from the guest that we hold still.
 */
#define PATIENCE_SECONDS 10
#define LOOKS_PER_SECOND 10

bool input_is_pipe(void)
{
    struct stat input;

    return fstat(STDIN_FILENO, &input) == 0 &&
           (S_ISFIFO(input.st_mode) || S_ISSOCK(input.st_mode));
}

/* Compares the links' text: stat() could hang on another process's file. */
static bool is_stdout_of_a_process(void)
{
    g_autofree char *ours = g_file_read_link("/proc/self/fd/0", NULL);
    bool found = false;
    struct stat input;
    glob_t processes;

    /* One socket is often both stdin and stdout, with the writer elsewhere. */
    if (fstat(STDIN_FILENO, &input) < 0 || !S_ISFIFO(input.st_mode) || !ours ||
        glob("/proc/[0-9]*", GLOB_NOSORT, NULL, &processes) != 0) {
        return false;
    }
    for (size_t i = 0; i < processes.gl_pathc && !found; i++) {
        const char *process = processes.gl_pathv[i];
        g_autofree char *link = g_strconcat(process, "/fd/1", NULL);
        g_autofree char *theirs = g_file_read_link(link, NULL);

        found = g_strcmp0(ours, theirs) == 0;
    }
    globfree(&processes);
    return found;
}

bool input_is_coming(void)
{
    struct pollfd input = { .fd = STDIN_FILENO, .events = POLLIN };

    /* Poll last, so that a writer that ends meanwhile is not missed. */
    return is_stdout_of_a_process() || poll(&input, 1, 0) > 0;
}

size_t input_read(char *buffer, size_t size)
{
    struct pollfd input = { .fd = STDIN_FILENO, .events = POLLIN };
    ssize_t length;

    do {
        poll(&input, 1, -1);
        length = read(STDIN_FILENO, buffer, size);
    } while (length < 0 && (errno == EAGAIN || errno == EINTR));
    return MAX(length, 0);
}

static bool becomes_readable(unsigned seconds)
{
    struct pollfd input = { .fd = STDIN_FILENO, .events = POLLIN };
    unsigned looks = seconds * LOOKS_PER_SECOND;

    while (poll(&input, 1, looks ? 1000 / LOOKS_PER_SECOND : 0) <= 0) {
        if (!looks-- || interrupted()) {
            return false;
        }
    }
    return true;
}

size_t input_fill(char *buffer, size_t size, bool is_coming, bool *stalled)
{
    size_t filled = 0, length = 1;

    while (filled < size && length) {
        if (!becomes_readable(is_coming || filled ? PATIENCE_SECONDS : 0)) {
            *stalled = true;
            break;
        }
        length = input_read(buffer + filled, size - filled);
        filled += length;
    }
    return filled;
}
