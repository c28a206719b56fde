/*
 * The board's side of SPE: its interrupt, and how firmware tables name it
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef HW_ARM_BRBE_SPE_H
#define HW_ARM_BRBE_SPE_H

#include "hw/arm/virt.h"
#include "target/arm/cpu-qom.h"

/*
 * Wires @cpu's SPE interrupt to @gic, if the CPU has SPE. @ppi_base is the GIC
 * input of this CPU's INTID 0.
 */
void arm_spe_connect_irq(DeviceState *cpu, DeviceState *gic, int ppi_base);

/* Adds /spe-pmu to the device tree, if the CPUs have SPE. */
void arm_spe_add_fdt_node(const VirtMachineState *vms);

/* Returns the MADT's "SPE overflow Interrupt" for @cpu, or 0 without SPE. */
uint16_t arm_spe_madt_interrupt(const ARMCPU *cpu);

#endif
