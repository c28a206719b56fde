/*
 * The board's side of SPE: its interrupt, and how firmware tables name it
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "hw/arm/bsa.h"
#include "hw/arm/fdt.h"
#include "system/device_tree.h"
#include "target/arm/brbe/hooks.h"
#include "spe.h"

#define SPE_INTID 21

void arm_spe_connect_irq(DeviceState *cpu, DeviceState *gic, int ppi_base)
{
    if (arm_cpu_has_spe(ARM_CPU(cpu))) {
        qdev_connect_gpio_out_named(cpu, "spe-interrupt", 0,
                                    qdev_get_gpio_in(gic,
                                                     ppi_base + SPE_INTID));
    }
}

void arm_spe_add_fdt_node(const VirtMachineState *vms)
{
    MachineState *ms = MACHINE(vms);
    uint32_t type = GIC_FDT_IRQ_TYPE_PPI;
    uint32_t number = INTID_TO_PPI(SPE_INTID);
    uint32_t flags = GIC_FDT_IRQ_FLAGS_LEVEL_HI;

    if (!arm_cpu_has_spe(ARM_CPU(first_cpu))) {
        return;
    }
    if (vms->gic_version == VIRT_GIC_VERSION_2) {
        flags |= MAKE_64BIT_MASK(GIC_FDT_IRQ_PPI_CPU_START, ms->smp.cpus);
    } else if (vms->gic_version == VIRT_GIC_VERSION_5) {
        type = GICV5_PPI;
        number = GICV5_PPI_PMBIRQ;
    }
    qemu_fdt_add_subnode(ms->fdt, "/spe-pmu");
    qemu_fdt_setprop_string(ms->fdt, "/spe-pmu", "compatible",
                            "arm,statistical-profiling-extension-v1");
    qemu_fdt_setprop_cells(ms->fdt, "/spe-pmu", "interrupts",
                           type, number, flags);
}

uint16_t arm_spe_madt_interrupt(const ARMCPU *cpu)
{
    return arm_cpu_has_spe(cpu) ? SPE_INTID : 0;
}
