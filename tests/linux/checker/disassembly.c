/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A program's instructions as objdump sees them. */
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "disassembly.h"

static const struct {
    const char *pattern;
    InsnKind kind;
} mnemonics[] = {
    { "b.*", INSN_COND },           { "bc.*", INSN_COND },
    { "cb*z", INSN_COND },          { "tb*z", INSN_COND },
    { "b", INSN_JUMP },             { "bl", INSN_CALL },
    { "br", INSN_INDIRECT_JUMP },   { "bra*", INSN_INDIRECT_JUMP },
    { "blr*", INSN_INDIRECT_CALL }, { "ret*", INSN_RETURN },
    { "ld*", INSN_LOAD },           { "st*", INSN_STORE },
};

static GHashTable *insns;

static InsnKind classify(const char *mnemonic)
{
    for (size_t i = 0; i < G_N_ELEMENTS(mnemonics); i++) {
        if (g_pattern_match_simple(mnemonics[i].pattern, mnemonic)) {
            return mnemonics[i].kind;
        }
    }
    return INSN_OTHER;
}

/* The operands of a direct branch end with "ADDRESS <symbol>". */
static uint64_t direct_target(const char *operands)
{
    const char *start = strstr(operands, " <");

    g_assert_nonnull(start);
    while (start > operands && g_ascii_isxdigit(start[-1])) {
        start--;
    }
    return g_ascii_strtoull(start, NULL, 16);
}

/* An instruction's line is "ADDRESS:\tMNEMONIC[\tOPERANDS]". */
static void add_line(const char *line)
{
    g_auto(GStrv) fields = g_strsplit(line, "\t", 3);
    Insn *insn;

    if (g_strv_length(fields) < 2 || !g_str_has_suffix(fields[0], ":")) {
        return;
    }
    insn = g_new0(Insn, 1);
    insn->address = g_ascii_strtoull(fields[0], NULL, 16);
    insn->kind = classify(fields[1]);
    if (insn->kind >= INSN_COND && insn->kind <= INSN_CALL) {
        insn->target = direct_target(fields[2]);
    }
    g_hash_table_replace(insns, &insn->address, insn);
}

void disassemble(const char *program)
{
    const char *argv[] = {
        "aarch64-linux-gnu-objdump", "--disassemble", "--disassemble-zeroes",
        "--no-show-raw-insn", "--", program, NULL
    };
    g_autoptr(GError) error = NULL;
    g_autofree char *text = NULL;
    char *rest;
    int status;

    if (!g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL,
                      NULL, &text, NULL, &status, &error) ||
        !g_spawn_check_wait_status(status, &error)) {
        g_printerr("cannot disassemble %s: %s\n", program, error->message);
        exit(2);
    }
    insns = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    for (rest = text; rest;) {
        add_line(strsep(&rest, "\n"));
    }
}

const Insn *insn_at(uint64_t address)
{
    return g_hash_table_lookup(insns, &address);
}

bool runs_straight(uint64_t start, uint64_t end)
{
    for (; start < end; start += INSN_SIZE) {
        const Insn *insn = insn_at(start);

        if (!insn || (insn_is_branch(insn) && insn->kind != INSN_COND)) {
            return false;
        }
    }
    return start == end;
}
