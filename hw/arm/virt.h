/*
 * What the profiling properties add to the virt board
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef HW_ARM_BRBE_VIRT_H
#define HW_ARM_BRBE_VIRT_H

#include "buffers.h"
#include "idle.h"
#include "mixed.h"

/* Call once the device tree has its CPU, GIC and PMU nodes. */
static inline void virt_describe_profiling(VirtMachineState *vms)
{
    arm_buffers_add_fdt_nodes(vms);
    arm_idle_add_fdt_states(vms);
    arm_mixed_describe_cpus(vms);
}

#endif
