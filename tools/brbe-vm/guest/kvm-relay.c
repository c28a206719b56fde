/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Stands between the launcher and the KVM guest's init, which runs the job as
 * any guest's does. Meanwhile runs the command of --kvm-host, if there is one.
 */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "guest.h"

#define START_FIFO OWN_DIR "/kvm-start"
#define STATUS_FIFO OWN_DIR "/kvm-status"
#define NOT_ENDED (-1)

static KvmGuest guest;
static bool guest_has_started, guest_has_gone;
static int guest_status = NOT_ENDED;

/* The launcher's messages wait here until the guest's command starts. */
static Message *held, **held_end = &held;

static Command host = { .output = -1 };
static int host_status, start_fifo = -1, status_fifo = -1;
static unsigned unanswered_starts;

static void pass_down(const Message *message)
{
    /* If the monitor has gone, the next read says so. */
    message_write(guest.channel, message->header.type, message->payload,
                  message->header.length);
}

static void pass_warning_up(const Message *message)
{
    char line[1024];

    snprintf(line, sizeof(line), KVM_CONSOLE_PREFIX "%s", message->payload);
    channel_send(MSG_KERNEL_WARNING, line, strlen(line));
}

/* Returns the message's type, or 0 if the guest has gone. */
static MessageType pass_up(void)
{
    Message *message = message_read(guest.channel);
    MessageType type = message ? message->header.type : 0;

    if (!message) {
        guest_has_gone = true;
        guest_status = EXIT_LAUNCHER;
    } else if (type == MSG_READY) {
        errno = 0;
        die("the KVM guest has restarted");
    } else if (type == MSG_EXIT) {
        guest_status = (uint8_t)message->payload[0];
    } else if (type == MSG_KERNEL_WARNING) {
        pass_warning_up(message);
    } else {
        channel_send(type == MSG_PREPARED ? MSG_KVM_PREPARED : type,
                     message->payload, message->header.length);
    }
    free(message);
    return type;
}

void kvm_prepare(KvmGuest booted, Job *job)
{
    const uint32_t about_host = RUN_SEND_KALLSYMS | RUN_SEND_LAYOUT |
                                RUN_KEEP_SENDING_LAYOUT;
    RunParameters run = job->run;

    guest = booted;
    for (Message *m = job->messages; m->next; m = m->next) {
        pass_down(m);
    }
    run.flags = (run.flags & ~about_host) | RUN_NO_SUSPEND |
                (run.flags & RUN_SEND_KVM_KALLSYMS ? RUN_SEND_KALLSYMS : 0);
    message_write(guest.channel, MSG_PREPARE, &run, sizeof(run));
    while (pass_up() != MSG_PREPARED) {
        if (guest_has_gone) {
            kvm_give_up();
        }
    }
    job->run.flags &= about_host | RUN_DISK_ROOT | RUN_NO_SUSPEND |
                      RUN_HAS_KVM_HOST_COMMAND;
}

static void start_guest(void)
{
    guest_has_started = true;
    message_write(guest.channel, MSG_START, NULL, 0);
    for (Message *next; held; held = next) {
        next = held->next;
        pass_down(held);
        free(held);
    }
}

static int make_fifo(const char *path)
{
    int fd = mkfifo(path, 0666) == 0 ? open(path, O_RDWR | O_CLOEXEC) : -1;

    if (fd < 0) {
        die("cannot make %s", path);
    }
    return fd;
}

static void start_host(Job job)
{
    char pid[16];

    start_fifo = make_fifo(START_FIFO);
    status_fifo = make_fifo(STATUS_FIFO);
    write_file(KVM_RUN_COMMAND, "#!/bin/sh\n"
               "echo >" START_FIFO "\n"
               "read -r status <" STATUS_FIFO "\n"
               "exit \"$status\"\n");
    chmod(KVM_RUN_COMMAND, 0755);
    snprintf(pid, sizeof(pid), "%d", guest.monitor);
    setenv("KVM_PID", pid, true);
    job.run.flags = RUN_JOINED_OUTPUT;
    host = command_start(&job, MSG_KVM_HOST_ARG);
    close(host.input);
    host_status = NOT_ENDED;
}

