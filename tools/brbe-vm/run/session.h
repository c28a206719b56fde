/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One guest's life: its start, its job and its end. */
#ifndef BRBE_VM_SESSION_H
#define BRBE_VM_SESSION_H

#include "plan/guest-plan.h"

/*
 * Boots or restores a guest, runs its job, and returns what session_end() does.
 * Call this once in a process: a session leaves threads and static state.
 */
int session_run(const GuestPlan *plan);

#endif
