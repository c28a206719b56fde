/* SPDX-License-Identifier: GPL-2.0-or-later */
/* QEMU's command line. */
#ifndef BRBE_VM_MACHINE_H
#define BRBE_VM_MACHINE_H

#include "base/protocol.h"
#include "plan/guest-plan.h"

/* The ID of the device that carries protocol.h's messages */
#define CHANNEL_ID "brbe-vm-channel"

/* The descriptors that QEMU inherits */
typedef enum {
    FD_CHANNEL = 3,
    FD_CONSOLE,
    FD_QMP,
    FD_KERNEL,
    FD_INITRAMFS,
    FD_STATE,
    FD_GDB,
    FD_MEMORY,
    FD_QMP_FILE,
    FD_JOURNAL,
    FD_LIMIT,
} InheritedFd;

/*
 * Returns QEMU's options for all that the guest can see, which a saved state
 * and a recording depend on. Fails if --append is too long. The caller frees
 * the list.
 */
GStrv machine_hardware(const GuestPlan *plan);

/*
 * Whether a boot waits for our "cont". If not, the user starts the guest: with
 * gdb, or with a monitor after -S or -preconfig in --qemu-opts.
 */
bool machine_waits_for_launcher(const GuestPlan *plan);

/*
 * Returns QEMU's whole command, to boot or, if @restoring, to wait for a saved
 * state. The command names the descriptors above. The caller frees the list.
 */
GStrv machine_command(const GuestPlan *plan, bool restoring);

/* Returns the command for a boot, quoted for a shell, to be freed. */
char *machine_command_text(const GuestPlan *plan);

#endif
