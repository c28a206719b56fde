/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Decides whether perf is to read the command's stdin or perf.data.
 *
 * perf takes any pipe on stdin for its data. But CI and ssh give every command
 * a pipe, so here the input must also begin with perf's magic number.
 */
#include "perf-input.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>

#include "guest.h"

#define MAGIC_LENGTH 8

/* The relay's thread writes these two variables, and FUSE's reads them. */
static _Atomic enum { OTHER_DATA, PERF_DATA, NOT_YET_KNOWN } contents;
static _Atomic bool worth_waiting;

static _Atomic bool chose_stdin, chose_file_blindly;

void perf_input_expect(bool is_pipe, bool is_coming)
{
    contents = is_pipe ? NOT_YET_KNOWN : OTHER_DATA;
    worth_waiting = is_coming;
}

static bool begins_magic(const char *start, size_t length)
{
    /* The second magic number is a big-endian machine's. */
    return memcmp(start, "PERFILE2", length) == 0 ||
           memcmp(start, "2ELIFREP", length) == 0;
}

void perf_input_note(const char *data, size_t length)
{
    static char start[MAGIC_LENGTH];
    static size_t known;
    size_t more = MIN(length, MAGIC_LENGTH - known);

    if (contents != NOT_YET_KNOWN) {
        return;
    }
    memcpy(start + known, data, more);
    known += more;
    if (!length || !begins_magic(start, known)) {
        contents = OTHER_DATA;
    } else if (known == MAGIC_LENGTH) {
        contents = PERF_DATA;
    }
}

PerfInput perf_input_choose(void)
{
    switch (contents) {
    case PERF_DATA:
        chose_stdin = true;
        return PERF_READS_STDIN;
    case OTHER_DATA:
        return PERF_READS_FILE;
    default:
        if (worth_waiting) {
            return PERF_MUST_WAIT;
        }
        chose_file_blindly = true;
        return PERF_READS_FILE;
    }
}

static bool input_is_unread(void)
{
    int fd = open(STDIN_FIFO, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    int unread = 0;

    ioctl(fd, FIONREAD, &unread);
    close(fd);
    return unread > 0;
}

static void tell_user(const char *line)
{
    channel_send(MSG_STDERR, line, strlen(line));
}

uint32_t perf_input_review(uint32_t status)
{
    if (chose_file_blindly && contents == PERF_DATA && input_is_unread()) {
        tell_user("brbe-vm: perf's data came on stdin after perf had turned to "
                  "perf.data; give perf '-i -'\n");
        return EXIT_LAUNCHER;
    }
    /* __perf_session__process_pipe_events() compares a null path in 7.3. */
    if (chose_stdin && status == 128 + SIGSEGV) {
        tell_user("brbe-vm: some versions of perf crash on piped data, as they "
                  "do on hardware, unless they are given '-i -'\n");
    }
    return status;
}
