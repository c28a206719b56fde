/*
 * The two PMUs of brbe-cpu-mask, in the virt board's device tree
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * The CPUs with BRBE get one PMU node and the rest another, each with its PPI
 * limited to a partition of the GIC. Partitions need a fourth cell in every
 * interrupt specifier, so the tree is changed last of all. ACPI needs no
 * change: there, Linux tells the two kinds of CPU apart by MIDR.
 */

#include "qemu/osdep.h"
#include <libfdt.h>
#include "qemu/error-report.h"
#include "hw/arm/bsa.h"
#include "hw/arm/fdt.h"
#include "system/device_tree.h"
#include "target/arm/brbe/hooks.h"
#include "mixed.h"

#define SPECIFIER_CELLS 3
#define PCI_MAP_CELLS 10

/*
 * Copies the property @from to @to, with a cell of 0 after each group of
 * @stride cells. If @before is not 0, each group also starts with @before.
 */
static void widen(void *fdt, int node, const char *from, const char *to,
                  unsigned stride, uint32_t before)
{
    g_autoptr(GArray) wide = g_array_new(false, false, sizeof(fdt32_t));
    const fdt32_t parent = cpu_to_fdt32(before), all_cpus = 0;
    int size;
    const fdt32_t *cells = fdt_getprop(fdt, node, from, &size);

    for (size_t i = 0; cells && i < size / sizeof(*cells); i += stride) {
        g_array_append_vals(wide, &parent, before != 0);
        g_array_append_vals(wide, cells + i, stride);
        g_array_append_val(wide, all_cpus);
    }
    if (cells && fdt_setprop(fdt, node, to, wide->data,
                             wide->len * sizeof(*cells))) {
        error_report("brbe-cpu-mask: the device tree has no room left");
        exit(1);
    }
}

static void widen_specifiers(void *fdt, uint32_t gic)
{
    for (int node = 0; node >= 0; node = fdt_next_node(fdt, node, NULL)) {
        /*
         * EDK2 reads the timer's "interrupts" three cells at a time, so leave
         * that property alone. Linux prefers "interrupts-extended".
         */
        bool is_timer = !fdt_node_check_compatible(fdt, node,
                                                   "arm,armv8-timer");

        widen(fdt, node, "interrupts",
              is_timer ? "interrupts-extended" : "interrupts",
              SPECIFIER_CELLS, is_timer ? gic : 0);
        widen(fdt, node, "interrupt-map", "interrupt-map", PCI_MAP_CELLS, 0);
    }
}

static uint32_t phandle_of(void *fdt, const char *path)
{
    if (!fdt_get_phandle(fdt, fdt_path_offset(fdt, path))) {
        qemu_fdt_setprop_cell(fdt, path, "phandle",
                              qemu_fdt_alloc_phandle(fdt));
    }
    return qemu_fdt_get_phandle(fdt, path);
}

static void add_pmu(void *fdt, const char *pmu, const char *partition,
                    bool with_brbe)
{
    g_autoptr(GArray) affinity = g_array_new(false, false, sizeof(fdt32_t));
    CPUState *cs;

    CPU_FOREACH(cs) {
        g_autofree char *cpu = g_strdup_printf("/cpus/cpu@%d", cs->cpu_index);

        if (arm_cpu_has_brbe(ARM_CPU(cs)) == with_brbe) {
            fdt32_t phandle = cpu_to_fdt32(phandle_of(fdt, cpu));

            g_array_append_val(affinity, phandle);
        }
    }
    qemu_fdt_add_path(fdt, partition);
    qemu_fdt_setprop(fdt, partition, "affinity", affinity->data,
                     affinity->len * sizeof(fdt32_t));
    qemu_fdt_add_path(fdt, pmu);
    /* Linux names a PMU after "compatible", and refuses a duplicate name. */
    qemu_fdt_setprop_string(fdt, pmu, "compatible",
                            with_brbe ? "arm,armv8-pmuv3" :
                                        "arm,cortex-a510-pmu");
    qemu_fdt_setprop_cells(fdt, pmu, "interrupts", GIC_FDT_IRQ_TYPE_PPI,
                           INTID_TO_PPI(VIRTUAL_PMU_IRQ),
                           GIC_FDT_IRQ_FLAGS_LEVEL_HI,
                           phandle_of(fdt, partition));
}

static void add_second_pmu(const struct arm_boot_info *info, void *fdt)
{
    const VirtMachineState *vms = VIRT_MACHINE(current_machine);
    g_autofree char *gic = g_strdup_printf("/intc@%" PRIx64,
                                           vms->memmap[VIRT_GIC_DIST].base);

    widen_specifiers(fdt, vms->gic_phandle);
    qemu_fdt_setprop_cell(fdt, gic, "#interrupt-cells", SPECIFIER_CELLS + 1);
    for (int second = 0; second < 2; second++) {
        g_autofree char *partition = g_strdup_printf(
            "%s/ppi-partitions/interrupt-partition-%d", gic, second);

        add_pmu(fdt, second ? "/pmu-without-brbe" : "/pmu", partition, !second);
    }
}

void arm_mixed_describe_cpus(VirtMachineState *vms)
{
    MachineState *ms = MACHINE(vms);
    unsigned with_brbe = 0;
    CPUState *cs;

    CPU_FOREACH(cs) {
        with_brbe += arm_cpu_has_brbe(ARM_CPU(cs));
    }
    if (!with_brbe || with_brbe == ms->smp.cpus) {
        return;
    }
    if (vms->gic_version != VIRT_GIC_VERSION_3 &&
        vms->gic_version != VIRT_GIC_VERSION_4) {
        error_report("brbe-cpu-mask needs a GIC that can give each kind of CPU "
                     "its own PMU interrupt: add -M gic-version=3");
        exit(1);
    }
    /* The user's own tree is left as it is. */
    if (!ms->dtb) {
        vms->bootinfo.modify_dtb = add_second_pmu;
    }
}
