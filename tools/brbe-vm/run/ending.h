/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Stops the guest, says what went wrong, and picks the exit status. */
#ifndef BRBE_VM_ENDING_H
#define BRBE_VM_ENDING_H

#include "run/channel.h"
#include "run/qemu.h"

typedef struct {
    const GuestPlan *plan;
    Emulator *qemu;         /* NULL, as is @channel, if no QEMU is left */
    const ChannelStatus *channel;
    bool never_ran;         /* a save or a restore was interrupted */
    const char *boot_failure;
    bool command_started;
    bool is_restarting;     /* kexec has left the kernel that had the command */
} Session;

/*
 * Ends QEMU, prints findings and any post-mortem, and keeps the recording and
 * the trace. Returns the launcher's exit status, unless the process ends first:
 * by the signal that interrupted the run, or because output cannot be written.
 */
int session_end(const Session *session);

#endif
