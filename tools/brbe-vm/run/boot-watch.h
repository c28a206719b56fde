/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Gives up on a boot that will never end, and on no other. */
#ifndef BRBE_VM_BOOT_WATCH_H
#define BRBE_VM_BOOT_WATCH_H

#include "plan/guest-plan.h"

/* The main loop sets *@failure to the cause, if it gives up. */
void boot_watch_start(const GuestPlan *plan, const char **failure);
void boot_watch_stop(void);

#endif
