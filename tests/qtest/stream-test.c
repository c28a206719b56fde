/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which migration streams are accepted, and that the rest do no harm. */
#include "qemu/osdep.h"
#include "qemu/bswap.h"
#include "rounds.h"
#include "tests.h"

/* A subsection starts with a mark, a counted name and a 32-bit version. */
#define SUBSECTION_MARK 0x05
#define HEADER_OVERHEAD 6
/* What follows the ring in cpu/brbe */
#define CHECK_STATE_SIZE 8

static void make_stream(const char *build, const char *options)
{
    QTestState *qts;

    rounds_use_built_program();
    qts = rounds_start(build, options);
    rounds_stop_in(qts, PHASE_RECORDING);
    rounds_save(qts, "stream");
}

/* Whether @file loads; if so, the guest has to run on. */
static bool loads(const char *build, const char *options, const char *file)
{
    QTestState *qts = rounds_load(build, options, file);

    if (qts) {
        rounds_advance(qts, 2);
        qtest_quit(qts);
    }
    return qts != NULL;
}

static void test_stock(void)
{
    make_stream(QEMU_STOCK, "pmu=on");
    g_assert_true(loads(QEMU_OURS, "pmu=on", "stream"));
    g_assert_false(loads(QEMU_OURS, "brbe=on", "stream"));
    assert_contains(rounds_refusal(), "brbe=");
    g_assert_false(loads(QEMU_OURS, "pmu-exact=on", "stream"));
    assert_contains(rounds_refusal(), "pmu-exact=");

    make_stream(QEMU_OURS, "brbe=off,spe=off,pmu-exact=off");
    g_assert_true(loads(QEMU_STOCK, "pmu=on", "stream"));

    make_stream(QEMU_OURS, "speed-ups=on");
    g_assert_true(loads(QEMU_STOCK, "pmu=on", "stream"));

    make_stream(QEMU_OURS, "brbe=on");
    g_assert_true(loads(QEMU_OURS, "brbe=on,speed-ups=off", "stream"));
    g_assert_false(loads(QEMU_STOCK, "pmu=on", "stream"));
    g_assert_false(loads(QEMU_OURS, "pmu=on", "stream"));
}

typedef struct Mismatch {
    const char *property, *one, *other;
} Mismatch;

static void assert_refused(const char *property, const char *source,
                           const char *destination)
{
    g_autofree char *setting = g_strconcat(property, "=", NULL);

    make_stream(QEMU_OURS, source);
    g_assert_true(loads(QEMU_OURS, source, "stream"));
    g_assert_false(loads(QEMU_OURS, destination, "stream"));
    assert_contains(rounds_refusal(), setting);
}

static void test_mismatch(const void *data)
{
    const Mismatch *m = data;

    assert_refused(m->property, m->one, m->other);
    assert_refused(m->property, m->other, m->one);
}

static GByteArray *read_stream(void)
{
    char *data;
    gsize size;

    g_assert_true(g_file_get_contents("stream", &data, &size, NULL));
    return g_byte_array_new_take((guint8 *)data, size);
}

/* Where the data of subsection @name starts. */
static size_t find_subsection(GByteArray *stream, const char *name)
{
    g_autofree char *header = g_strdup_printf("%c%c%s", SUBSECTION_MARK,
                                              (int)strlen(name), name);
    guint8 *found = memmem(stream->data, stream->len, header, strlen(header));

    g_assert_nonnull(found);
    return found - stream->data + strlen(header) + sizeof(uint32_t);
}

static bool bytes_load(const char *build, const char *options,
                       const guint8 *bytes, size_t size)
{
    g_assert_true(g_file_set_contents("damaged", (const char *)bytes,
                                      (gssize)size, NULL));
    return loads(build, options, "damaged");
}

static bool loads_with_word(const char *options, GByteArray *stream,
                            size_t offset, uint32_t value)
{
    g_autofree guint8 *bytes = g_memdup2(stream->data, stream->len);

    stl_be_p(bytes + offset, value);
    return bytes_load(QEMU_DEBUG, options, bytes, stream->len);
}

static const char *const subsections[] = {
    "cpu/profile", "cpu/profile/spe", "cpu/profile/pmu", "cpu/brbe",
    "cpu/branch-predictor",
};

