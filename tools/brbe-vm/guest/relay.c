/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Carries the command's streams to and from the host until it ends. */
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "guest.h"
#include "perf-input.h"

static Command command;
static uint32_t flags;

static char pending_input[STDIN_WINDOW];
static size_t pending_length;
static bool input_ended;
static bool input_is_wanted;

static void feed_input(void)
{
    ssize_t written = 0;

    if (pending_length) {
        written = write(command.input, pending_input, pending_length);
    }
    if (written > 0) {
        uint32_t consumed = written;

        pending_length -= consumed;
        memmove(pending_input, pending_input + consumed, pending_length);
        channel_send(MSG_STDIN_ACK, &consumed, sizeof(consumed));
    } else if (written < 0 && errno != EAGAIN) {
        /* The command has shut its input down. */
        pending_length = 0;
    }
    if (input_ended && !pending_length && !(flags & RUN_TERMINAL) &&
        command.input >= 0) {
        close(command.input);
        command.input = -1;
    }
    if ((flags & RUN_INPUT_IN_STEP) && !input_ended && !pending_length &&
        !input_is_wanted) {
        input_is_wanted = true;
        channel_send(MSG_STDIN_WANTED, NULL, 0);
    }
}

static void resize(const Message *message)
{
    struct winsize window = { 0 };
    TerminalSize size;

    memcpy(&size, message->payload, sizeof(size));
    window.ws_row = size.rows;
    window.ws_col = size.columns;
    ioctl(command.output, TIOCSWINSZ, &window);
}

static void stop(const Message *message)
{
    uint32_t number;

    memcpy(&number, message->payload, sizeof(number));
    kill(number == SIGKILL ? -1 : -command.pid, (int)number);
}

static void handle_message(void)
{
    Message *message = channel_receive();
    size_t length = message->header.length;

    switch (message->header.type) {
    case MSG_STDIN:
        if (length > sizeof(pending_input) - pending_length) {
            die("the host sent too much input");
        }
        perf_input_note(message->payload, length);
        memcpy(pending_input + pending_length, message->payload, length);
        pending_length += length;
        input_ended = length == 0;
        input_is_wanted = false;
        break;
    case MSG_STDIN_STALLED:
        flags &= ~RUN_INPUT_IN_STEP;
        break;
    case MSG_RESIZE:
        resize(message);
        break;
    case MSG_STOP:
        stop(message);
        break;
    case MSG_ASK_LAYOUT:
        layout_send();
        break;
    default:
        die("unknown message from the host");
    }
    free(message);
}

static void relay_once(Sources sources, const sigset_t *mask)
{
    struct pollfd fds[] = {
        { .fd = sources.channel, .events = POLLIN },
        { .fd = command.output, .events = POLLIN },
        { .fd = command.errors, .events = POLLIN },
        { .fd = pending_length ? command.input : -1, .events = POLLOUT },
        { .fd = sources.kernel_log, .events = POLLIN },
        { .fd = sources.lock_waiters, .events = POLLIN },
    };
    const struct timespec *timeout =
        flags & RUN_KEEP_SENDING_LAYOUT ? layout_keep_sending() : NULL;

    if (ppoll(fds, ARRAY_SIZE(fds), timeout, mask) <= 0) {
        return;
    }
    if (fds[0].revents) {
        handle_message();
    }
    if (fds[1].revents && !command_forward(command.output, MSG_STDOUT) &&
        !(flags & RUN_TERMINAL)) {
        command.output = -1;
    }
    if (fds[2].revents) {
        command_forward(command.errors, MSG_STDERR);
    }
    if (fds[4].revents) {
        kernel_log_forward();
    }
    if (fds[5].revents) {
        lock_waiters_check(-1);
    }
    feed_input();
}

uint32_t relay_until_exit(Sources sources, Command started, uint32_t run_flags)
{
    sigset_t mask = children_catch_signal();
    bool more;
    int status;

    command = started;
    flags = run_flags;
    feed_input();
    while ((status = children_reap(command.pid)) < 0) {
        relay_once(sources, &mask);
    }

    /* Processes that the command left running could write for ever. */
    kill(-1, SIGKILL);
    do {
        more = command_forward(command.output, MSG_STDOUT);
        more |= command_forward(command.errors, MSG_STDERR);
    } while (more);
    return perf_input_review(status);
}
