/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Compare the SPE packets that perf dumps with a program's disassembly. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "disassembly.h"
#include "verdict.h"

/* A packet's line is ".  OFFSET:  BYTES  DESCRIPTION", in fixed columns. */
#define OFFSET_END_COLUMN 11
#define DESCRIPTION_COLUMN 62

#define AT "0x%" PRIx64 ": "

typedef struct Sample {
    uint64_t pc, target, data_address;
    char operation[64];
    bool not_taken;
} Sample;

static const char *const operations[] = {
    [INSN_COND] = "B COND",
    [INSN_JUMP] = "B",
    [INSN_CALL] = "B",
    [INSN_INDIRECT_JUMP] = "B IND",
    [INSN_INDIRECT_CALL] = "B IND",
    [INSN_RETURN] = "B IND",
    [INSN_LOAD] = "LD *",
    [INSN_STORE] = "ST *",
};

static int min_samples = 1, max_samples = G_MAXINT;
static gint64 load_address, store_address;
static gboolean with_others, with_call_types;

static const GOptionEntry options[] = {
    { "min-samples", 0, 0, G_OPTION_ARG_INT, &min_samples,
      "Want at least N samples of the program", "N" },
    { "max-samples", 0, 0, G_OPTION_ARG_INT, &max_samples,
      "Want at most N", "N" },
    { "load-address", 0, 0, G_OPTION_ARG_INT64, &load_address,
      "Every load reads ADDRESS", "ADDRESS" },
    { "store-address", 0, 0, G_OPTION_ARG_INT64, &store_address,
      "Every store writes ADDRESS", "ADDRESS" },
    { "call-types", 0, 0, G_OPTION_ARG_NONE, &with_call_types,
      "Every branch says whether it is a call or a return", NULL },
    { "other-programs", 0, 0, G_OPTION_ARG_NONE, &with_others,
      "Allow samples outside the program", NULL },
    { 0 }
};

static struct {
    int samples, taken, not_taken, loads, stores;
} seen;

static void check_branch(const Sample *sample, const Insn *insn)
{
    uint64_t target = sample->not_taken ? sample->pc + INSN_SIZE : insn->target;

    seen.not_taken += sample->not_taken;
    seen.taken += !sample->not_taken;
    expect(!sample->not_taken || insn->kind == INSN_COND,
           AT "an unconditional branch was not taken", sample->pc);
    if (target) {
        expect(sample->target == target, AT "target 0x%" PRIx64 ", not 0x%"
               PRIx64, sample->pc, sample->target, target);
    } else {
        expect(with_others ? sample->target != 0 : !!insn_at(sample->target),
               AT "target 0x%" PRIx64, sample->pc, sample->target);
    }
    if (insn->kind == INSN_RETURN && insn_at(sample->target)) {
        const Insn *call = insn_at(sample->target - INSN_SIZE);

        expect(call && (call->kind == INSN_CALL ||
                        call->kind == INSN_INDIRECT_CALL),
               AT "returns to no call", sample->pc);
    }
}

static void check_access(const Sample *sample, uint64_t address)
{
    expect(address ? sample->data_address == address : sample->data_address,
           AT "data address 0x%" PRIx64, sample->pc, sample->data_address);
}

static const char *call_type(InsnKind kind)
{
    if (!with_call_types || kind >= INSN_LOAD) {
        return "";
    }
    return kind == INSN_CALL || kind == INSN_INDIRECT_CALL ? " CR-BL" :
           kind == INSN_RETURN ? " CR-RET" : " CR-NON-BL-RET";
}

static bool operation_fits(const char *operation, InsnKind kind)
{
    g_autofree char *pattern = g_strconcat(operations[kind] ?: "",
                                           call_type(kind), NULL);

    if (kind == INSN_OTHER) {
        /* Not every access to memory has a mnemonic that says so. */
        return *operation && *operation != 'B';
    }
    return g_pattern_match_simple(pattern, operation) ||
           (kind >= INSN_LOAD && strstr(operation, " AT"));
}

static void check_sample(const Sample *sample)
{
    const Insn *insn = insn_at(sample->pc);

    if (!insn) {
        expect(with_others && sample->pc, AT "not in the program", sample->pc);
        return;
    }
    seen.samples++;
    expect(operation_fits(sample->operation, insn->kind),
           AT "wrong operation '%s'", sample->pc, sample->operation);
    if (insn_is_branch(insn)) {
        check_branch(sample, insn);
    } else if (insn->kind == INSN_LOAD) {
        seen.loads++;
        check_access(sample, load_address);
    } else if (insn->kind == INSN_STORE) {
        seen.stores++;
        check_access(sample, store_address);
    }
}

static void add_packet(const char *packet)
{
    static Sample sample;
    const char *number = strstr(packet, " 0x");
    uint64_t value = number ? g_ascii_strtoull(number, NULL, 16) : 0;

    expect(!g_str_has_prefix(packet, "Bad packet"), "a bad packet");
    if (g_str_has_prefix(packet, "PC ")) {
        sample.pc = value;
    } else if (g_str_has_prefix(packet, "TGT ")) {
        sample.target = value;
    } else if (g_str_has_prefix(packet, "VA ")) {
        sample.data_address = value;
    } else if (g_str_has_prefix(packet, "EV")) {
        sample.not_taken = strstr(packet, "NOT-TAKEN");
    } else if (g_regex_match_simple("^(B|LD|ST|(S.E-)?OTHER)\\b", packet,
                                    0, 0)) {
        g_strlcpy(sample.operation, packet, sizeof(sample.operation));
    } else if (!strcmp(packet, "END") || g_str_has_prefix(packet, "TS ")) {
        check_sample(&sample);
        sample = (Sample) { 0 };
    }
}

static void check_line(char *line)
{
    if (g_str_has_prefix(line, ".  ") && strlen(line) > DESCRIPTION_COLUMN &&
        line[OFFSET_END_COLUMN] == ':') {
        add_packet(g_strchomp(line + DESCRIPTION_COLUMN));
    }
}

int main(int argc, char **argv)
{
    start_checker(argc, argv, "Reads 'perf report -D'. PROGRAM must be static "
                  "and no PIE.", options);
    for_each_line(check_line);

    expect(seen.samples >= min_samples && seen.samples <= max_samples,
           "not between %d and %d samples", min_samples, max_samples);
    expect(seen.taken && seen.not_taken && seen.loads && seen.stores,
           "some kind of instruction was never sampled");
    printf("%d samples: %d branches taken, %d not taken, %d loads, %d stores\n",
           seen.samples, seen.taken, seen.not_taken, seen.loads, seen.stores);
    return verdict();
}
