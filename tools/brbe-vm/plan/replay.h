/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The plan for --replay, which comes from a kept run and not from the host. */
#ifndef BRBE_VM_REPLAY_H
#define BRBE_VM_REPLAY_H

#include "plan/guest-plan.h"

/*
 * Makes the plan for the kept run that @given names, or fails if that run
 * cannot be replayed. Call this once: the plan is static.
 */
const GuestPlan *replay_plan_make(const Options *given);

#endif
