/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "run/input.h"

#include <glib.h>
#include <glob.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

bool input_is_pipe(void)
{
    struct stat input;

    return fstat(STDIN_FILENO, &input) == 0 &&
           (S_ISFIFO(input.st_mode) || S_ISSOCK(input.st_mode));
}

/* Compares the links' text, since stat() could hang on another's file. */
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

    /* In this order, so that a writer that ends meanwhile is not missed. */
    return is_stdout_of_a_process() || poll(&input, 1, 0) > 0;
}
