/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Runs random programs that dump the branch record buffer and the counters
 * again and again, and compares each dump with the model's. A plugin changes
 * how QEMU translates, so each program runs a second time without it.
 *
 * usage: oracle-test HANDLERS-ELF PLUGIN
 * BRBE_SEED picks other programs; "-m thorough" runs them six times as long.
 */
#include <inttypes.h>
#include <stdbool.h>
#include <string.h>
#include "code-counts.h"
#include "generate.h"
#include "harness.h"
#include "history.h"
#include "layout.h"
#include "sysregs.h"
#include "tally.h"

#define DUMPS           (g_test_thorough() ? 28800 : 4800)
#define RECORDS_WANTED  1000000
#define BRANCH_KINDS    6
#define DUMP_SIZE       (DUMP_WORDS * sizeof(uint64_t))

typedef struct Setup {
    const char *name;
    bool el2, el3, v1p1;
    unsigned records;
    const char *cpu;            /* more properties */
    const char *second_run;     /* more options */
} Setup;

static const Setup setups[] = {
    { "el1", false, false, true, 64, "", "" },
    { "el2", true, false, true, 64, "", "" },
    { "el3", false, true, true, 64, "", "" },
    { "el2-el3", true, true, true, 64, "", "" },
    { "8-records", true, true, true, 8, "", "" },
    { "16-records", false, false, true, 16, "", "" },
    { "32-records", true, false, true, 32, "", "" },
    { "no-v1p1", true, true, false, 64, "", "" },
    { "with-spe", true, true, true, 64, ",spe=on", "" },
    { "history", true, true, true, 64, ",branch-history=16M", "" },
    { "one-insn", true, true, true, 64, "", "-accel tcg,one-insn-per-tb=on" },
    { "icount", true, true, true, 64, "", "-icount shift=0" },
    { "long-blocks", true, true, true, 64, ",x-hot-runs=0", "" },
    { "warming-up", true, true, true, 64, ",x-hot-runs=2", "" },
    { "long-blocks-history", true, true, true, 64,
      ",x-hot-runs=0,branch-history=16M", "" },
    { "long-blocks-spe", true, true, true, 64, ",x-hot-runs=0,spe=on",
      "-icount shift=0" },
    { "coverage-counts", true, true, true, 64,
      ",x-hot-runs=2,code-counts=coverage", "" },
    { "profile-counts", true, true, true, 64, ",code-counts=profile", "" },
    { "long-blocks-counts", true, true, true, 64,
      ",x-hot-runs=0,code-counts=profile", "" },
};

/* What the programs have covered so far, for test_coverage(). */
static struct {
    unsigned programs;
    Tally tally;
    uint64_t inline_jumps[BRANCH_KINDS];
    uint64_t types, els, validities;    /* a bit for each value */
    uint64_t info_bits, control_bits;
} seen;

/*
 * Notes the hits of the inline jump for each kind of branch. QEMU's trace
 * reports them whenever they reach a power of two.
 */
static void note_inline_jumps(const char *messages)
{
    for (unsigned kind = 0; kind < BRANCH_KINDS; kind++) {
        g_autofree char *report = g_strdup_printf("kind %u has hit ", kind);
        const char *last = g_strrstr(messages, report);

        if (last) {
            seen.inline_jumps[kind] +=
                g_ascii_strtoull(last + strlen(report), NULL, 10);
        }
    }
}

/* Runs QEMU and returns the guest's log. @before prefixes the command. */
static GBytes *run_guest(const Setup *s, const char *before,
                         const char *options)
{
    g_autofree char *all = g_strdup_printf(
        "-cpu max,brbe=on,brbe-records=%u,brbe-v1p1=%s%s %s", s->records,
        on_off(s->v1p1), s->cpu, options);
    g_autofree char *messages = run_qemu(before, s->el2, s->el3, all);

    note_inline_jumps(messages);
    return take_file(GUEST_LOG);
}

static uint64_t word(const uint64_t *dump, int index)
{
    return GUINT64_FROM_LE(dump[index]);
}

