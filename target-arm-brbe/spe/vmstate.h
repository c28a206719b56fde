/*
 * The migration of SPE, apart from its registers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_VMSTATE_H
#define TARGET_ARM_BRBE_SPE_VMSTATE_H

#include "../core/vmstate.h"

/* ProfileUnit.vmstate. The registers go in the CPU's register list. */
extern const VMStateDescription vmstate_spe;

#endif
