/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What earlier releases saved loads and goes on. See streams/make-stream. */
#include "qemu/osdep.h"
#include "rounds.h"
#include "tests.h"

#define CPU_WITHOUT_SPE "brbe=on,branch-predictor=dynamic"

typedef struct Stored {
    const char *name, *options;
    /* The undisturbed run lacks these, since the guest trusts reset values. */
    const char *only_to_load;
} Stored;

static QTestState *load_stored(const Stored *stored)
{
    g_autofree char *path = g_strdup_printf("%s/tests/qtest/streams/%s.xz",
                                            vm_getenv("BRBE_SOURCE"),
                                            stored->name);
    g_autofree char *options = g_strjoin(",", stored->options,
                                         stored->only_to_load, NULL);
    QTestState *qts;

    g_assert_no_errno(symlink(path, "stored.xz"));
    g_assert_cmpint(system("xz -dc <stored.xz >stream"), ==, 0);
    unlink("stored.xz");
    qts = rounds_load(QEMU_OURS, options, "stream");
    g_assert_nonnull(qts);
    g_assert_cmpuint(qtest_readq(qts, ROUNDS_PHASE), ==, PHASE_RECORDING);
    return qts;
}

static void test_undisturbed(const void *data)
{
    const Stored *stored = data;
    QTestState *qts = load_stored(stored);
    char program[ROUNDS_IMAGE_SIZE];

    /* The undisturbed run has to be of the program that is in the stream. */
    qtest_memread(qts, ROUNDS_IMAGE, program, sizeof(program));
    unlink(ROUNDS_FILE);
    g_assert_true(g_file_set_contents(ROUNDS_FILE, program, sizeof(program),
                                      NULL));
    assert_undisturbed(qts, stored->options);
}

/*
 * The release that saved this one had SPE's samples one instruction too close,
 * so no run of ours has the same past. The round in hand must end as it does
 * under that release, commit be2b3d7, to within a sample.
 */
static void test_format_1_with_spe(void)
{
    static const uint64_t released[] = {
        [LOG_VALID_RECORDS] = 64,
        [LOG_RECORD_HASH] = 0x70436e74cc5b80ce,
        [LOG_BRBFCR] = 0x3e0080,
        [LOG_OVERFLOWS] = OVERFLOW_COUNTER_BIT,
        [LOG_ISR] = 0x80,
        [LOG_INSTRUCTIONS] = 0x1f99d5,
        [LOG_MISPREDICTS] = 0x124,
        [LOG_CYCLES] = 0x1f99d9,
        [LOG_SPE_BYTES] = 0xb19,
    };
    const uint64_t largest_sample = 64;
    QTestState *qts = load_stored(&(Stored) { "format-1", CPU_WITH_ALL });
    uint64_t round = qtest_readq(qts, ROUNDS_DONE);
    g_autoptr(GArray) log = NULL;

    rounds_advance(qts, 4);
    log = rounds_log(qts);
    qtest_quit(qts);

    assert_state_was_live(log, CPU_WITH_ALL);
    for (int word = 0; word < LOG_SPE_BYTES; word++) {
        g_assert_cmphex(logged(log, round, word), ==, released[word]);
    }
    g_assert_cmpfloat_with_epsilon(logged(log, round, LOG_SPE_BYTES),
                                   released[LOG_SPE_BYTES], largest_sample + 1);
}

void add_stored_tests(void)
{
    static const Stored streams[] = {
        { "format-1-no-spe", CPU_WITHOUT_SPE },
        { "format-2", CPU_WITH_ALL },
        /* Its PMCR_EL0 has an IMP and an IDCODE, which PMUv3p9 must not. */
        { "format-2-v3p9", CPU_WITH_ALL ",pmu-version=v3p9" },
        /* With each version of the strict machine's subsections */
        { "format-2-checked-1", CPU_WITH_ALL ",profile-check=on" },
        { "format-2-checked-2", CPU_WITH_ALL ",profile-check=on" },
        { "format-2-checked-3", CPU_WITH_ALL ",profile-check=on" },
        /* Commit a5421e1 saved it with brbe-check=on,brbe-unknown=random. */
        { "format-2-brbe-checked", CPU_WITH_ALL,
          "profile-check=on,profile-unknown=random" },
    };

    g_test_add_func("/streams/stored/format-1", test_format_1_with_spe);
    for (size_t i = 0; i < ARRAY_SIZE(streams); i++) {
        g_autofree char *path = g_strconcat("/streams/stored/", streams[i].name,
                                            NULL);

        g_test_add_data_func(path, &streams[i], test_undisturbed);
    }
}
