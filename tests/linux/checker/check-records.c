/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Compare the branch stacks that perf prints with a program's disassembly. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "disassembly.h"
#include "verdict.h"

/* A record keeps this many of its cycle count's leading bits. */
#define CYCLE_BITS 9

#define BRANCH "0x%" PRIx64 " -> 0x%" PRIx64

typedef struct Record {
    uint64_t from, to;          /* 0 for a missing half */
    uint64_t cycles;            /* 0 if unknown */
    const char *prediction;
    const char *type;
} Record;

static const char *const perf_types[] = {
    [INSN_COND] = "COND",
    [INSN_JUMP] = "UNCOND",
    [INSN_CALL] = "CALL",
    [INSN_INDIRECT_JUMP] = "IND",
    [INSN_INDIRECT_CALL] = "IND_CALL",
    [INSN_RETURN] = "RET",
};

static int min_records = 1, depth, min_depth;
static gboolean with_kernel, with_others, any_prediction;

static const GOptionEntry options[] = {
    { "min-records", 0, 0, G_OPTION_ARG_INT, &min_records,
      "Want at least N records from the program", "N" },
    { "depth", 0, 0, G_OPTION_ARG_INT, &depth,
      "Want N records in the deepest stack", "N" },
    { "min-depth", 0, 0, G_OPTION_ARG_INT, &min_depth,
      "Want N records in every stack, except after a context switch", "N" },
    { "kernel", 0, 0, G_OPTION_ARG_NONE, &with_kernel,
      "Allow kernel addresses", NULL },
    { "other-programs", 0, 0, G_OPTION_ARG_NONE, &with_others,
      "Allow user addresses outside the program", NULL },
    { "any-prediction", 0, 0, G_OPTION_ARG_NONE, &any_prediction,
      "Do not hold P and M to the static predictor", NULL },
    { 0 }
};

static struct {
    int samples, empty, deepest;
    long records, own_records, ranges, timed_ranges;
} seen;

static uint64_t vdso_start, vdso_size;
static bool just_switched;

static bool is_branch(const Record *record)
{
    for (size_t i = 0; i < G_N_ELEMENTS(perf_types); i++) {
        if (!g_strcmp0(perf_types[i], record->type)) {
            return true;
        }
    }
    return false;
}

static void check_address(uint64_t address)
{
    if (address >> 63) {
        expect(with_kernel, "kernel address 0x%" PRIx64, address);
    } else if (address && address - vdso_start >= vdso_size) {
        expect(with_others || insn_at(address),
               "0x%" PRIx64 " is not in the program", address);
    }
}

static void check_source(const Record *record, const Insn *insn)
{
    bool mispredicted = insn->kind == INSN_COND && record->to > record->from;

    seen.own_records++;
    if (!insn_is_branch(insn)) {
        expect(false, BRANCH ": the source is no branch",
               record->from, record->to);
        return;
    }
    expect(!strcmp(record->type, perf_types[insn->kind]),
           BRANCH ": type %s, not %s",
           record->from, record->to, record->type, perf_types[insn->kind]);
    expect(!insn->target || insn->target == record->to,
           BRANCH ": the instruction's target is 0x%" PRIx64,
           record->from, record->to, insn->target);
    expect(any_prediction || mispredicted == (*record->prediction == 'M'),
           BRANCH ": the static predictor does not give %s",
           record->from, record->to, record->prediction);
}

static void check_record(const Record *record)
{
    const Insn *insn = insn_at(record->from);

    seen.records++;
    check_address(record->from);
    check_address(record->to);
    if (record->from && record->to) {
        expect(*record->prediction == 'P' || *record->prediction == 'M',
               BRANCH ": neither P nor M", record->from, record->to);
    }
    if (is_branch(record)) {
        expect(record->from && record->to, BRANCH ": half a branch",
               record->from, record->to);
        if (insn) {
            check_source(record, insn);
        }
    }
}

static void check_straight(uint64_t start, uint64_t end)
{
    expect(insn_at(start) ? runs_straight(start, end) : start <= end,
           "the code does not run straight from 0x%" PRIx64 " to 0x%" PRIx64,
           start, end);
}

