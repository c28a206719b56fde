/*
 * The memory model's migration
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MEMORY_VMSTATE_H
#define TARGET_ARM_BRBE_MEMORY_VMSTATE_H

#include "../core/vmstate.h"

extern const VMStateDescription vmstate_memory_model;

#endif
