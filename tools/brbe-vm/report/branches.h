/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What BRBE holds, for a guest that crashed or hangs. */
#ifndef BRBE_VM_BRANCHES_H
#define BRBE_VM_BRANCHES_H

#include <glib.h>

/*
 * Appends each CPU's BRBE state and records to @report. QEMU must be alive,
 * with the guest stopped. Adds nothing if QEMU has no BRBE.
 */
void branches_report(GString *report);

#endif
