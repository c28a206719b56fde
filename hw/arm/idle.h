/*
 * The idle state of profile-power-down, in the virt board's device tree
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef HW_ARM_BRBE_IDLE_H
#define HW_ARM_BRBE_IDLE_H

#include "hw/arm/virt.h"

/*
 * Adds a PSCI power-down state to the CPUs' nodes, which must exist. Does
 * nothing without the property, or if QEMU does not provide PSCI.
 */
void arm_idle_add_fdt_states(const VirtMachineState *vms);

#endif
