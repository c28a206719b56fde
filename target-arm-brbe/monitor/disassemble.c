/*
 * A64 instructions as text. Capstone does the work, except for the newer
 * branches that it lacks.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/bswap.h"
#include "disas/capstone.h"
#include "disassemble.h"
#include "../isa/classify.h"

/* Returns NULL if QEMU has no Capstone, or Capstone does not know @word. */
static char *format_with_capstone(uint32_t word, uint64_t address)
{
    char *text = NULL;
#ifdef CONFIG_CAPSTONE
    uint32_t code = cpu_to_le32(word);
    cs_insn *decoded;
    csh handle;

    if (cs_open(CS_ARCH_ARM64, CS_MODE_LITTLE_ENDIAN, &handle) != CS_ERR_OK) {
        return NULL;
    }
    if (cs_disasm(handle, (uint8_t *)&code, sizeof(code), address, 1,
                  &decoded)) {
        text = g_strchomp(g_strjoin(" ", decoded->mnemonic, decoded->op_str,
                                    NULL));
        cs_free(decoded, 1);
    }
    cs_close(&handle);
#endif
    return text;
}

/* Append @before and a register's name. @size is log2 of its bytes. */
static void add_register(GString *text, const char *before, unsigned reg,
                         unsigned size)
{
    g_string_append_printf(text, "%s%c", before, size == 3 ? 'x' : 'w');
    if (reg == 31) {
        g_string_append(text, "zr");
    } else {
        g_string_append_printf(text, "%u", reg);
    }
}

/* BRAA, BLRAA, RETAA, ERETAA and their variants */
static void add_authenticated(GString *text, const A64Insn *insn)
{
    static const char *const names[] = {
        [BRANCH_INDIRECT] = "br", [BRANCH_INDIRECT_CALL] = "blr",
        [BRANCH_RETURN] = "ret",
    };
    const A64Branch *b = &insn->branch;
    bool is_eret = insn->traits & INSN_ERET;

    g_string_printf(text, "%sa%c", is_eret ? "eret" : names[b->kind],
                    b->key_b ? 'b' : 'a');
    if (is_eret || b->kind == BRANCH_RETURN) {
        return;
    }
    add_register(text, b->form == FORM_WITH_MODIFIER ? " " : "z ", b->first, 3);
    if (b->form == FORM_WITH_MODIFIER && b->second == REG_SP) {
        g_string_append(text, ", sp");
    } else if (b->form == FORM_WITH_MODIFIER) {
        add_register(text, ", ", b->second, 3);
    }
}

/* CB<cc>, CBB<cc> and CBH<cc>, up to the comma before the target */
static void add_compare(GString *text, const A64Insn *insn)
{
    static const char *const conditions[2][8] = {
        { "gt", "ge", "hi", "hs", "?", "?", "eq", "ne" },
        { "gt", "lt", "hi", "lo", "?", "?", "eq", "ne" },
    };
    static const char *const sizes[4] = { "b", "h", "", "" };
    const A64Branch *b = &insn->branch;
    bool immediate = b->form == FORM_COMPARE_IMMEDIATE;

    g_string_printf(text, "cb%s%s", sizes[b->size],
                    conditions[immediate][insn->condition]);
    add_register(text, " ", b->first, b->size);
    if (immediate) {
        g_string_append_printf(text, ", #%u", b->second);
    } else {
        add_register(text, ", ", b->second, b->size);
    }
    g_string_append_c(text, ',');
}

char *a64_disassemble(uint32_t word, uint64_t address)
{
    static const char conditions[] = "eqnehslomiplvsvchilsgeltgtlealnv";
    A64Insn insn = a64_classify(word, false);
    GString *text;

    if (!(insn.traits & INSN_BRANCH) || insn.branch.form == FORM_PLAIN) {
        return format_with_capstone(word, address) ?:
               g_strdup_printf(".inst 0x%08x", word);
    }
    text = g_string_new(NULL);
    if (insn.traits & INSN_INDIRECT) {
        add_authenticated(text, &insn);
        return g_string_free(text, false);
    }
    if (insn.branch.form == FORM_CONSISTENT) {
        g_string_printf(text, "bc.%.2s",
                        &conditions[(size_t)insn.condition * 2]);
    } else {
        add_compare(text, &insn);
    }
    g_string_append_printf(text, " #0x%" PRIx64, address + insn.branch.offset);
    return g_string_free(text, false);
}
