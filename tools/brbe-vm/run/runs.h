/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The sessions that one command line asks for. */
#ifndef BRBE_VM_RUNS_H
#define BRBE_VM_RUNS_H

#include "plan/guest-plan.h"

/*
 * Runs @plan once or, for --runs, with one seed after another until a run
 * fails. Returns the launcher's exit status.
 */
int runs_carry_out(const GuestPlan *plan);

#endif