static uint64_t rounded_cycles(uint64_t cycles)
{
    int dropped = MAX((int)g_bit_storage(cycles) - CYCLE_BITS, 0);

    return cycles >> dropped << dropped;
}

/* The code between two records, where one instruction is one cycle. */
static void check_range(const Record *older, const Record *newer)
{
    /* An exception's source is the first instruction that did not retire. */
    bool source_retired = is_branch(newer) || !strcmp(newer->type, "ERET");
    uint64_t length = (newer->from - older->to) / INSN_SIZE + source_retired;

    if (!older->to || !newer->from) {
        return;
    }
    seen.ranges++;
    check_straight(older->to, newer->from);
    if (newer->cycles) {
        seen.timed_ranges++;
        expect(newer->cycles == rounded_cycles(length),
               BRANCH ": %" PRIu64 " cycles for %" PRIu64 " instructions",
               newer->from, newer->to, newer->cycles, length);
    }
}

/* "FROM/TO/PREDICTION/IN_TX/ABORT/CYCLES/TYPE/SPECULATION" */
static bool parse_record(char *word, Record *record)
{
    const char *fields[7];

    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        fields[i] = strsep(&word, "/");
        if (!fields[i]) {
            return false;
        }
    }
    *record = (Record) {
        .from = g_ascii_strtoull(fields[0], NULL, 16),
        .to = g_ascii_strtoull(fields[1], NULL, 16),
        .prediction = fields[2],
        .cycles = g_ascii_strtoull(fields[5], NULL, 10),
        .type = fields[6],
    };
    return true;
}

/* "IP RECORD...", newest first. */
static void check_sample(char *line)
{
    uint64_t ip = g_ascii_strtoull(line, &line, 16);
    Record record, newer = { 0 };
    int count = 0;

    for (char *word = strtok(line, "\n "); word; word = strtok(NULL, "\n ")) {
        if (!parse_record(word, &record)) {
            expect(false, "'%s' is no branch record", word);
            return;
        }
        check_record(&record);
        if (count++) {
            check_range(&record, &newer);
        } else if (!with_kernel && insn_at(ip) && insn_at(record.to)) {
            /* The freeze came at the sampled instruction. */
            check_straight(record.to, ip);
        }
        newer = record;
    }
    seen.samples++;
    seen.deepest = MAX(seen.deepest, count);
    seen.empty += !count;
    if (count >= min_depth) {
        just_switched = false;
    } else {
        expect(just_switched, "a stack of %d records", count);
    }
}

/* "... [START(SIZE) @ ...]: r-xp [vdso]" */
static void note_vdso(const char *line)
{
    const char *range = strstr(line, "[0x");
    char *end;

    if (range) {
        vdso_start = g_ascii_strtoull(range + 1, &end, 16);
        vdso_size = g_ascii_strtoull(end + 1, NULL, 16);
    }
}

static void check_line(char *line)
{
    if (!strstr(line, "PERF_RECORD_")) {
        check_sample(line);
    } else if (strstr(line, "PERF_RECORD_SWITCH")) {
        /* Linux invalidates the buffer when it switches a task in. */
        just_switched = true;
    } else if (strstr(line, "[vdso]")) {
        note_vdso(line);
    }
}

int main(int argc, char **argv)
{
    start_checker(argc, argv,
                  "Reads 'perf script -F ip,brstack --show-mmap-events "
                  "--show-switch-events'\nfor a recording of all branch "
                  "types. PROGRAM must be static and no PIE.", options);
    for_each_line(check_line);

    expect(seen.own_records >= min_records, "fewer than %d records",
           min_records);
    expect(!depth || seen.deepest == depth, "the deepest stack is not %d deep",
           depth);
    /* Only the first count after a prohibited region is unknown. */
    expect(seen.timed_ranges >= seen.ranges / 2,
           "most cycles are unknown");
    printf("%d samples (%d empty, %d deep), %ld records (%ld of the program), "
           "%ld cycle counts\n", seen.samples, seen.empty, seen.deepest,
           seen.records, seen.own_records, seen.timed_ranges);
    return verdict();
}
