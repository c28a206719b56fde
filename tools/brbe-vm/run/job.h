/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells a booted guest what to mount and what to run. */
#ifndef BRBE_VM_JOB_H
#define BRBE_VM_JOB_H

#include "plan/guest-plan.h"

/*
 * Sends the seed, shares, environment and command, and last MSG_PREPARE. The
 * channel must be open. Returns the RUN_* flags that the job was given.
 */
uint32_t job_send(const GuestPlan *plan, bool on_terminal);

/* Returns the RUN_* flags that ask for the symbols that the cache lacks. */
uint32_t job_symbol_flags(const GuestPlan *plan);

#endif
