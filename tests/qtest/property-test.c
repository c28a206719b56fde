/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The CPU properties: what is refused, and what guests and QMP then see. */
#include "qemu/osdep.h"
#include "qobject/qjson.h"
#include "stub.h"
#include "tests.h"

static void test_refusals(void)
{
    static const struct {
        const char *cpu, *property, *way_out;
    } refusals[] = {
        { "max,brbe=on,brbe-records=12", "brbe-records", "64" },
        { "max,brbe=on,brbe-records=0", "brbe-records", "64" },
        { "max,brbe=on,brbe-records=128", "brbe-records", "64" },
        { "max,brbe=on,brbe-records=4294967304", "brbe-records", "" },
        { "max,brbe=on,brbe-records=many", "brbe-records", "" },
        { "max,brbe=on,pmu=off", "brbe", "pmu=" },
        { "max,pmu=off,brbe=on", "brbe", "pmu=" },
        { "max,brbe=on,aarch64=off", "brbe", "aarch64=" },
        { "max,brbe-records=32", "brbe-records", "brbe=on" },
        { "max,brbe=off,brbe-records=16", "brbe-records", "brbe=on" },
        { "max,brbe-v1p1=off", "brbe-v1p1", "brbe=on" },
        { "max,brbe=on,brbe-unknown=ones", "brbe-unknown", "not found" },
        { "max,brbe=on,brbe-check=on", "brbe-check", "not found" },
        { "max,brbe=maybe", "brbe", "on" },
        { "max,brbe=on,profile-unknown=twos", "profile-unknown", "random" },
        { "max,brbe=on,branch-predictor=psychic", "branch-predictor",
          "dynamic" },
        { "max,profile-check=on", "profile-check", "brbe=on" },
        { "max,profile-unknown=ones", "profile-unknown", "spe=on" },
        { "max,profile-sync=late", "profile-sync", "pmu-exact=on" },
        { "max,brbe=on,profile-sync=never", "profile-sync", "late" },
        { "max,brbe=on,pmu-skid=1000001", "pmu-skid", "1000000" },
        { "max,brbe=on,pmu-skid=-1", "pmu-skid", "" },
        { "max,brbe=on,pmu-exact=off,pmu-skid=1", "pmu-skid", "pmu-exact" },
        { "max,brbe=on,pmu-exact=off,profile-power-down=on",
          "profile-power-down", "pmu-exact" },
        { "cortex-a57,branch-history=17M", "branch-history", "16777216" },
        { "max,code-counts=on", "code-counts", "off, coverage, profile" },
        { "max,code-counts-limit=3G", "code-counts-limit", "2147483648" },
        { "max,branch-history=9,aarch64=off", "branch-history", "aarch64=" },
        { "max,speed-ups=on,aarch64=off", "speed-ups", "aarch64=" },
        { "max,speed-ups=off,x-hot-runs=0", "x-hot-runs",
          "speed-ups=on" },
        { "max,pmu-exact=on,pmu=off", "pmu-exact", "pmu=" },
        { "max,spe=on,aarch64=off", "spe", "aarch64=" },
        { "cortex-a710,brbe=on", "brbe", "-cpu max" },
        { "cortex-a57,brbe-records=8", "brbe-records", "-cpu max" },
        { "neoverse-n1,ete=on", "ete", "-cpu max" },
        { "max,ete=on,pmu-exact=off", "ete", "pmu-exact=off" },
        { "neoverse-n1,spe=on", "spe", "-cpu max" },
        { "neoverse-n1,pmu-version=v3p5", "pmu-version", "-cpu max" },
        { "max,pmu-version=v3p6", "pmu-version", "v3p7" },
        { "max,pmu-version=v3p9,pmu-exact=off", "pmu-version", "pmu-exact" },
        { "max,pmu-num-counters=32", "pmu-num-counters", "31" },
        { "max,pmu-num-counters=4,pmu=off", "pmu-num-counters", "pmu=" },
        { "max,memory-model=on,pmu-exact=off", "memory-model", "pmu-exact" },
        { "max,memory-model=on,pmu=off", "memory-model", "pmu=" },
        { "neoverse-n2,memory-model=on", "memory-model", "-cpu max" },
        { "max,spe-version=v1p4", "spe-version", "spe=on" },
        { "max,spe=on,spe-version=v1p3", "spe-version", "v1p4" },
        { "max,brbe-cpu-mask=1", "brbe-cpu-mask", "brbe=on" },
        { "max,brbe=on,brbe-cpu-mask=0", "brbe-cpu-mask", "0x5" },
        { "max,brbe=on,brbe-cpu-mask=-1", "brbe-cpu-mask", "0x5" },
        { "max,brbe=on,brbe-cpu-mask=0-3", "brbe-cpu-mask", "0x5" },
        { "max,brbe=on,brbe-cpu-mask=5 -smp 2", "brbe-cpu-mask", "3 CPUs" },
        { "max,brbe=on,brbe-cpu-mask=1 -smp 2", "brbe-cpu-mask",
          "gic-version=3" },
    };

    for (size_t i = 0; i < ARRAY_SIZE(refusals); i++) {
        int status = vm_run(QEMU_OURS, "-M virt -S -cpu %s", refusals[i].cpu);
        g_autofree char *message = vm_stderr();

        g_assert_cmpint(status, ==, 1);
        assert_contains(message, refusals[i].property);
        assert_contains(message, refusals[i].way_out);
    }
}