static void show_difference(const uint64_t *expected, const uint64_t *got)
{
    g_test_message("BRBFCR_EL1: expected 0x%" PRIx64 ", got 0x%" PRIx64,
                   word(expected, 0), word(got, 0));
    g_test_message("record: expected info, source, target; then the guest's");
    for (int n = 0, i = 1; n < DUMP_RECORDS; n++, i += 3) {
        g_test_message("%2d: %012" PRIx64 " %8" PRIx64 " %8" PRIx64
                       " %s %012" PRIx64 " %8" PRIx64 " %8" PRIx64, n,
                       word(expected, i), word(expected, i + 1),
                       word(expected, i + 2),
                       memcmp(expected + i, got + i, 3 * sizeof(*got)) ?
                       "!=" : "  ",
                       word(got, i), word(got, i + 1), word(got, i + 2));
    }
    g_test_message("counters and their flags: expected, then the guest's");
    for (int i = DUMP_COUNTERS; i < DUMP_WORDS; i++) {
        g_test_message("%2d: %16" PRIx64 " %s %16" PRIx64, i - DUMP_COUNTERS,
                       word(expected, i), expected[i] != got[i] ? "!=" : "  ",
                       word(got, i));
    }
}

static bool logs_agree(GBytes *model_log, GBytes *guest_log, const char *run)
{
    gsize size, guest_size;
    const uint64_t *expected = g_bytes_get_data(model_log, &size);
    const uint64_t *got = g_bytes_get_data(guest_log, &guest_size);

    g_assert_cmpuint(size, >=, DUMPS * DUMP_SIZE);
    g_assert_cmpuint(size, ==, guest_size);
    for (size_t dump = 0; dump < size / DUMP_SIZE; dump++) {
        if (memcmp(expected, got, DUMP_SIZE) != 0) {
            show_difference(expected, got);
            g_test_fail_printf("BRBE_SEED=%u: dump %zu differs %s", seed, dump,
                               run);
            return false;
        }
        expected += DUMP_WORDS;
        got += DUMP_WORDS;
    }
    return true;
}

static void note_coverage(GBytes *log, const Tally *tally)
{
    gsize size;
    const uint64_t *dump = g_bytes_get_data(log, &size);

    seen.programs++;
    seen.tally.records += tally->records;
    seen.tally.overflows += tally->overflows;
    seen.tally.overflowed_events |= tally->overflowed_events;
    seen.tally.prompt_interrupts += tally->prompt_interrupts;
    seen.tally.aborts_put_off += tally->aborts_put_off;
    for (; size; size -= DUMP_SIZE, dump += DUMP_WORDS) {
        seen.control_bits |= word(dump, 0);
        for (int i = 1; i < DUMP_COUNTERS && word(dump, i); i += 3) {
            uint64_t info = word(dump, i);

            /* Injected records have addresses outside the guest's memory. */
            if ((word(dump, i + 1) | word(dump, i + 2)) >> 32 == 0) {
                seen.types |= BIT(BRBINF_TYPE(info));
                seen.els |= BIT(FIELD(info, BRBINF_EL_SHIFT, 2));
                seen.validities |= BIT(FIELD(info, 0, 2));
                seen.info_bits |= info;
            }
        }
    }
}

/*
 * Runs the guest so that it stays after writing its log, has QEMU dump the
 * branch history or the code counts, and compares those with the model's.
 * Returns the guest's log.
 */
static GBytes *run_for_dump(const Setup *s, size_t log_size)
{
    bool is_history = strstr(s->cpu, "branch-history");
    g_autofree char *script = g_strdup_printf(
        "{ for _ in $(seq 1200); do sleep 0.1; "
        "[ \"$(stat -c %%s " GUEST_LOG " 2>&1)\" != %zu ] || break; done; "
        "echo \"{'execute': 'qmp_capabilities'}"
        "{'execute': 'x-dump-%s', 'arguments': {%s'filename': 'dump'}}"
        "{'execute': 'quit'}\"; } | \"$@\" >/dev/null", log_size,
        is_history ? "branch-history" : "code-counts",
        is_history ? "'cpu-index': 0, " : "");
    g_autofree char *quoted = g_shell_quote(script);
    g_autofree char *before = g_strconcat("sh -c ", quoted, " sh ", NULL);
    GBytes *log = run_guest(s, before, "-qmp stdio -device loader,data=1,"
                            "data-len=4,addr=" G_STRINGIFY(STAY_FLAG));
    g_autoptr(GBytes) transfers = take_file(MODEL_TRANSFERS);
    g_autoptr(GBytes) dump = take_file("dump");
    size_t count = is_history ? compare_history(transfers, dump) :
                                compare_code_counts(transfers, dump);

    g_test_message("%zu transfers agree with the dump", count);
    g_assert_cmpuint(count, >, DUMPS * 20);
    return log;
}

