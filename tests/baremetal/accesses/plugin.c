/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells the guest which accesses the instruction in its slot really made. */
#include <glib.h>
#include <qemu-plugin.h>
#include "mailbox.h"

QEMU_PLUGIN_EXPORT int qemu_plugin_version = QEMU_PLUGIN_VERSION;

static Mailbox mailbox;
static unsigned count;

static void on_start(unsigned int cpu, void *unused)
{
    count = 0;
}

static void on_access(unsigned int cpu, qemu_plugin_meminfo_t info,
                      uint64_t address, void *unused)
{
    if (count < MAX_ACCESSES) {
        mailbox.access[count].address = GUINT64_TO_LE(address);
        mailbox.access[count].size =
            GUINT64_TO_LE(1 << qemu_plugin_mem_size_shift(info));
        mailbox.access[count++].is_store =
            GUINT64_TO_LE(qemu_plugin_mem_is_store(info));
    }
}

static void on_end(unsigned int cpu, void *unused)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();

    mailbox.count = GUINT64_TO_LE(count);
    g_byte_array_append(bytes, (const guint8 *)&mailbox,
                        (char *)&mailbox.access[count] - (char *)&mailbox);
    if (!qemu_plugin_write_memory_vaddr(MAILBOX_ADDRESS, bytes)) {
        g_error("cannot write to the guest's mailbox");
    }
}

static void on_translation(struct qemu_plugin_tb *tb, void *unused)
{
    for (size_t i = 0; i < qemu_plugin_tb_n_insns(tb); i++) {
        struct qemu_plugin_insn *insn = qemu_plugin_tb_get_insn(tb, i);
        uint64_t pc = qemu_plugin_insn_vaddr(insn);

        if (pc == SLOT_ADDRESS) {
            qemu_plugin_register_vcpu_insn_exec_cb(
                insn, on_start, QEMU_PLUGIN_CB_NO_REGS, NULL);
            qemu_plugin_register_vcpu_mem_cb(insn, on_access,
                                             QEMU_PLUGIN_CB_NO_REGS,
                                             QEMU_PLUGIN_MEM_RW, NULL);
        } else if (pc == SLOT_ADDRESS + 4) {
            qemu_plugin_register_vcpu_insn_exec_cb(
                insn, on_end, QEMU_PLUGIN_CB_NO_REGS, NULL);
        }
    }
}

QEMU_PLUGIN_EXPORT int qemu_plugin_install(qemu_plugin_id_t id,
                                           const qemu_info_t *info,
                                           int argc, char **argv)
{
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation, NULL);
    return 0;
}