/* With the board's default devices, whose option ROMs have to be found. */
static void test_plain_command(const void *arguments)
{
    int status = vm_run(QEMU_OURS, "-S %s", (const char *)arguments);
    g_autofree char *message = vm_stderr();

    g_assert_cmpstr(message, ==, "");
    g_assert_cmpint(status, ==, 0);
}

static uint64_t read_debug_features(const char *build, const char *cpu)
{
    g_autoptr(Stub) stub = stub_start(build, &board_el1, cpu);

    return stub_read(stub, ID_AA64DFR0_EL1);
}

static void test_id_fields(void)
{
    static const struct {
        const char *cpu;
        uint64_t brbe, pmsver, trace;
    } cases[] = {
        { "pmu=on" },
        { "brbe=off,spe=off,pmu-exact=on" },
        { "brbe=on", .brbe = 2 },
        { "brbe=on,brbe-v1p1=off", .brbe = 1 },
        { "spe=on", .pmsver = 3 },
        { "brbe=on,spe=on", .brbe = 2, .pmsver = 3 },
        /* TraceVer, TraceFilt and TraceBuffer */
        { "ete=on", .trace = BIT_ULL(4) | BIT_ULL(40) | BIT_ULL(44) },
    };
    uint64_t stock = read_debug_features(QEMU_STOCK, "pmu=on");

    for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
        g_assert_cmphex(read_debug_features(QEMU_OURS, cases[i].cpu), ==,
                        stock | cases[i].brbe << 52 | cases[i].pmsver << 32 |
                        cases[i].trace);
    }
}

static void test_spe_id_registers(void)
{
    g_autoptr(Stub) stub = stub_start(QEMU_OURS, &board_el1, "spe=on");
    uint64_t pmsidr = stub_read(stub, PMSIDR_EL1);
    uint64_t max_size = extract64(pmsidr, 12, 4);
    uint64_t count_size = extract64(pmsidr, 16, 4);

    /* FEAT_SPEv1p2 has all of FE, FT, FL and FnE. */
    g_assert_cmphex(pmsidr & 0x47, ==, 0x47);
    g_assert_true(max_size >= 4 && max_size <= 11);
    g_assert_true(count_size == 2 || count_size == 3);
    g_assert_cmpuint(extract64(stub_read(stub, PMBIDR_EL1), 0, 4), <=,
                     max_size);
}

static QDict *expand(QTestState *qts, const char *model, const char *props)
{
    return qtest_qmp(qts, "{ 'execute': 'query-cpu-model-expansion', "
                     "'arguments': { 'type': 'full', "
                     "'model': { 'name': %s, 'props': %p } } }",
                     model, qobject_from_json(props, NULL));
}

