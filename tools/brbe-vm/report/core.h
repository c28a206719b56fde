/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The core that --dump asks for. */
#ifndef BRBE_VM_CORE_H
#define BRBE_VM_CORE_H

#include "base/protocol.h"
#include "plan/guest-plan.h"

/* Call this before the run. Fails if the file of --dump cannot be written. */
void core_check_file(const Options *options);

/*
 * Writes the core of the guest, which must be stopped, or says why it cannot.
 * Appends to @report how to open the core. Call after places_read_modules().
 */
void core_write(const GuestPlan *plan, const GuestFacts *facts,
                GString *report);

#endif
