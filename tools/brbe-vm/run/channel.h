/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The host's end of protocol.h. Threads do the copying, since it may block. */
#ifndef BRBE_VM_CHANNEL_H
#define BRBE_VM_CHANNEL_H

#include <glib.h>
#include <stdbool.h>

#include "base/protocol.h"

typedef struct {
    GuestFacts facts;
    GString *kallsyms;
} KernelReport;

/* The flags change only inside the main loop. */
typedef struct {
    bool ready;         /* the guest has booted */
    bool prepared;      /* the guest has set up its job */
    KernelReport kernel, kvm_kernel;    /* valid once @prepared */
    bool ready_again;   /* a second kernel has booted, and wants a job */
    bool exited;        /* the command has ended, and all its output is here */
    int exit_status;
    bool lost_write;    /* a share lost a write; the user has been told */
    bool layout_is_awaited;
    bool kernel_warned;
    bool garbled;       /* a message from the guest made no sense */
    bool finished;      /* nothing more will arrive */
} ChannelStatus;

/*
 * Starts the threads that serve the socket @fd. Call this once in a process.
 * Returns a static status, which the main loop keeps current.
 */
const ChannelStatus *channel_open(int fd);

/* Queues a copy of a message for the guest, from any thread. Never blocks. */
void channel_send(MessageType type, const void *payload, size_t length);

/*
 * Sets layout_is_awaited until the next MSG_LAYOUT comes. Asks the guest for a
 * layout, unless @run_flags say that it keeps sending them unasked.
 */
void channel_await_layout(uint32_t run_flags);

/*
 * Starts a thread that copies our stdin to the guest, as the job's @run_flags
 * say. Call this once, after sending MSG_START.
 */
void channel_forward_stdin(uint32_t run_flags);

/* Clears @ready_again and @prepared. Call this before sending the job again. */
void channel_begin_again(void);

/* After the new job's MSG_START, lets stdin go on from where it has got to. */
void channel_resume_stdin(void);

#endif
