/*
 * The board's side of profile-power-down
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef HW_ARM_BRBE_IDLE_H
#define HW_ARM_BRBE_IDLE_H

#include "hw/arm/virt.h"

/* Does nothing for a CPU without the property. */
void arm_idle_add_fdt_states(const VirtMachineState *vms);

#endif
