/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The plan for --replay, which comes from a kept run and not from the host. */
#ifndef BRBE_VM_REPLAY_H
#define BRBE_VM_REPLAY_H

#include "plan/guest-plan.h"

const GuestPlan *replay_plan_make(const Options *given);

#endif