static void test_cut_short(void)
{
    g_autoptr(GByteArray) stream = NULL;

    make_stream(QEMU_OURS, CPU_WITH_ALL);
    stream = read_stream();
    g_assert_true(bytes_load(QEMU_OURS, CPU_WITH_ALL, stream->data,
                             stream->len));
    for (size_t i = 0; i < ARRAY_SIZE(subsections); i++) {
        static const int cuts[] = { -HEADER_OVERHEAD, 0, 3, 100 };
        size_t start = find_subsection(stream, subsections[i]);

        for (size_t c = 0; c < ARRAY_SIZE(cuts); c++) {
            g_assert_false(bytes_load(QEMU_OURS, CPU_WITH_ALL, stream->data,
                                      start + cuts[c]));
        }
    }
}

static void test_record_count(void)
{
    static const char options[] = "brbe=on,brbe-records=8";
    g_autoptr(GByteArray) stream = NULL;
    size_t count;

    make_stream(QEMU_OURS, options);
    stream = read_stream();
    count = find_subsection(stream, "cpu/brbe");
    g_assert_cmpuint(ldl_be_p(stream->data + count), ==, 8);
    g_assert_true(loads_with_word(options, stream, count, 8));
    g_assert_false(loads_with_word(options, stream, count, 9));
    assert_contains(rounds_refusal(), "out of range");
    g_assert_false(loads_with_word(options, stream, count, UINT32_MAX));
}

static void assert_damage_refused(GByteArray *stream, size_t offset,
                                  uint32_t value, const char *cause)
{
    g_assert_false(loads_with_word("brbe=on", stream, offset, value));
    assert_contains(rounds_refusal(), cause);
}

/* The properties are a 16-bit length and text, which a later QEMU adds to. */
static void test_description(void)
{
    static const char text[] = "brbe=on,pmu-exact=on";
    g_autoptr(GByteArray) stream = NULL;
    size_t length;

    make_stream(QEMU_OURS, "brbe=on");
    stream = read_stream();
    length = find_subsection(stream, "cpu/profile");
    g_assert_cmpmem(stream->data + length + 2, lduw_be_p(stream->data + length),
                    text, strlen(text));
    assert_damage_refused(stream, length + 2, ldl_be_p("next"),
                          "next=on, which this QEMU does not have");
    assert_damage_refused(stream, length, UINT32_MAX, "length");
    assert_damage_refused(stream, find_subsection(stream, "cpu/profile/pmu"),
                          64 << 24, "divider");
}

/* Refusal and acceptance are both fine here, if no sanitizer objects. */
static void try_ones_on(const char *cpu, GByteArray *stream, size_t offset,
                        size_t size)
{
    g_autofree guint8 *bytes = g_memdup2(stream->data, stream->len);
    g_autofree char *messages = NULL;

    memset(bytes + offset, 0xff, size);
    bytes_load(QEMU_DEBUG, cpu, bytes, stream->len);
    messages = vm_stderr();
    g_assert_null(strstr(messages, "runtime error"));
}

static void try_ones(GByteArray *stream, size_t offset, size_t size)
{
    try_ones_on(CPU_WITH_ALL, stream, offset, size);
}

static void test_wild_strict_values(void)
{
    static const char cpu[] = CPU_WITH_ALL ",profile-sync=late,pmu-skid=9,"
                              "profile-check=on";
    const size_t block_size = 20;
    g_autoptr(GByteArray) stream = NULL;
    size_t sync, spe, list, registers;

    make_stream(QEMU_OURS, cpu);
    stream = read_stream();
    sync = find_subsection(stream, "cpu/profile/sync");
    /* The numbers of blocks and of words, and then the list of blocks */
    list = 3 + block_size * stream->data[sync];
    registers = 8 * (2 + 2 * lduw_be_p(stream->data + sync + 1) + 1);
    g_assert_false(loads_with_word(cpu, stream, sync, UINT32_MAX));
    assert_contains(rounds_refusal(), "number of registers");
    try_ones_on(cpu, stream, sync + 3, list - 3);
    try_ones_on(cpu, stream, sync + 3 + block_size - 4, 4);
    sync += list;
    try_ones_on(cpu, stream, sync, registers);
    g_assert_false(loads_with_word(cpu, stream, sync + registers, UINT32_MAX));
    assert_contains(rounds_refusal(), "unsynchronised writes");
    spe = find_subsection(stream, "cpu/profile/spe/strict");
    g_assert_false(loads_with_word(cpu, stream, spe, UINT32_MAX));
    assert_contains(rounds_refusal(), "pending");
}

