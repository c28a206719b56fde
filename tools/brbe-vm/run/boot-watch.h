/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Gives up on a boot that will never end, but not on a slow boot. */
#ifndef BRBE_VM_BOOT_WATCH_H
#define BRBE_VM_BOOT_WATCH_H

#include "plan/guest-plan.h"

/*
 * Starts to watch the boot of the QEMU that has just been started. If the watch
 * gives up, the main loop sets *@failure to a static text. Fails at once if the
 * guest's memory is too large for the host.
 */
void boot_watch_start(const GuestPlan *plan, const char **failure);

/* Ends the watch and its progress line. */
void boot_watch_stop(void);

/* Like boot_watch_start(), for a kernel that the guest has started itself. */
void boot_watch_restart(const GuestPlan *plan, const char **failure);

#endif
