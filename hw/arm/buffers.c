/*
 * The board's side of SPE and of trace: their interrupts, and how firmware
 * tables name them
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "hw/arm/bsa.h"
#include "hw/arm/fdt.h"
#include "system/device_tree.h"
#include "target/arm/brbe/hooks.h"
#include "buffers.h"

/* BSA fixes SPE's. It leaves TRBE's open, and this is what Arm's boards use. */
#define SPE_INTID 21
#define TRBE_INTID 31

/* ACPI 6.5 adds TRBE's interrupt to the structure of ACPI 6.3. */
#define GICC_LENGTH 80
#define GICC_LENGTH_WITH_TRBE 82

void arm_buffers_connect_irqs(DeviceState *cpu, DeviceState *gic, int ppi_base)
{
    if (arm_cpu_has_spe(ARM_CPU(cpu))) {
        qdev_connect_gpio_out_named(
            cpu, "spe-interrupt", 0,
            qdev_get_gpio_in(gic, ppi_base + SPE_INTID));
    }
    if (arm_cpu_has_ete(ARM_CPU(cpu))) {
        qdev_connect_gpio_out_named(
            cpu, "trbe-interrupt", 0,
            qdev_get_gpio_in(gic, ppi_base + TRBE_INTID));
    }
}

/* A node whose interrupt is the PPI @intid, or on a GICv5 @gicv5_ppi */
static void add_node_with_ppi(const VirtMachineState *vms, const char *path,
                              const char *compatible, int intid, int gicv5_ppi)
{
    MachineState *ms = MACHINE(vms);
    uint32_t type = GIC_FDT_IRQ_TYPE_PPI;
    uint32_t number = INTID_TO_PPI(intid);
    uint32_t flags = GIC_FDT_IRQ_FLAGS_LEVEL_HI;

    if (vms->gic_version == VIRT_GIC_VERSION_2) {
        flags |= MAKE_64BIT_MASK(GIC_FDT_IRQ_PPI_CPU_START, ms->smp.cpus);
    } else if (vms->gic_version == VIRT_GIC_VERSION_5) {
        type = GICV5_PPI;
        number = gicv5_ppi;
    }
    qemu_fdt_add_subnode(ms->fdt, path);
    qemu_fdt_setprop_string(ms->fdt, path, "compatible", compatible);
    qemu_fdt_setprop_cells(ms->fdt, path, "interrupts", type, number, flags);
}

static void add_trace_unit_nodes(const VirtMachineState *vms)
{
    MachineState *ms = MACHINE(vms);

    /* Each new node goes in front of the others. */
    for (int cpu = ms->smp.cpus - 1; cpu >= 0; cpu--) {
        g_autofree char *path = g_strdup_printf("/ete-%d", cpu);

        qemu_fdt_add_subnode(ms->fdt, path);
        qemu_fdt_setprop_string(ms->fdt, path, "compatible",
                                "arm,embedded-trace-extension");
        qemu_fdt_setprop_cell(ms->fdt, path, "cpu", vms->cpu_phandles[cpu]);
        if (arm_cpu_powers_down(ARM_CPU(qemu_get_cpu(cpu)))) {
            qemu_fdt_setprop(ms->fdt, path,
                             "arm,coresight-loses-context-with-cpu", NULL, 0);
        }
    }
}

void arm_buffers_add_fdt_nodes(const VirtMachineState *vms)
{
    if (arm_cpu_has_spe(ARM_CPU(first_cpu))) {
        add_node_with_ppi(vms, "/spe-pmu",
                          "arm,statistical-profiling-extension-v1", SPE_INTID,
                          GICV5_PPI_PMBIRQ);
    }
    if (arm_cpu_has_ete(ARM_CPU(first_cpu))) {
        add_node_with_ppi(vms, "/trbe", "arm,trace-buffer-extension",
                          TRBE_INTID, GICV5_PPI_TRBIRQ);
        add_trace_unit_nodes(vms);
    }
}

uint8_t arm_buffers_gicc_length(const ARMCPU *cpu)
{
    return arm_cpu_has_ete(cpu) ? GICC_LENGTH_WITH_TRBE : GICC_LENGTH;
}

void arm_buffers_end_gicc(GArray *table, const ARMCPU *cpu)
{
    build_append_int_noprefix(table, arm_cpu_has_spe(cpu) ? SPE_INTID : 0, 2);
    if (arm_cpu_has_ete(cpu)) {
        build_append_int_noprefix(table, TRBE_INTID, 2);
    }
}

void arm_buffers_add_aml(Aml *device, int index)
{
    Aml *unit;

    if (!arm_cpu_has_ete(ARM_CPU(qemu_get_cpu(index)))) {
        return;
    }
    unit = aml_device("ETE0");
    aml_append(unit, aml_name_decl("_HID", aml_string("ARMHC500")));
    aml_append(unit, aml_name_decl("_UID", aml_int(index)));
    aml_append(device, unit);
}
