/*
 * The migration of the trace unit and its buffer, apart from their registers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_ETE_VMSTATE_H
#define TARGET_ARM_BRBE_ETE_VMSTATE_H

#include "../core/vmstate.h"

extern const VMStateDescription vmstate_ete;

#endif
