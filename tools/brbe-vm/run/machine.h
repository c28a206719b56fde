/* SPDX-License-Identifier: GPL-2.0-or-later */
/* QEMU's command line. */
#ifndef BRBE_VM_MACHINE_H
#define BRBE_VM_MACHINE_H

#include "base/protocol.h"
#include "plan/guest-plan.h"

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

/* The options that the guest can see, and so that a saved state depends on. */
GStrv machine_hardware(const GuestPlan *plan);

/*
 * Whether a boot waits for our "cont". If not, the user starts the guest: with
 * gdb, or with a monitor after -S or -preconfig in --qemu-opts.
 */
bool machine_waits_for_launcher(const GuestPlan *plan);

GStrv machine_command(const GuestPlan *plan, bool restoring);

/* As a shell would need it typed. */
char *machine_command_text(const GuestPlan *plan);

#endif
