/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A guest cannot tell that it was migrated, restored or replayed. */
#include "qemu/osdep.h"
#include "qemu/units.h"
#include "registers.h"
#include "rounds.h"
#include "stub.h"
#include "tests.h"

#define DISK "-drive if=none,id=snapshots,format=qcow2,file=snapshots.qcow2"

static const uint64_t phases[] = { PHASE_RECORDING, PHASE_FROZEN };

static void test_migration(const void *options)
{
    QTestState *qts;

    rounds_use_built_program();
    qts = rounds_start(QEMU_OURS, options);
    for (size_t i = 0; i < ARRAY_SIZE(phases); i++) {
        rounds_stop_in(qts, phases[i]);
        rounds_save(qts, "stream");
        qts = rounds_load(QEMU_OURS, options, "stream");
        g_assert_nonnull(qts);
    }
    assert_undisturbed(qts, options);
}

/* The guest runs on while its memory is copied, and stops where it may. */
static void test_live_migration(void)
{
    QTestState *qts;

    rounds_use_built_program();
    qts = rounds_start(QEMU_OURS, CPU_WITH_ALL);
    for (int hop = 0; hop < 3; hop++) {
        rounds_advance(qts, 1);
        qtest_qmp_assert_success(qts, "{ 'execute': 'cont' }");
        rounds_save(qts, "stream");
        qts = rounds_load(QEMU_OURS, CPU_WITH_ALL, "stream");
        g_assert_nonnull(qts);
    }
    assert_undisturbed(qts, CPU_WITH_ALL);
}

static bool job_has_concluded(QTestState *qts)
{
    g_autoptr(QDict) reply = qtest_qmp(qts, "{ 'execute': 'query-jobs' }");
    QDict *job = qobject_to(QDict,
                            qlist_peek(qdict_get_qlist(reply, "return")));

    g_assert_false(qdict_haskey(job, "error"));
    return g_str_equal(qdict_get_str(job, "status"), "concluded");
}

/* Our build has no qemu-img. */
static void create_snapshot_disk(void)
{
    QTestState *qts;

    g_assert_true(g_file_set_contents("snapshots.qcow2", "", 0, NULL));
    qts = vm_start(QEMU_OURS, "-M none -blockdev "
                   "file,node-name=file,filename=snapshots.qcow2");
    qtest_qmp_assert_success(qts, "{ 'execute': 'blockdev-create', "
                             "'arguments': { 'job-id': 'create', 'options': "
                             "{ 'driver': 'qcow2', 'file': 'file', "
                             "'size': %d } } }", (int)MiB);
    WAIT_UNTIL(job_has_concluded(qts));
    qtest_quit(qts);
}

static void snapshot_command(QTestState *qts, const char *verb, size_t number)
{
    g_autofree char *reply = qtest_hmp(qts, "%s state%zu", verb, number);

    g_assert_cmpstr(reply, ==, "");
}

/* Unlike migration, a snapshot is loaded over state that has moved on. */
static void test_snapshots(void)
{
    QTestState *qts;

    rounds_use_built_program();
    create_snapshot_disk();
    qts = rounds_start(QEMU_OURS, CPU_WITH_ALL " " DISK);
    for (size_t i = 0; i < ARRAY_SIZE(phases); i++) {
        uint64_t rounds;

        rounds_stop_in(qts, phases[i]);
        rounds = qtest_readq(qts, ROUNDS_DONE);
        snapshot_command(qts, "savevm", i);
        rounds_stop_in(qts, phases[1 - i]);
        snapshot_command(qts, "loadvm", i);
        g_assert_cmpuint(qtest_readq(qts, ROUNDS_DONE), ==, rounds);
    }
    assert_undisturbed(qts, CPU_WITH_ALL);
}

/* Sets each bit that can be set with nothing running, and reads them back. */
static GArray *newest_registers(Stub *stub, bool fill)
{
    static const uint32_t masks[] = {
        PMUSERENR_EL0, PMOVSSET_EL0, PMINTENSET_EL1, PMCNTENSET_EL0,
    };
    const Feature *features[] = {
        &feature_pmu, &feature_spe_v1p4, &feature_trbe, &feature_ete,
    };
    GArray *values = g_array_new(false, false, sizeof(uint64_t));
    g_autoptr(GArray) encodings = g_array_new(false, false, sizeof(uint32_t));

    g_array_append_vals(encodings, masks, ARRAY_SIZE(masks));
    for (size_t f = 0; f < ARRAY_SIZE(features); f++) {
        for (size_t i = 0; i < features[f]->count; i++) {
            if (register_has_storage(&features[f]->registers[i])) {
                g_array_append_val(encodings,
                                   features[f]->registers[i].encoding);
            }
        }
    }
    for (size_t i = 0; i < encodings->len; i++) {
        uint32_t encoding = g_array_index(encodings, uint32_t, i);
        uint64_t value;

        if (fill) {
            stub_write(stub, encoding, UINT64_MAX);
        }
        value = stub_read(stub, encoding);
        g_assert_cmphex(value, !=, 0);
        g_array_append_val(values, value);
    }
    return values;
}

/* A load first clears our state, so a register that is not migrated reads 0. */
static void test_newest_registers(void)
{
    g_autoptr(Stub) stub = NULL;
    g_autoptr(GArray) before = NULL;
    g_autoptr(GArray) after = NULL;

    create_snapshot_disk();
    stub = stub_start(QEMU_OURS, &board_el2_el3, NEWEST ",ete=on " DISK);
    before = newest_registers(stub, true);
    snapshot_command(stub->qts, "savevm", 0);
    snapshot_command(stub->qts, "loadvm", 0);
    after = newest_registers(stub, false);
    g_assert_cmpmem(after->data, after->len * sizeof(uint64_t),
                    before->data, before->len * sizeof(uint64_t));
}

