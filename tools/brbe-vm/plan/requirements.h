/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the launcher needs of a kernel. */
#ifndef BRBE_VM_REQUIREMENTS_H
#define BRBE_VM_REQUIREMENTS_H

#include "plan/guest-plan.h"

/*
 * Fails, naming the options, if the kernel's configuration is known and lacks
 * any. Returns the files of the modules to load at boot, in order.
 */
GStrv requirements_check(const GuestPlan *plan);

#endif
