/*
 * The alternative to BRBE: a TCG plugin that keeps the last 64 branches
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include <glib.h>
#include <qemu-plugin.h>

QEMU_PLUGIN_EXPORT int qemu_plugin_version = QEMU_PLUGIN_VERSION;

#define RECORDS 64

typedef struct Block {
    uint64_t first, last, length;
} Block;

typedef struct History {
    struct {
        uint64_t source, target, stamp;
    } records[RECORDS];
    uint64_t made, retired, last;
} History;

static struct qemu_plugin_scoreboard *histories;

static void block_runs(unsigned int vcpu, void *data)
{
    History *history = qemu_plugin_scoreboard_find(histories, vcpu);
    const Block *block = data;

    if (block->first != history->last + 4) {
        unsigned slot = history->made++ % RECORDS;

        history->records[slot].source = history->last;
        history->records[slot].target = block->first;
        history->records[slot].stamp = history->retired;
    }
    history->last = block->last;
    history->retired += block->length;
}

static void block_translated(struct qemu_plugin_tb *tb, void *unused)
{
    Block *block = g_new(Block, 1);

    block->first = qemu_plugin_tb_vaddr(tb);
    block->length = qemu_plugin_tb_n_insns(tb);
    block->last = block->first + 4 * (block->length - 1);
    qemu_plugin_register_vcpu_tb_exec_cb(tb, block_runs,
                                         QEMU_PLUGIN_CB_NO_REGS, block);
}

QEMU_PLUGIN_EXPORT int qemu_plugin_install(qemu_plugin_id_t id,
                                           const qemu_info_t *info,
                                           int argc, char **argv)
{
    histories = qemu_plugin_scoreboard_new(sizeof(History));
    qemu_plugin_register_vcpu_tb_trans_cb(id, block_translated, NULL);
    return 0;
}
