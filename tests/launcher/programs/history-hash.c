/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A TCG plugin that prints one hash of every jump in every CPU's flow, in the
 * order in which the CPUs made them. The CPUs must share a thread.
 */
#include <inttypes.h>
#include <qemu-plugin.h>
#include <stdio.h>

#define MAX_CPUS 8
#define ODD 0x9e3779b97f4a7c15ULL

QEMU_PLUGIN_EXPORT int qemu_plugin_version = QEMU_PLUGIN_VERSION;

static uint64_t expected[MAX_CPUS], hash, breaks;

/* @block has a TB's length above the low 48 bits of its address. */
static void on_block(unsigned int cpu, void *block)
{
    uint64_t pc = (uintptr_t)block << 16 >> 16;

    if (pc != expected[cpu]) {
        hash = ((hash + expected[cpu]) * ODD + pc + cpu) * ODD;
        hash ^= hash >> 32;
        breaks++;
    }
    expected[cpu] = pc + 4 * ((uintptr_t)block >> 48);
}

static void on_translation(struct qemu_plugin_tb *tb, void *unused)
{
    uintptr_t block = qemu_plugin_tb_n_insns(tb) << 48 |
                      qemu_plugin_tb_vaddr(tb) << 16 >> 16;

    qemu_plugin_register_vcpu_tb_exec_cb(tb, on_block, QEMU_PLUGIN_CB_NO_REGS,
                                         (void *)block);
}

static void print_hash(void *unused)
{
    fprintf(stderr, "history of %" PRIu64 " branches: %016" PRIx64 "\n", breaks,
            hash);
}

QEMU_PLUGIN_EXPORT int qemu_plugin_install(qemu_plugin_id_t id,
                                           const qemu_info_t *info,
                                           int argc, char **argv)
{
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation, NULL);
    qemu_plugin_register_atexit_cb(id, print_hash, NULL);
    return info->system.max_vcpus > MAX_CPUS;
}
