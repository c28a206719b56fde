/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The host's end of protocol.h. Threads do the copying, since our standard
 * streams may block and are not ours to make non-blocking.
 */
#ifndef BRBE_VM_CHANNEL_H
#define BRBE_VM_CHANNEL_H

#include <glib.h>
#include <stdbool.h>

#include "base/protocol.h"

/* Changes only inside the main loop. */
typedef struct {
    bool ready;         /* the guest has booted */
    bool prepared;      /* and has set up its job */
    bool exited;        /* the command has ended, and its output is out */
    int exit_status;
    int write_error;    /* errno from our stdout or stderr */
    bool garbled;
    bool escaped;       /* the user typed the escape keys */
    bool finished;      /* nothing more will arrive */
} ChannelStatus;

const ChannelStatus *channel_open(int fd);

/* Never blocks. */
void channel_send(MessageType type, const void *payload, size_t length);

void channel_forward_stdin(bool is_terminal);

#endif