static void test_program(const void *data)
{
    const Setup *s = data;
    bool has_dump = strstr(s->cpu, "branch-history") ||
                    strstr(s->cpu, "code-counts");
    g_autoptr(GBytes) program = generate_program(seed ^ g_str_hash(s->name),
                                                 DUMPS, false);
    g_autofree char *plugin = g_strdup_printf(
        "-plugin ./plugin.so,el2=%d,el3=%d,v1p1=%d,records=%u,transfers=%d,"
        "trace=0 -trace profile_inline_jumps", s->el2, s->el3, s->v1p1,
        s->records, has_dump);
    g_autoptr(GBytes) traced = NULL;
    g_autoptr(GBytes) untraced = NULL;
    g_autoptr(GBytes) expected = NULL;
    g_autoptr(GBytes) tally = NULL;

    put_file(PROGRAM_FILE, program);
    traced = run_guest(s, "", plugin);
    expected = take_file(MODEL_LOG);
    tally = take_file(MODEL_TALLY);
    untraced = has_dump ? run_for_dump(s, g_bytes_get_size(expected)) :
                          run_guest(s, "", s->second_run);

    if (logs_agree(expected, traced, "with the plugin") &&
        logs_agree(expected, untraced, "without the plugin")) {
        note_coverage(expected, g_bytes_get_data(tally, NULL));
    }
}

/* Agreement means little unless the programs reached every case below. */
static void test_coverage(void)
{
    static const RecordType types[] = {
        TYPE_DIRECT, TYPE_INDIRECT, TYPE_DIRECT_CALL, TYPE_INDIRECT_CALL,
        TYPE_RETURN, TYPE_ERET, TYPE_CONDITIONAL, TYPE_CALL, TYPE_TRAP,
        TYPE_SERROR, TYPE_INSN_DEBUG, TYPE_ALIGNMENT, TYPE_INSN_FAULT,
        TYPE_DATA_FAULT, TYPE_IRQ, TYPE_FIQ,
    };
    const uint64_t big_count = BIT(BRBINF_CC_SHIFT + 9);
    const uint64_t info_bits = BRBINF_MPRED | BRBINF_CCU | big_count;

    g_test_message("%" PRIu64 " records, %" PRIu64 " overflows and %" PRIu64
                   " prompt interrupts agree", seen.tally.records,
                   seen.tally.overflows, seen.tally.prompt_interrupts);
    if (seen.programs < G_N_ELEMENTS(setups)) {
        g_test_skip("some programs failed or were left out");
        return;
    }
    g_assert_cmpuint(seen.tally.records, >=, RECORDS_WANTED);
    g_assert_cmpuint(seen.tally.prompt_interrupts, >=, 5000);
    g_assert_cmpuint(seen.tally.aborts_put_off, >=, 1000);
    g_assert_cmphex(seen.tally.overflowed_events, ==, BIT(ALL_EVENTS) - 1);
    for (size_t kind = 0; kind < BRANCH_KINDS; kind++) {
        g_assert_cmpuint(seen.inline_jumps[kind], >, 0);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        g_assert_cmphex(seen.types & BIT(types[i]), ==, BIT(types[i]));
    }
    g_assert_cmphex(seen.els, ==, 0xf);
    g_assert_cmphex(seen.validities, ==, 0xe);
    g_assert_cmphex(seen.info_bits & info_bits, ==, info_bits);
    g_assert_cmphex(seen.control_bits, ==, BRBFCR_ALL | BRBFCR_ENI |
                    BRBFCR_PAUSED | BRBFCR_BANK(1));
}

int main(int argc, char **argv)
{
    begin_tests(argc, argv);
    for (size_t i = 0; i < G_N_ELEMENTS(setups); i++) {
        g_autofree char *path = g_strconcat("/oracle/", setups[i].name, NULL);

        g_test_add_data_func(path, &setups[i], test_program);
    }
    g_test_add_func("/oracle/coverage", test_coverage);
    return run_tests();
}
