/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The ways into a running guest, and the commands that take them. */
#ifndef BRBE_VM_ATTACH_H
#define BRBE_VM_ATTACH_H

#include "plan/guest-plan.h"

/* Returns a socket that only the user can reach, for QEMU's gdb stub. */
int attach_listen_for_gdb(void);

/* Prints the command that attaches gdb. Call attach_listen_for_gdb() first. */
void attach_offer_gdb(const GuestPlan *plan);

void attach_offer_ssh(const GuestPlan *plan);

#endif