static void test_wild_memory_values(void)
{
    static const char cpu[] = CPU_WITH_ALL ",memory-model=on";
    /* Four caches with their shapes, and the TLBs' time */
    const size_t caches = 4 * 8 + 8 * (2 * 1024 + 16384 + 32768) + 8;
    g_autoptr(GByteArray) stream = NULL;
    size_t memory;

    make_stream(QEMU_OURS, cpu);
    stream = read_stream();
    memory = find_subsection(stream, "cpu/profile/memory");
    try_ones_on(cpu, stream, memory + 8, 8 * 1024);
    g_assert_false(loads_with_word(cpu, stream, memory + 4, UINT32_MAX));
    assert_contains(rounds_refusal(), "shape of a cache");
    g_assert_false(loads_with_word(cpu, stream, memory + caches + 28,
                                   UINT32_MAX));
    assert_contains(rounds_refusal(), "TLB entry");
}

static void test_wild_values(void)
{
    g_autoptr(GByteArray) stream = NULL;
    size_t profile, spe, pmu, ring, predictor, ring_end;

    make_stream(QEMU_OURS, CPU_WITH_ALL);
    stream = read_stream();
    profile = find_subsection(stream, "cpu/profile");
    spe = find_subsection(stream, "cpu/profile/spe");
    pmu = find_subsection(stream, "cpu/profile/pmu");
    ring = find_subsection(stream, "cpu/brbe");
    predictor = find_subsection(stream, "cpu/branch-predictor");
    ring_end = predictor - strlen("cpu/branch-predictor") - HEADER_OVERHEAD -
               CHECK_STATE_SIZE;

    /* The text of the properties, and the random state after it. */
    try_ones(stream, profile + 5, 1);
    try_ones(stream, profile + 2 + lduw_be_p(stream->data + profile), 8);
    try_ones(stream, spe, 8);
    /* All that follows the divider: the interrupt's flags and times. */
    try_ones(stream, pmu + 1, 60);
    /* The newest record without and with its EL, and what follows the last. */
    try_ones(stream, ring + 4, 24);
    try_ones(stream, ring + 4, 25);
    try_ones(stream, ring_end - 16, 16);
    try_ones(stream, ring_end - 28, 8);
    try_ones(stream, ring_end - 20, 4);
    try_ones(stream, ring_end, CHECK_STATE_SIZE);
    /* Its indices, and the start of its tables. */
    try_ones(stream, predictor, 1024);
}

void add_stream_tests(void)
{
    static const Mismatch mismatches[] = {
        { "brbe", "brbe=on", "pmu-exact=on" },
        { "brbe-records", "brbe=on", "brbe=on,brbe-records=32" },
        { "brbe-v1p1", "brbe=on", "brbe=on,brbe-v1p1=off" },
        { "pmu-exact", "brbe=on", "brbe=on,pmu-exact=off" },
        { "branch-predictor", "brbe=on", "brbe=on,branch-predictor=dynamic" },
        { "spe", "brbe=on", "brbe=on,spe=on" },
        { "ete", "brbe=on", "brbe=on,ete=on" },
        { "memory-model", "brbe=on", "brbe=on,memory-model=on" },
        { "profile-sync", "brbe=on", "brbe=on,profile-sync=late" },
        { "pmu-skid", "brbe=on", "brbe=on,pmu-skid=3" },
    };

    g_test_add_func("/streams/stock", test_stock);
    for (size_t i = 0; i < ARRAY_SIZE(mismatches); i++) {
        g_autofree char *path = g_strconcat("/streams/mismatch/",
                                            mismatches[i].property, NULL);

        g_test_add_data_func(path, &mismatches[i], test_mismatch);
    }
    g_test_add_func("/streams/cut-short", test_cut_short);
    g_test_add_func("/streams/record-count", test_record_count);
    g_test_add_func("/streams/description", test_description);
    g_test_add_func("/streams/wild-values", test_wild_values);
    g_test_add_func("/streams/wild-strict-values", test_wild_strict_values);
    g_test_add_func("/streams/wild-memory-values", test_wild_memory_values);
}