/* Each count goes back with the snapshot, and on from there to its overflow. */
static void test_kinds_of_event(void)
{
    const uint64_t only_el0 = BIT(31), before_overflow = UINT32_MAX - 1;
    const uint32_t code[] = {
        0xd5033bbf,     /* dmb ish */
        0x18000001,     /* ldr w1, . */
    };
    /* DMB_SPEC, LD_SPEC, and EXC_PABORT for the BRK that ends each step */
    static const unsigned events[] = { 0x7e, 0x70, 0x83 };
    g_autoptr(Stub) stub = NULL;
    uint64_t address;

    create_snapshot_disk();
    stub = stub_start(QEMU_OURS, &board_el1, "pmu-exact=on " DISK);
    address = stub_load_code(stub, code, ARRAY_SIZE(code));
    for (size_t i = 0; i < ARRAY_SIZE(events); i++) {
        stub_write(stub, PMEVTYPER_EL0(i), events[i] | only_el0);
        stub_write(stub, PMEVCNTR_EL0(i), before_overflow);
    }
    stub_write(stub, PMCNTENSET_EL0, 7);
    stub_write(stub, PMCR_EL0, PMCR_E);
    for (int run = 0; run < 3; run++) {
        stub_queue_code(stub, 0, address, 0);
        g_assert_cmphex(stub_read(stub, PMOVSSET_EL0), ==, run ? 7 : 0);
        if (run < 2) {
            snapshot_command(stub->qts, run ? "loadvm" : "savevm", 0);
        }
    }
    for (size_t i = 0; i < ARRAY_SIZE(events); i++) {
        g_assert_cmphex(stub_read(stub, PMEVCNTR_EL0(i)), ==,
                        before_overflow + 2);
    }
}

#define REPLAY(mode) \
    CPU_WITH_ALL " " DISK " -icount shift=0,rrfile=replay.bin,rr=" mode

static int64_t replay_position(QTestState *qts)
{
    g_autoptr(QDict) state =
        qtest_qmp_assert_success_ref(qts, "{ 'execute': 'query-replay' }");

    return qdict_get_int(state, "icount");
}

static void replay_until(QTestState *qts, int64_t end)
{
    qtest_qmp_assert_success(qts, "{ 'execute': 'replay-break', "
                             "'arguments': { 'icount': %" PRId64 " } }", end);
    qtest_qmp_assert_success(qts, "{ 'execute': 'cont' }");
    WAIT_UNTIL(replay_position(qts) == end);
    qtest_qmp_eventwait(qts, "STOP");
}

static void assert_replays(QTestState *qts, int64_t end, GArray *recorded)
{
    g_autoptr(GArray) log = NULL;

    replay_until(qts, end);
    log = rounds_log(qts);
    g_assert_cmpuint(log->len, ==, recorded->len);
    assert_logs_agree(log, recorded, LOG_WORDS);
}

/* Replay from the start, and from a snapshot in each phase. */
static void test_record_replay(void)
{
    g_autoptr(GArray) recorded = NULL;
    QTestState *qts;
    int64_t in_phase[ARRAY_SIZE(phases)], end;

    rounds_use_built_program();
    create_snapshot_disk();
    qts = rounds_start(QEMU_OURS, REPLAY("record"));
    for (size_t i = 0; i < ARRAY_SIZE(phases); i++) {
        rounds_stop_in(qts, phases[i]);
        in_phase[i] = replay_position(qts);
    }
    rounds_advance(qts, 3);
    recorded = rounds_log(qts);
    end = replay_position(qts);
    assert_undisturbed(qts, CPU_WITH_ALL);

    qts = rounds_start(QEMU_OURS, REPLAY("replay"));
    for (size_t i = 0; i < ARRAY_SIZE(phases); i++) {
        replay_until(qts, in_phase[i]);
        g_assert_cmpuint(qtest_readq(qts, ROUNDS_PHASE), ==, phases[i]);
        snapshot_command(qts, "savevm", i);
    }
    assert_replays(qts, end, recorded);
    for (size_t i = 0; i < ARRAY_SIZE(phases); i++) {
        snapshot_command(qts, "loadvm", i);
        assert_replays(qts, end, recorded);
    }
    qtest_quit(qts);
}

void add_state_tests(void)
{
    g_test_add_data_func("/state/migration/brbe", "brbe=on", test_migration);
    g_test_add_data_func("/state/migration/8-records",
                         "brbe=on,brbe-records=8", test_migration);
    g_test_add_data_func("/state/migration/pmu", "pmu-exact=on",
                         test_migration);
    g_test_add_data_func("/state/migration/predictor",
                         "brbe=on,branch-predictor=dynamic", test_migration);
    g_test_add_data_func("/state/migration/spe", "spe=on", test_migration);
    g_test_add_data_func("/state/migration/newest", NEWEST, test_migration);
    g_test_add_func("/state/newest-registers", test_newest_registers);
    g_test_add_func("/state/kinds-of-event", test_kinds_of_event);
    g_test_add_func("/state/migration/live", test_live_migration);
    g_test_add_func("/state/snapshots", test_snapshots);
    g_test_add_func("/state/record-replay", test_record_replay);
}
