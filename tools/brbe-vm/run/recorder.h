/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Keeps a run in the cache, for --replay. */
#ifndef BRBE_VM_RECORDER_H
#define BRBE_VM_RECORDER_H

#include "plan/guest-plan.h"

/* Returns the descriptor to which QEMU is to write the journal. */
int recorder_start(const GuestPlan *plan);

/* Ends the journal. @cut_short tells that the guest is still running. */
void recorder_stop(bool cut_short);

/* Says how to replay the run, or returns false and says why that cannot be. */
bool recorder_keep(const GuestPlan *plan);

#endif
