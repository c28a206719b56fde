/*
 * The board's side of SPE: its interrupt, and how firmware tables name it
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef HW_ARM_BRBE_SPE_H
#define HW_ARM_BRBE_SPE_H

#include "hw/arm/virt.h"
#include "target/arm/cpu-qom.h"

/* All three do nothing, or give 0, for a CPU without SPE. */

/* @ppi_base is the GIC input of this CPU's INTID 0. */
void arm_spe_connect_irq(DeviceState *cpu, DeviceState *gic, int ppi_base);
void arm_spe_add_fdt_node(const VirtMachineState *vms);
uint16_t arm_spe_madt_interrupt(const ARMCPU *cpu);

#endif
