/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What BRBE holds, for a guest that crashed or hangs. */
#ifndef BRBE_VM_BRANCHES_H
#define BRBE_VM_BRANCHES_H

#include <glib.h>

/* Adds nothing if QEMU has no BRBE to show. */
void branches_report(GString *report);

#endif
