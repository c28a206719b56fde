/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Runs random programs under random settings of the trace unit. OpenCSD must
 * decode each trace into just what a plugin has seen run. A second run, without
 * the plugin and so with long blocks, must make the same bytes.
 *
 * usage: trace-test HANDLERS-ELF PLUGIN
 * BRBE_SEED picks other programs; "-m thorough" checks 100 million branches.
 */
#include <inttypes.h>
#include <string.h>
#include "../../lib/trace-decoder.h"
#include "generate.h"
#include "harness.h"
#include "layout.h"
#include "sysregs.h"
#include "trace-sessions.h"

#define DUMPS           (g_test_thorough() ? 64000 : 4800)
#define BRANCHES_WANTED (g_test_thorough() ? 100000000U : 1000000U)
#define SESSIONS_FILE   "sessions"

typedef struct Setup {
    const char *name;
    bool el2, el3;
    const char *cpu, *accel;    /* more properties, for the second run */
} Setup;

static const Setup setups[] = {
    { "el1", false, false, "", "" },
    { "el2", true, false, ",x-hot-runs=0", "" },
    { "el3", false, true, ",x-hot-runs=2", "" },
    { "el2-el3", true, true, ",x-hot-runs=0,branch-history=1K", "" },
    { "one-insn", true, false, "", ",one-insn-per-tb=on" },
    { "no-speed-ups", true, true, ",speed-ups=off", "" },
};

/* What has agreed so far, for test_coverage() */
static struct {
    unsigned programs, wrapped, filled, timestamps, cycle_counts;
    uint64_t branches, gaps, exception_types, places, identifiers;
} seen;

/*
 * Debian's OpenCSD is older than FEAT_CMPBR. Show it each CB<cc> as a B.EQ with
 * the same target.
 */
static GBytes *for_decoder(GBytes *program)
{
    gsize size = g_bytes_get_size(program);
    uint32_t *words = g_memdup2(g_bytes_get_data(program, NULL), size);

    for (size_t i = 0; i < size / 4; i++) {
        if ((words[i] & 0x7e000000) == 0x74000000) {
            int32_t distance = (int32_t)(words[i] << 18) >> 23;

            words[i] = 0x54000000 | (distance & 0x7ffff) << 5;
        }
    }
    return g_bytes_new_take(words, size);
}

static void show_element(const char *whose, const TraceElement *e)
{
    g_test_message("%s: %s 0x%" PRIx64 "..0x%" PRIx64 " detail %u %s EL%u "
                   "id %u vmid %u cycles %d%s", whose,
                   e->kind == TRACE_RANGE ? "range" : "exception", e->start,
                   e->end, e->detail, e->is_secure ? "S" : "NS", e->el,
                   e->context_id, e->vmid, (int)e->cycles,
                   e->follows_gap ? " after a gap" : "");
}

static void note_coverage(const TraceElement *e)
{
    seen.branches += e->kind == TRACE_RANGE;
    seen.gaps += e->follows_gap;
    seen.exception_types |= e->kind == TRACE_EXCEPTION ? BIT(e->detail) : 0;
    seen.places |= BIT(e->el + 4 * e->is_secure);
    seen.identifiers |= e->context_id | e->vmid << 1;
    seen.cycle_counts += e->cycles != NO_CYCLE_COUNT;
}

/* With @is_cut, the last element's cycle count may be missing. */
static void compare(const TraceElement *expected, const GArray *decoded,
                    bool is_cut)
{
    for (guint i = 0; i < decoded->len; i++) {
        TraceElement got = g_array_index(decoded, TraceElement, i);

        if (is_cut && i == decoded->len - 1) {
            got.cycles = expected[i].cycles;
        }
        if (memcmp(&got, &expected[i], sizeof(got)) != 0) {
            show_element("before", &expected[i ? i - 1 : 0]);
            show_element("expected", &expected[i]);
            show_element("decoded", &got);
            g_error("BRBE_SEED=%u: element %u differs", seed, i);
        }
        note_coverage(&got);
    }
}

static void check_timestamps(const SessionHeader *header,
                             const DecodedTrace *trace)
{
    const uint64_t *stamp = (const uint64_t *)trace->timestamps->data;
    guint count = trace->timestamps->len;

    g_assert_cmpint(count > 0, ==, (header->configr & TRCCONFIGR_TS) &&
                                   trace->elements->len);
    for (guint i = 1; i < count; i++) {
        g_assert_cmpuint(stamp[i], >=, stamp[i - 1]);
    }
    seen.timestamps += count;
}

/* Checks one session's @size bytes against its @count expected elements. */
static void check_session(const SessionHeader *header, const uint8_t *bytes,
                          size_t size, const TraceElement *expected,
                          size_t count, const CodeImage code[2])
{
    bool has_filled = header->trbsr & TRBSR_S;
    bool has_wrapped = (header->trbsr & TRBSR_WRAP) && !has_filled;
    size_t oldest = has_wrapped ? header->trbptr - TRACE_BUFFER : 0;
    g_autofree uint8_t *in_order = g_malloc(size + 1);
    g_auto(DecodedTrace) trace = {};
    size_t decoded;

    memcpy(in_order, bytes + oldest, size - oldest);
    memcpy(in_order + size - oldest, bytes, oldest);
    trace = decode_trace((ocsd_ete_cfg) {
        .reg_idr0 = header->idr0, .reg_idr1 = header->idr1,
        .reg_idr2 = header->idr2, .reg_idr8 = header->idr8,
        .reg_devarch = header->devarch, .reg_configr = header->configr,
    }, in_order, size, code, 2);
    decoded = trace.elements->len;

    /* Any element too many meets the TRACE_END, and differs. */
    compare(expected + (has_wrapped ? count - MIN(decoded, count) : 0),
            trace.elements, has_filled);
    if (has_filled || has_wrapped) {
        /* No element takes 64 bytes, and synchronisation comes within 1 KiB. */
        g_assert_cmpuint(decoded, >, (size - 1024) / 64);
    } else {
        g_assert_cmpuint(decoded, ==, count);
    }
    check_timestamps(header, &trace);
    seen.filled += has_filled;
    seen.wrapped += has_wrapped;
}