static QDict *expanded_props(QDict *reply)
{
    g_assert_true(qdict_haskey(reply, "return"));
    return qdict_get_qdict(qdict_get_qdict(qdict_get_qdict(reply, "return"),
                                           "model"), "props");
}

/* Fail unless "max" with @given expands to at least @wanted. */
static void assert_expansion(QTestState *qts, const char *given,
                             const char *wanted)
{
    g_autoptr(QDict) reply = expand(qts, "max", given);
    g_autoptr(QDict) want = qobject_to(QDict, qobject_from_json(wanted, NULL));
    QDict *props = expanded_props(reply);
    g_autoptr(QDict) again = NULL;
    g_autoptr(GString) json = qobject_to_json(QOBJECT(props));

    for (const QDictEntry *e = qdict_first(want); e; e = qdict_next(want, e)) {
        if (!qobject_is_equal(qdict_get(props, e->key), e->value)) {
            test_abort("%s expands to the wrong %s: %s", given, e->key,
                       json->str);
        }
    }

    /* Management tools hand an expansion back as it is. */
    again = expand(qts, "max", json->str);
    g_assert_true(qobject_is_equal(QOBJECT(again), QOBJECT(reply)));
}

static void test_model_expansion(void)
{
    static const char all_changed[] =
        "{ 'brbe': true, 'brbe-records': 16, 'brbe-v1p1': false, "
        "'spe': true, 'branch-predictor': 'dynamic', 'profile-check': true, "
        "'profile-unknown': 'random', 'profile-sync': 'late', 'pmu-skid': 9, "
        "'profile-power-down': true, 'pmu-version': 'v3p9', "
        "'spe-version': 'v1p4', 'pmu-num-counters': 9, 'memory-model': true, "
        "'brbe-cpu-mask': '0x1' }";
    QTestState *qts = vm_start(QEMU_OURS, "-M virt -cpu max -S");
    g_autoptr(QDict) refused = NULL;
    g_autoptr(QDict) other = NULL;

    assert_expansion(qts, "{}",
                     "{ 'brbe': false, 'spe': false, 'pmu-exact': false }");
    assert_expansion(qts, "{ 'brbe': true }",
                     "{ 'brbe': true, 'brbe-records': 64, 'brbe-v1p1': true, "
                     "'profile-unknown': 'zero', 'profile-check': false, "
                     "'pmu-exact': true, 'branch-predictor': 'static' }");
    assert_expansion(qts, "{ 'spe': true }",
                     "{ 'brbe': false, 'spe': true, 'pmu-exact': true }");
    assert_expansion(qts, "{ 'brbe': true, 'pmu-exact': false }",
                     "{ 'pmu-exact': false }");
    assert_expansion(qts, "{}", "{ 'speed-ups': false }");
    assert_expansion(qts, "{ 'branch-history': 8 }", "{ 'speed-ups': true }");
    assert_expansion(qts, "{ 'brbe': true, 'speed-ups': false }",
                     "{ 'speed-ups': false }");
    assert_expansion(qts, all_changed, all_changed);

    refused = expand(qts, "max", "{ 'brbe': true, 'brbe-records': 12 }");
    g_assert_true(qdict_haskey(refused, "error"));
    assert_contains(qdict_get_str(qdict_get_qdict(refused, "error"), "desc"),
                    "brbe-records");

    other = expand(qts, "cortex-a57", "{}");
    g_assert_false(qdict_haskey(expanded_props(other), "brbe"));
    g_assert_true(qdict_haskey(expanded_props(other), "pmu-exact"));
    qtest_quit(qts);
}

void add_property_tests(void)
{
    g_test_add_func("/properties/refusals", test_refusals);
    g_test_add_data_func("/properties/plain-command/virt",
                         "-M virt -cpu max,brbe=on", test_plain_command);
    g_test_add_data_func("/properties/plain-command/sbsa-ref",
                         "-M sbsa-ref -cpu max,brbe=on", test_plain_command);
    g_test_add_func("/properties/id-fields", test_id_fields);
    g_test_add_func("/properties/spe-id-registers", test_spe_id_registers);
    g_test_add_func("/properties/model-expansion", test_model_expansion);
}
