/*
 * The board's side of SPE and of trace: their interrupts, and how firmware
 * tables name them
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef HW_ARM_BRBE_BUFFERS_H
#define HW_ARM_BRBE_BUFFERS_H

#include "hw/acpi/aml-build.h"
#include "hw/arm/virt.h"
#include "target/arm/cpu-qom.h"

/*
 * Wires the interrupts of @cpu's buffers to @gic, if the CPU has them.
 * @ppi_base is the GIC input of this CPU's INTID 0.
 */
void arm_buffers_connect_irqs(DeviceState *cpu, DeviceState *gic, int ppi_base);

/* Adds SPE, the trace units and TRBE to the device tree, if there are any. */
void arm_buffers_add_fdt_nodes(const VirtMachineState *vms);

/* The length of @cpu's GICC structure in the MADT */
uint8_t arm_buffers_gicc_length(const ARMCPU *cpu);

/* Appends the interrupts with which that structure ends. */
void arm_buffers_end_gicc(GArray *table, const ARMCPU *cpu);

/* Adds any trace unit to @device, the DSDT's node for CPU @index. */
void arm_buffers_add_aml(Aml *device, int index);

#endif
