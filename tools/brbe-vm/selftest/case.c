/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs one case in a child process, and reports the result as TAP. */
#include "case.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define CASE_SECONDS 120
#define MESSAGE_SIZE 1024
#define EXIT_SKIPPED 77

/* Why the case failed or was skipped, in memory shared with its process */
static char *message;

void fail(const char *format, ...)
{
    va_list args;

    va_start(args, format);
    vsnprintf(message, MESSAGE_SIZE, format, args);
    va_end(args);
    _exit(EXIT_FAILURE);
}

void skip(const char *reason)
{
    snprintf(message, MESSAGE_SIZE, "%s", reason);
    _exit(EXIT_SKIPPED);
}

void expect_between(const char *what, uint64_t got, uint64_t least,
                    uint64_t most)
{
    expect(got == least || least != most,
           "%s: %" PRIu64 ", but should be %" PRIu64, what, got, least);
    expect(got >= least && got <= most,
           "%s: %" PRIu64 ", but should be %" PRIu64 " to %" PRIu64, what, got,
           least, most);
}

int checked(long result, const char *what)
{
    expect(result >= 0, "%s: %s", what, strerror(errno));
    return (int)result;
}

static int run_in_child(const Case *test)
{
    pid_t pid = fork();
    int status = W_EXITCODE(EXIT_FAILURE, 0);

    if (pid == 0) {
        alarm(CASE_SECONDS);
        test->run(test->argument);
        _exit(EXIT_SUCCESS);
    }
    if (pid < 0 || waitpid(pid, &status, 0) < 0) {
        snprintf(message, MESSAGE_SIZE, "cannot run it: %s", strerror(errno));
    } else if (WIFSIGNALED(status)) {
        snprintf(message, MESSAGE_SIZE, "%s", WTERMSIG(status) == SIGALRM ?
                 "it did not end" : strsignal(WTERMSIG(status)));
    }
    return status;
}

bool case_run(unsigned number, const char *group, const Case *test)
{
    bool skipped;
    int status;

    message = mmap(NULL, MESSAGE_SIZE, PROT_READ | PROT_WRITE,
                   MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (message == MAP_FAILED) {
        printf("Bail out! mmap: %s\n", strerror(errno));
        exit(EXIT_FAILURE);
    }
    status = run_in_child(test);
    skipped = status == W_EXITCODE(EXIT_SKIPPED, 0);
    printf("%sok %u - %s: %s%s%s\n", status && !skipped ? "not " : "", number,
           group, test->name, skipped ? " # SKIP " : status ? "\n# " : "",
           message);
    fflush(stdout);
    munmap(message, MESSAGE_SIZE);
    return !status || skipped;
}
