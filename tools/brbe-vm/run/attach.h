/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Lets gdb and ssh into a running guest, and prints the commands for them. */
#ifndef BRBE_VM_ATTACH_H
#define BRBE_VM_ATTACH_H

#include "plan/guest-plan.h"

/*
 * Returns a listening socket for QEMU's gdb stub, which only the user can
 * reach. Fails if the socket cannot be made.
 */
int attach_listen_for_gdb(void);

/* Prints the command that attaches gdb. Call attach_listen_for_gdb() first. */
void attach_offer_gdb(const GuestPlan *plan);

/* Prints the command that logs in. @plan must have ssh keys. */
void attach_offer_ssh(const GuestPlan *plan);

#endif
