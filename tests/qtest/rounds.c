/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs guest/rounds.S, migrates it, and judges its log. */
#include "qemu/osdep.h"
#include "qemu/bswap.h"
#include "rounds.h"
#include "sysregs.h"

/* The machine must not change: the stored streams have to load into it. */
#define MACHINE "-M virt-11.1,gic-version=2 -m 16 -nodefaults -seed 1 -S"

#define ISR_I           0x80

static char *refusal;

const char *rounds_refusal(void)
{
    return refusal;
}

void rounds_use_built_program(void)
{
    vm_link_file("BRBE_ROUNDS", ROUNDS_FILE);
}

QTestState *rounds_start(const char *build, const char *options)
{
    return vm_start(build, MACHINE " -kernel " ROUNDS_FILE " -cpu max,%s",
                    options);
}

static void run_until(QTestState *qts, uint64_t rounds)
{
    qtest_qmp_assert_success(qts, "{ 'execute': 'cont' }");
    WAIT_UNTIL(qtest_readq(qts, ROUNDS_DONE) >= rounds);
    qtest_qmp_assert_success(qts, "{ 'execute': 'stop' }");
}

void rounds_advance(QTestState *qts, unsigned count)
{
    run_until(qts, qtest_readq(qts, ROUNDS_DONE) + count);
}

static uint64_t phase_at_next_stop(QTestState *qts)
{
    rounds_advance(qts, 2);
    return qtest_readq(qts, ROUNDS_PHASE);
}

void rounds_stop_in(QTestState *qts, uint64_t phase)
{
    WAIT_UNTIL(phase_at_next_stop(qts) == phase);
}

GArray *rounds_log(QTestState *qts)
{
    GArray *log = g_array_new(false, false, LOG_WORDS * sizeof(uint64_t));

    g_array_set_size(log, qtest_readq(qts, ROUNDS_DONE));
    qtest_bufread(qts, ROUNDS_LOG, log->data,
                  (size_t)log->len * g_array_get_element_size(log));
    return log;
}

uint64_t logged(GArray *log, size_t round, int word)
{
    return ldq_le_p((uint64_t *)log->data + round * LOG_WORDS + word);
}

/* Returns query-migrate's reply once the migration has ended, else NULL. */
static QDict *final_migration_state(QTestState *qts)
{
    g_autoptr(QDict) state =
        qtest_qmp_assert_success_ref(qts, "{ 'execute': 'query-migrate' }");
    const char *status = qdict_get_try_str(state, "status") ?: "";

    if (g_str_equal(status, "completed") || g_str_equal(status, "failed")) {
        return g_steal_pointer(&state);
    }
    return NULL;
}

static bool migration_completes(QTestState *qts)
{
    g_autoptr(QDict) state = NULL;
    g_autofree char *messages = NULL;

    WAIT_UNTIL((state = final_migration_state(qts)));
    if (g_str_equal(qdict_get_str(state, "status"), "completed")) {
        return true;
    }
    g_assert_true(qdict_haskey(state, "error-desc"));
    messages = vm_stderr();
    g_free(refusal);
    refusal = g_strjoin("\n", qdict_get_str(state, "error-desc"), messages,
                        NULL);
    g_test_message("refused: %s", refusal);
    return false;
}

void rounds_save(QTestState *qts, const char *file)
{
    g_autofree char *uri = g_strconcat("file:", file, NULL);

    unlink(file);
    qtest_qmp_assert_success(qts, "{ 'execute': 'migrate', "
                             "'arguments': { 'uri': %s } }", uri);
    g_assert_true(migration_completes(qts));
    qtest_quit(qts);
}

QTestState *rounds_load(const char *build, const char *options,
                        const char *file)
{
    g_autofree char *uri = g_strconcat("file:", file, NULL);
    QTestState *qts = vm_start(build, MACHINE " -incoming defer -cpu max,%s",
                               options);

    qtest_qmp_assert_success(qts, "{ 'execute': 'migrate-incoming', "
                             "'arguments': { 'uri': %s, "
                             "'exit-on-error': false } }", uri);
    if (!migration_completes(qts)) {
        qtest_quit(qts);
        return NULL;
    }
    return qts;
}

void assert_logs_agree(GArray *log, GArray *reference, int words)
{
    g_assert_cmpuint(log->len, >, 0);
    g_assert_cmpuint(log->len, <=, reference->len);
    for (size_t round = 0; round < log->len; round++) {
        for (int word = 0; word < words; word++) {
            if (logged(log, round, word) != logged(reference, round, word)) {
                test_abort("word %d of round %zu is 0x%" PRIx64 ", not 0x%"
                           PRIx64, word, round, logged(log, round, word),
                           logged(reference, round, word));
            }
        }
    }
}

void assert_state_was_live(GArray *log, const char *options)
{
    for (size_t round = 0; round < log->len; round++) {
        g_assert_cmphex(logged(log, round, LOG_OVERFLOWS), ==,
                        OVERFLOW_COUNTER_BIT);
        g_assert_cmphex(logged(log, round, LOG_ISR), ==, ISR_I);
        g_assert_cmpuint(logged(log, round, LOG_INSTRUCTIONS), >, 0);
        g_assert_cmpuint(logged(log, round, LOG_MISPREDICTS), >, 0);
        if (strstr(options, "brbe=on")) {
            g_assert_cmpuint(logged(log, round, LOG_VALID_RECORDS), ==,
                             strstr(options, "brbe-records=8") ? 8 : 64);
            g_assert_true(logged(log, round, LOG_BRBFCR) & BRBFCR_PAUSED);
            g_assert_cmpuint(logged(log, round, LOG_TIMESTAMP), >, 0);
            g_assert_cmpuint(logged(log, round, LOG_TIMESTAMP_DRIFT), ==, 0);
        }
        if (strstr(options, "spe=on")) {
            g_assert_cmpuint(logged(log, round, LOG_SPE_BYTES), >, 0);
        }
    }
}

void assert_undisturbed(QTestState *qts, const char *options)
{
    g_autoptr(GArray) log = NULL;
    g_autoptr(GArray) reference = NULL;

    rounds_advance(qts, 4);
    log = rounds_log(qts);
    qtest_quit(qts);

    qts = rounds_start(QEMU_OURS, options);
    rounds_advance(qts, log->len);
    reference = rounds_log(qts);
    qtest_quit(qts);

    assert_state_was_live(log, options);
    assert_logs_agree(log, reference, LOG_TIMESTAMP);
}
