/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One guest's life: its start, its job and its end. */
#ifndef BRBE_VM_SESSION_H
#define BRBE_VM_SESSION_H

#include "plan/guest-plan.h"

/* Returns the launcher's exit status, unless a signal ends it. */
int session_run(const GuestPlan *plan);

#endif
