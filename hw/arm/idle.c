/*
 * The idle state of profile-power-down, in the virt board's device tree
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "system/device_tree.h"
#include "target/arm/brbe/hooks.h"
#include "idle.h"

#define STATES "/cpus/idle-states"
#define STATE STATES "/cpu-power-down"
#define PSCI_POWER_DOWN 0x10000
#define LATENCY_MICROSECONDS 100

void arm_idle_add_fdt_states(const VirtMachineState *vms)
{
    MachineState *ms = MACHINE(vms);
    uint32_t phandle;

    /* With no PSCI conduit, the guest's firmware provides the idle states. */
    if (!arm_cpu_powers_down(ARM_CPU(first_cpu)) ||
        vms->psci_conduit == QEMU_PSCI_CONDUIT_DISABLED) {
        return;
    }
    phandle = qemu_fdt_alloc_phandle(ms->fdt);
    qemu_fdt_add_path(ms->fdt, STATE);
    qemu_fdt_setprop_string(ms->fdt, STATES, "entry-method", "psci");
    qemu_fdt_setprop_string(ms->fdt, STATE, "compatible", "arm,idle-state");
    qemu_fdt_setprop_cell(ms->fdt, STATE, "phandle", phandle);
    qemu_fdt_setprop_cell(ms->fdt, STATE, "arm,psci-suspend-param",
                          PSCI_POWER_DOWN);
    qemu_fdt_setprop_cell(ms->fdt, STATE, "entry-latency-us",
                          LATENCY_MICROSECONDS);
    qemu_fdt_setprop_cell(ms->fdt, STATE, "exit-latency-us",
                          LATENCY_MICROSECONDS);
    qemu_fdt_setprop_cell(ms->fdt, STATE, "min-residency-us",
                          2 * LATENCY_MICROSECONDS);
    for (unsigned n = 0; n < ms->smp.cpus; n++) {
        g_autofree char *cpu = g_strdup_printf("/cpus/cpu@%u", n);

        qemu_fdt_setprop_cell(ms->fdt, cpu, "cpu-idle-states", phandle);
        qemu_fdt_setprop_string(ms->fdt, cpu, "enable-method", "psci");
    }
}