static void take_from_launcher(void)
{
    Message *message = channel_receive();
    bool guest_runs = guest_has_started && guest_status == NOT_ENDED;

    if (message->header.type == MSG_ASK_LAYOUT) {
        layout_send();
    } else if (guest_runs) {
        pass_down(message);
        /* The guest may hang, and the host's command has files to finish. */
        if (message->header.type == MSG_STOP &&
            message->payload[0] == SIGKILL && host.pid) {
            guest_status = 128 + SIGKILL;
        }
    } else if (message->header.type == MSG_STOP) {
        kill(-host.pid, message->payload[0]);
    } else if (!guest_has_started) {
        *held_end = message;
        held_end = &message->next;
        return;
    }
    free(message);
}

static void relay_once(Sources sources, uint32_t flags, const sigset_t *mask)
{
    struct pollfd fds[] = {
        { .fd = sources.channel, .events = POLLIN },
        { .fd = guest_has_gone ? -1 : guest.channel, .events = POLLIN },
        { .fd = host.output, .events = POLLIN },
        { .fd = start_fifo, .events = POLLIN },
        { .fd = sources.kernel_log, .events = POLLIN },
        { .fd = sources.lock_waiters, .events = POLLIN },
        { .fd = guest_has_gone ? -1 : guest.lock_waiters, .events = POLLIN },
    };

    ppoll(fds, ARRAY_SIZE(fds),
          flags & RUN_KEEP_SENDING_LAYOUT ? layout_keep_sending() : NULL, mask);
    if (fds[0].revents) {
        take_from_launcher();
    }
    if (fds[1].revents) {
        pass_up();
    }
    if (fds[2].revents) {
        command_forward(host.output, MSG_STDERR);
    }
    if (fds[3].revents) {
        unanswered_starts += read(start_fifo, &(char) { 0 }, 1) == 1;
    }
    if (fds[4].revents) {
        kernel_log_forward();
    }
    if (fds[5].revents) {
        lock_waiters_check(guest.lock_waiters);
    }
    if (fds[6].revents) {
        lock_waiters_pass_back(guest.lock_waiters);
    }
}

static void follow_host(void)
{
    if (unanswered_starts && !guest_has_started) {
        start_guest();
    }
    for (; unanswered_starts && guest_status != NOT_ENDED;
         unanswered_starts--) {
        dprintf(status_fifo, "%d\n", guest_status);
    }
    if (host_status == NOT_ENDED) {
        host_status = children_reap(host.pid);
    }
}

static uint32_t status_without_guest(void)
{
    static const char text[] = "brbe-vm: the command of --kvm-host has ended "
        "without running its last argument, which starts the guest's command\n";

    channel_send(MSG_STDERR, text, strlen(text));
    return host_status ?: EXIT_LAUNCHER;
}

uint32_t kvm_relay_until_exit(Sources sources, const Job *job)
{
    sigset_t mask;

    if (job->run.flags & RUN_HAS_KVM_HOST_COMMAND) {
        start_host(*job);
    } else {
        start_guest();
    }
    mask = children_catch_signal();
    follow_host();
    while (host_status == NOT_ENDED ||
           (guest_has_started && guest_status == NOT_ENDED)) {
        relay_once(sources, job->run.flags, &mask);
        follow_host();
    }
    if (host.pid) {
        /* Processes that the command left running could write for ever. */
        kill(-host.pid, SIGKILL);
        while (command_forward(host.output, MSG_STDERR)) {
            continue;
        }
    }
    if (guest_has_gone) {
        sync();
        kvm_give_up();
    }
    return !guest_has_started ? status_without_guest() :
           (uint32_t)(guest_status ?: host_status);
}
