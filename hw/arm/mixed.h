/*
 * The board's side of brbe-cpu-mask
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef HW_ARM_BRBE_MIXED_H
#define HW_ARM_BRBE_MIXED_H

#include "hw/arm/virt.h"

/* Does nothing if all CPUs are alike. Exits if the GIC cannot serve them. */
void arm_mixed_describe_cpus(VirtMachineState *vms);

#endif