static void check_sessions(GBytes *guest_trace, GBytes *model_trace,
                           const CodeImage code[2])
{
    gsize size;
    const uint8_t *bytes = g_bytes_get_data(guest_trace, &size);
    const uint8_t *end = bytes + size;
    const TraceElement *expected = g_bytes_get_data(model_trace, NULL);

    while (bytes < end) {
        SessionHeader header;
        size_t count = 0;

        memcpy(&header, bytes, sizeof(header));
        bytes += sizeof(header);
        size = (header.trbsr & TRBSR_WRAP ? header.trblimitr & ~0xfffULL :
                                            header.trbptr) - TRACE_BUFFER;
        while (expected[count].kind != TRACE_END) {
            count++;
        }
        check_session(&header, bytes, size, expected, count, code);
        bytes += size;
        expected += count + 1;
    }
}

/* Time follows the instructions, so that the timestamps repeat too. */
static GBytes *run_guest(const Setup *s, const char *accel, const char *more)
{
    g_autofree char *options = g_strconcat(
        "-icount shift=0 -device loader,force-raw=on,file="
        SESSIONS_FILE ",addr=" G_STRINGIFY(SESSIONS_BASE)
        " -accel tcg,turns=on", accel, " -cpu max,brbe=on,ete=on", more, NULL);

    g_free(run_qemu("", s->el2, s->el3, options));
    return take_file(GUEST_TRACE);
}

static void check_program(const Setup *s, guint32 program_seed)
{
    g_autoptr(GBytes) program = generate_program(program_seed, DUMPS, true);
    g_autoptr(GArray) sessions = generate_sessions(program_seed, DUMPS,
                                                   g_bytes_get_size(program));
    g_autoptr(GBytes) table = g_bytes_new(sessions->data,
                                          sessions->len * sizeof(Session));
    g_autofree char *plugin = g_strdup_printf(
        " -plugin ./plugin.so,el2=%d,el3=%d,v1p1=1,records=64,transfers=0,"
        "trace=1", s->el2, s->el3);
    CodeImage code[] = {
        load_code_image("handlers.elf"), { PROGRAM_BASE, for_decoder(program) },
    };
    g_autoptr(GBytes) watched = NULL;
    g_autoptr(GBytes) expected = NULL;
    g_autoptr(GBytes) unwatched = NULL;

    put_file(PROGRAM_FILE, program);
    put_file(SESSIONS_FILE, table);
    watched = run_guest(s, "", plugin);
    expected = take_file(MODEL_TRACE);
    check_sessions(watched, expected, code);
    unwatched = run_guest(s, s->accel, s->cpu);
    g_assert_true(g_bytes_equal(watched, unwatched));
    g_bytes_unref(code[0].bytes);
    g_bytes_unref(code[1].bytes);
}

/* Each setup does its share of the branches. */
static void test_programs(const void *data)
{
    const Setup *s = data;
    uint64_t goal = seen.branches + BRANCHES_WANTED / G_N_ELEMENTS(setups) + 1;

    for (guint32 round = 0; seen.branches < goal; round++) {
        g_assert_cmpuint(round, <, BRANCHES_WANTED / 100000);
        check_program(s, (seed ^ g_str_hash(s->name)) + round);
    }
    seen.programs++;
}

/* Agreement means little unless the programs reached every case below. */
static void test_coverage(void)
{
    /* All of Table D4-19 but Data debug, which tests/baremetal/ete has */
    const uint64_t types = BIT(2) | BIT(3) | BIT(4) | BIT(6) | BIT(10) |
                           BIT(11) | BIT(12) | BIT(14) | BIT(15);

    g_test_message("%" PRIu64 " branches agree, with %" PRIu64 " gaps; %u "
                   "buffers wrapped and %u filled", seen.branches, seen.gaps,
                   seen.wrapped, seen.filled);
    if (seen.programs < G_N_ELEMENTS(setups)) {
        g_test_skip("some programs were left out");
        return;
    }
    g_assert_cmpuint(seen.branches, >=, BRANCHES_WANTED);
    g_assert_cmphex(seen.exception_types, ==, types);
    g_assert_cmphex(seen.places, ==, 0x77);
    g_assert_cmphex(seen.identifiers, ==, 3);
    g_assert_cmpuint(seen.gaps, >, 10000);
    g_assert_cmpuint(seen.wrapped, >, 50);
    g_assert_cmpuint(seen.filled, >, 20);
    g_assert_cmpuint(seen.timestamps, >, 10000);
    g_assert_cmpuint(seen.cycle_counts, >, 10000);
}

int main(int argc, char **argv)
{
    begin_tests(argc, argv);
    for (size_t i = 0; i < G_N_ELEMENTS(setups); i++) {
        g_autofree char *path = g_strconcat("/trace/", setups[i].name, NULL);

        g_test_add_data_func(path, &setups[i], test_programs);
    }
    g_test_add_func("/trace/coverage", test_coverage);
    return run_tests();
}
