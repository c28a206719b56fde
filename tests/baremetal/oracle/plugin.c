/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A TCG plugin that feeds the model with one CPU's instructions and
 * exceptions. Arguments, all numbers: el2=, el3=, v1p1=, records=, transfers=.
 */
#include <qemu-plugin.h>
#include <stdlib.h>
#include <string.h>
#include "model.h"

#define ZERO_REGISTER 31

QEMU_PLUGIN_EXPORT int qemu_plugin_version = QEMU_PLUGIN_VERSION;

static Model model;
static GHashTable *decoded;     /* by address; no program changes its code */
static GByteArray *buffer;
static struct qemu_plugin_register *x_registers[ZERO_REGISTER], *esr[4];

/*
 * The instruction in flight. Only the next callback tells whether, and how, it
 * completed.
 */
static Execution started;

static uint64_t read_register(struct qemu_plugin_register *handle)
{
    uint64_t value = 0;

    g_byte_array_set_size(buffer, 0);
    if (!qemu_plugin_read_register(handle, buffer)) {
        g_error("cannot read a register");
    }
    memcpy(&value, buffer->data, MIN(buffer->len, sizeof(value)));
    return GUINT64_FROM_LE(value);
}

static void on_instruction(unsigned int cpu, void *data)
{
    const Insn *insn = data;

    if (started.insn) {
        model_retire(&model, &started, insn->pc);
    }
    /* QEMU reports a misaligned PC as an instruction, and may do so twice. */
    started = (Execution) { .insn = insn->pc % 4 ? NULL : insn };
    if (insn->kind == INSN_WRITE && insn->rt != ZERO_REGISTER) {
        started.operand = read_register(x_registers[insn->rt]);
    }
}

static void on_access(unsigned int cpu, qemu_plugin_meminfo_t info,
                      uint64_t address, void *unused)
{
    *(qemu_plugin_mem_is_store(info) ? &started.stored : &started.loaded) = 1;
}

static void on_exception(unsigned int cpu, enum qemu_plugin_discon_type type,
                         uint64_t from_pc, uint64_t to_pc, void *unused)
{
    /* No program has a branch to itself. */
    bool completed = started.insn && started.insn->pc != from_pc;

    if (completed) {
        model_retire(&model, &started, from_pc);
    }
    started.insn = NULL;
    model_exception(&model, from_pc, to_pc,
                    read_register(esr[model_vector_el(&model, to_pc)]),
                    completed);
}

static void on_translation(struct qemu_plugin_tb *tb, void *unused)
{
    for (size_t i = 0; i < qemu_plugin_tb_n_insns(tb); i++) {
        struct qemu_plugin_insn *handle = qemu_plugin_tb_get_insn(tb, i);
        uint64_t pc = qemu_plugin_insn_vaddr(handle);
        Insn *insn = g_hash_table_lookup(decoded, &pc);

        if (!insn) {
            uint8_t bytes[4] = { 0 };

            qemu_plugin_insn_data(handle, bytes, sizeof(bytes));
            insn = g_new(Insn, 1);
            *insn = decode(pc, bytes);
            g_hash_table_insert(decoded, &insn->pc, insn);
        }
        qemu_plugin_register_vcpu_insn_exec_cb(
            handle, on_instruction, insn->kind == INSN_WRITE ?
            QEMU_PLUGIN_CB_R_REGS : QEMU_PLUGIN_CB_NO_REGS, insn);
        qemu_plugin_register_vcpu_mem_cb(handle, on_access,
                                         QEMU_PLUGIN_CB_NO_REGS,
                                         QEMU_PLUGIN_MEM_RW, NULL);
    }
}

static struct qemu_plugin_register *find_register(GArray *all,
                                                  const char *prefix, int n)
{
    g_autofree char *name = g_strdup_printf("%s%d", prefix, n);

    for (size_t i = 0; i < all->len; i++) {
        const qemu_plugin_reg_descriptor *reg =
            &g_array_index(all, qemu_plugin_reg_descriptor, i);

        if (!g_ascii_strcasecmp(reg->name, name)) {
            return reg->handle;
        }
    }
    return NULL;
}

static void on_cpu_start(unsigned int cpu, void *unused)
{
    g_autoptr(GArray) all = qemu_plugin_get_registers();

    for (int n = 0; n < ZERO_REGISTER; n++) {
        x_registers[n] = find_register(all, "x", n);
    }
    for (int el = 1; el <= 3; el++) {
        esr[el] = find_register(all, "ESR_EL", el);
    }
}

static void on_qemu_exit(void *unused)
{
    if (fclose(model.log) || (model.transfers && fclose(model.transfers)) ||
        (model.trace.elements && fclose(model.trace.elements)) ||
        !g_file_set_contents(MODEL_TALLY, (const char *)&model.tally,
                             sizeof(model.tally), NULL)) {
        g_error("cannot write the model's results");
    }
}

static unsigned argument(int argc, char **argv, const char *prefix)
{
    for (int i = 0; i < argc; i++) {
        if (g_str_has_prefix(argv[i], prefix)) {
            return g_ascii_strtoull(argv[i] + strlen(prefix), NULL, 0);
        }
    }
    g_error("the plugin needs the argument %s", prefix);
}

QEMU_PLUGIN_EXPORT int qemu_plugin_install(qemu_plugin_id_t id,
                                           const qemu_info_t *info,
                                           int argc, char **argv)
{
    model.cpu.el2 = argument(argc, argv, "el2=");
    model.cpu.el3 = argument(argc, argv, "el3=");
    model.v1p1 = argument(argc, argv, "v1p1=");
    model.size = argument(argc, argv, "records=");
    model.log = fopen(MODEL_LOG, "wb");
    if (!model.log) {
        perror(MODEL_LOG);
        return -1;
    }
    if (argument(argc, argv, "transfers=")) {
        model.transfers = fopen(MODEL_TRANSFERS, "wb");
    }
    if (argument(argc, argv, "trace=")) {
        model.trace.elements = fopen(MODEL_TRACE, "wb");
    }
    model_reset(&model);

    decoded = g_hash_table_new(g_int64_hash, g_int64_equal);
    buffer = g_byte_array_new();
    qemu_plugin_register_vcpu_init_cb(id, on_cpu_start, NULL);
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation, NULL);
    /* PSCI and semihosting calls look like any other instruction. */
    qemu_plugin_register_vcpu_discon_cb(id, QEMU_PLUGIN_DISCON_INTERRUPT |
                                        QEMU_PLUGIN_DISCON_EXCEPTION,
                                        on_exception, NULL);
    qemu_plugin_register_atexit_cb(id, on_qemu_exit, NULL);
    return 0;
}
