/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells a booted guest what to mount and what to run. */
#ifndef BRBE_VM_JOB_H
#define BRBE_VM_JOB_H

#include "plan/guest-plan.h"

/* Returns the flags of its RunParameters. */
uint32_t job_send(const GuestPlan *plan, bool on_terminal);

#endif
