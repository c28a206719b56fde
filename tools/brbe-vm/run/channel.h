/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The host's end of protocol.h. Threads do the copying, since it may block. */
#ifndef BRBE_VM_CHANNEL_H
#define BRBE_VM_CHANNEL_H

#include <glib.h>
#include <stdbool.h>

#include "base/protocol.h"

/* The flags change only inside the main loop. */
typedef struct {
    bool ready;         /* the guest has booted */
    bool prepared;      /* and has set up its job */
    GuestFacts facts;   /* these two are valid from then on */
    GString *kallsyms;
    bool exited;        /* the command has ended, and all its output is here */
    int exit_status;
    bool lost_write;    /* in a share; the user has been told */
    bool layout_is_awaited;
    bool kernel_warned;
    bool garbled;
    bool finished;      /* nothing more will arrive */
} ChannelStatus;

const ChannelStatus *channel_open(int fd);

/* Never blocks. */
void channel_send(MessageType type, const void *payload, size_t length);

void channel_await_layout(uint32_t run_flags);

void channel_forward_stdin(uint32_t run_flags);

#endif
