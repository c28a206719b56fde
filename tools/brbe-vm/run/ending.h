/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Stops the guest, says what went wrong, and picks the exit status. */
#ifndef BRBE_VM_ENDING_H
#define BRBE_VM_ENDING_H

#include "run/channel.h"
#include "run/qemu.h"

typedef struct {
    const GuestPlan *plan;
    Emulator *qemu;         /* these two are NULL if no QEMU is left */
    const ChannelStatus *channel;
    bool never_ran;         /* a save or a restore was interrupted */
    const char *boot_failure;
    bool command_started;
} Session;

/* Returns the launcher's exit status, unless a signal ends it. */
int session_end(const Session *session);

#endif
