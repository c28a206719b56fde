/*
 * The two PMUs of brbe-cpu-mask, in the virt board's device tree
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef HW_ARM_BRBE_MIXED_H
#define HW_ARM_BRBE_MIXED_H

#include "hw/arm/virt.h"

/*
 * If only some CPUs have BRBE, arranges for the generated device tree to have a
 * PMU node for each kind of CPU. Exits in that case unless the GIC is v3 or v4.
 */
void arm_mixed_describe_cpus(VirtMachineState *vms);

#endif
