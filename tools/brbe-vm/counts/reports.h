/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The profiles and the coverage that the options ask for. */
#ifndef BRBE_VM_REPORTS_H
#define BRBE_VM_REPORTS_H

#include "plan/guest-plan.h"

/* Before the run: reads --profile-base, and checks the files, or fails. */
void reports_prepare(const Options *options);

/*
 * Stops the guest, and returns its code counts, which the caller releases. If
 * QEMU gives none, says so and returns NULL.
 */
GBytes *reports_fetch_counts(void);

/* Prints and writes the reports. On a failure, says why and returns false. */
bool reports_make(const GuestPlan *plan, GBytes *counts);

/* Does all of --counts, and returns the exit status. */
int reports_make_from_file(const Options *options);

#endif
