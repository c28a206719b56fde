/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A TCG plugin that writes each break in CPU n's flow to the file jumps.n. */
#include <glib.h>
#include <inttypes.h>
#include <qemu-plugin.h>
#include <stdio.h>

#define MAX_CPUS 4

QEMU_PLUGIN_EXPORT int qemu_plugin_version = QEMU_PLUGIN_VERSION;

static struct {
    FILE *file;
    uint64_t pc;
} cpus[MAX_CPUS];

static void on_instruction(unsigned int cpu, void *address)
{
    uint64_t pc = (uintptr_t)address;

    if (!cpus[cpu].file) {
        g_autofree char *name = g_strdup_printf("jumps.%u", cpu);

        cpus[cpu].file = fopen(name, "w");
    } else if (pc != cpus[cpu].pc + 4) {
        fprintf(cpus[cpu].file, "%016" PRIx64 " %016" PRIx64 "\n", cpus[cpu].pc,
                pc);
    }
    cpus[cpu].pc = pc;
}

static void on_translation(struct qemu_plugin_tb *tb, void *unused)
{
    for (size_t i = 0; i < qemu_plugin_tb_n_insns(tb); i++) {
        struct qemu_plugin_insn *insn = qemu_plugin_tb_get_insn(tb, i);

        qemu_plugin_register_vcpu_insn_exec_cb(
            insn, on_instruction, QEMU_PLUGIN_CB_NO_REGS,
            (void *)(uintptr_t)qemu_plugin_insn_vaddr(insn));
    }
}

QEMU_PLUGIN_EXPORT int qemu_plugin_install(qemu_plugin_id_t id,
                                           const qemu_info_t *info,
                                           int argc, char **argv)
{
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation, NULL);
    return 0;
}
