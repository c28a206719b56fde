/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Starts the job's command, on a terminal or on plain streams. */
#include <errno.h>
#include <fcntl.h>
#include <pty.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "guest.h"
#include "perf-input.h"

enum { EXIT_CANNOT_RUN = 126, EXIT_NOT_FOUND = 127 };

typedef struct {
    int ours;
    int theirs;
} Stream;

static char **make_argv(const Job *job, MessageType words)
{
    size_t count = 0;
    char **argv;

    for (Message *m = job->messages; m; m = m->next) {
        count++;
    }
    argv = calloc(count + 2, sizeof(*argv));
    if (!argv) {
        die("cannot hold the command");
    }
    argv[0] = access("/bin/bash", X_OK) == 0 ? "/bin/bash" : "/bin/sh";
    count = 0;
    for (Message *m = job->messages; m; m = m->next) {
        if (m->header.type == words) {
            argv[count++] = m->payload;
        }
    }
    return argv;
}

static Stream open_error_pipe(void)
{
    int ends[2];

    if (pipe2(ends, O_CLOEXEC) < 0) {
        die("cannot make a pipe");
    }
    /* The command may reopen the pipe after changing to another user. */
    fchmod(ends[1], 0666);
    return (Stream) { .ours = ends[0], .theirs = ends[1] };
}

static Stream open_fifo(const char *path, int their_access)
{
    /* Open our end first, and read-write, so that neither open() blocks. */
    Stream stream = { .ours = open(path, O_RDWR | O_CLOEXEC) };

    stream.theirs = open(path, their_access | O_CLOEXEC);
    if (stream.ours < 0 || stream.theirs < 0) {
        die("cannot open %s", path);
    }
    return stream;
}

static Stream open_terminal(TerminalSize size)
{
    struct winsize window = { .ws_row = size.rows, .ws_col = size.columns };
    Stream stream;

    if (openpty(&stream.ours, &stream.theirs, NULL, NULL, &window) < 0) {
        die("cannot make a terminal, for which the kernel needs "
            "CONFIG_UNIX98_PTYS");
    }
    fcntl(stream.ours, F_SETFD, FD_CLOEXEC);
    fcntl(stream.theirs, F_SETFD, FD_CLOEXEC);
    return stream;
}

static _Noreturn void execute(char **argv, const Stream *streams)
{
    int error;

    setsid();
    for (int fd = 0; fd < 3; fd++) {
        dup2(streams[fd].theirs, fd);
    }
    /* Fails harmlessly if stdin is not a terminal. */
    ioctl(STDIN_FILENO, TIOCSCTTY, 0);
    execvp(argv[0], argv);

    error = errno;
    fprintf(stderr, "brbe-vm: cannot run '%s' in the guest: %s\n", argv[0],
            strerror(error));
    _exit(error == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN);
}

Command command_start(const Job *job, MessageType words)
{
    char **argv = make_argv(job, words);
    Stream streams[3];
    pid_t pid;

    if (job->run.flags & RUN_TERMINAL) {
        streams[0] = streams[1] = open_terminal(job->run.size);
    } else {
        streams[0] = open_fifo(STDIN_FIFO, O_RDONLY);
        streams[1] = open_fifo(STDOUT_FIFO, O_WRONLY);
    }
    if (job->run.flags & RUN_JOINED_OUTPUT) {
        streams[2] = (Stream) { .ours = -1, .theirs = streams[1].theirs };
    } else {
        streams[2] = open_error_pipe();
    }
    perf_input_expect(job->run.flags & RUN_INPUT_IS_PIPE,
                      job->run.flags & RUN_INPUT_IS_COMING);
    fifos_set_stderr(streams[2].theirs);

    pid = fork();
    if (pid < 0) {
        die("cannot fork");
    } else if (pid == 0) {
        execute(argv, streams);
    }
    free(argv);
    for (int fd = 0; fd < 3; fd++) {
        fcntl(streams[fd].ours, F_SETFL, O_NONBLOCK);
    }
    /* Keep the command's ends open here, so ours never report a hang-up. */
    return (Command) {
        .pid = pid,
        .input = streams[0].ours,
        .output = streams[1].ours,
        .errors = streams[2].ours,
    };
}

bool command_forward(int fd, MessageType type)
{
    static char buffer[1 << 15];
    ssize_t length = read(fd, buffer, sizeof(buffer));

    if (length > 0) {
        channel_send(type, buffer, length);
    }
    return length > 0;
}
