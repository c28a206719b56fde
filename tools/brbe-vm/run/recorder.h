/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Keeps a run in the cache, for --replay. */
#ifndef BRBE_VM_RECORDER_H
#define BRBE_VM_RECORDER_H

#include "plan/guest-plan.h"

/*
 * Stores the boot files and starts a recording that has no name yet, or fails.
 * Returns the descriptor to which QEMU is to write the journal.
 */
int recorder_start(const GuestPlan *plan);

/*
 * Has QEMU end the journal. @cut_short says that the guest is still running.
 * recorder_keep() reports any error.
 */
void recorder_stop(bool cut_short);

/*
 * After recorder_stop(), names the recording and says how to replay it. If the
 * recording cannot be kept, says why and returns false.
 */
bool recorder_keep(const GuestPlan *plan);

#endif
