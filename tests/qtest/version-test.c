/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The ID registers of each version and CPU model, against Arm's rules. */
#include "qemu/osdep.h"
#include "registers.h"
#include "stub.h"
#include "tests.h"

#define INST_RETIRED 0x08

static unsigned id_field(Stub *stub, uint32_t reg, int position)
{
    return extract64(stub_read(stub, reg), position, 4);
}

/*
 * Returns the names of the rules that @cpu breaks, of those that Arm's
 * Features.json has between BRBE, the PMU, SPE and other features.
 */
static char *broken_rules(const char *cpu)
{
    g_autoptr(Stub) stub = stub_start(QEMU_OURS, &board_rme, cpu);
    unsigned pmu = id_field(stub, ID_AA64DFR0_EL1, 8);
    unsigned spe = id_field(stub, ID_AA64DFR0_EL1, 32);
    unsigned fgt = id_field(stub, ID_AA64MMFR0_EL1, 56);
    bool rme = id_field(stub, ID_AA64PFR0_EL1, 52);
    bool gcs = id_field(stub, ID_AA64PFR1_EL1, 44);
    bool icntr = id_field(stub, ID_AA64DFR1_EL1, 36);
    bool dpfzs = id_field(stub, ID_AA64DFR1_EL1, 52);
    uint64_t pmsidr = spe ? stub_read(stub, PMSIDR_EL1) : 0;
    bool fne = pmsidr & BIT(6), fds = pmsidr & BIT(7), pbt = pmsidr & BIT(24);
    bool crr = pmsidr & BIT(25), eft = pmsidr & BIT(26), fpf = pmsidr & BIT(27);
    const struct {
        const char *name;
        bool premise, conclusion;
    } rules[] = {
        { "PerfMon", true, id_field(stub, ID_DFR0_EL1, 24) == pmu },
        { "RME-PMUv3p7", rme, pmu >= 7 },
        { "RME-SPEv1p2", rme && spe, spe >= 3 },
        { "GCS-CRR", gcs && spe, crr },
        { "PMUv3p9-FGT2", pmu >= 9, fgt >= 2 },
        { "ICNTR-PMUv3p9", icntr, pmu >= 9 },
        { "needs-DPFZS", pmu >= 9 && spe >= 5, dpfzs },
        { "DPFZS-needs", dpfzs, pmu >= 7 && spe >= 3 },
        { "SPEv1p2-FnE", spe >= 3, fne },
        { "PBT-SPEv1p2", pbt, spe >= 3 },
        { "CRR-SPEv1p4", crr, spe >= 5 },
        { "FDS-needs", fds, spe >= 5 && fgt >= 2 },
        { "EFT-FPF", true, eft == fpf },
    };
    GString *broken = g_string_new(NULL);

    for (size_t i = 0; i < ARRAY_SIZE(rules); i++) {
        if (rules[i].premise && !rules[i].conclusion) {
            g_string_append_printf(broken, " %s", rules[i].name);
        }
    }
    return g_string_free(broken, false);
}

static void test_id_rules(void)
{
    static const char *const cases[][2] = {
        { NEWEST, "" },
        { "pmu-version=v3p7", "" },
        { "pmu-version=v3p7,spe=on,spe-version=v1p4,memory-model=on", "" },
        { "pmu-version=v3p8,spe=on,spe-version=v1p4", "" },
        /* conformance.md lists these two broken rules. */
        { "brbe=on,spe=on", " RME-PMUv3p7 GCS-CRR" },
    };

    for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
        g_autofree char *broken = broken_rules(cases[i][0]);

        g_assert_cmpstr(broken, ==, cases[i][1]);
    }
}

static void test_versions(void)
{
    static const struct {
        const char *cpu;
        unsigned pmuver, pmsver, icntr, thwidth;
    } cases[] = {
        { "pmu-version=v3p5,spe=on,spe-version=v1p2", 6, 3 },
        { "pmu-version=v3p7", 7 },
        { "pmu-version=v3p8", 8 },
        { NEWEST, 9, 5, 1, 12 },
    };

    for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
        g_autoptr(Stub) stub = stub_start(QEMU_OURS, &board_el1, cases[i].cpu);

        g_assert_cmpuint(id_field(stub, ID_AA64DFR0_EL1, 8), ==,
                         cases[i].pmuver);
        g_assert_cmpuint(id_field(stub, ID_AA64DFR0_EL1, 32), ==,
                         cases[i].pmsver);
        g_assert_cmpuint(id_field(stub, ID_AA64DFR1_EL1, 36), ==,
                         cases[i].icntr);
        g_assert_cmpuint(id_field(stub, PMMIR_EL1, 20), ==, cases[i].thwidth);
    }
}

/* The events that D14.6 requires of a CPU without caches, if PMCEID has them */
static void assert_required_events(Stub *stub)
{
    static const struct {
        unsigned event, from_pmuver;
    } required[] = {
        { 0x00, 1 }, { 0x08, 1 }, { 0x10, 1 }, { 0x11, 1 }, { 0x12, 1 },
        { 0x23, 4 }, { 0x24, 4 }, { 0x39, 5 }, { 0x3c, 5 }, { 0x4006, 5 },
        { 0x14, 9 },
    };
    unsigned pmuver = id_field(stub, ID_AA64DFR0_EL1, 8);

    for (size_t i = 0; i < ARRAY_SIZE(required); i++) {
        unsigned event = required[i].event;
        uint64_t bits = stub_read(stub, PMCEID_EL0(event / 32 % 2));

        g_assert_cmpuint(extract64(bits, event % 32 + (event >> 14) * 32, 1),
                         ==, pmuver >= required[i].from_pmuver);
    }
}

/* D24.5.8. PMCR.X and DP may always hold what is written. */
static void assert_pmcr_fields(Stub *stub)
{
    const uint64_t x_and_dp = BIT(4) | BIT(5), n = MAKE_64BIT_MASK(11, 5);
    unsigned pmuver = id_field(stub, ID_AA64DFR0_EL1, 8);
    bool has_aarch32 = id_field(stub, ID_AA64PFR0_EL1, 0) == 2;
    uint64_t at_reset = stub_read(stub, PMCR_EL0);
    bool is_named = pmuver < 7 && extract64(at_reset, 24, 8);
    uint64_t constant = (at_reset & n) | (has_aarch32 ? 0 : PMCR_LC) |
                        (is_named ? at_reset & MAKE_64BIT_MASK(16, 16) : 0);
    uint64_t writable = PMCR_E | x_and_dp |
        (has_aarch32 ? PMCR_D | PMCR_LC : 0) |
        (pmuver >= 6 ? PMCR_LP : 0) | (pmuver >= 7 ? PMCR_FZO : 0) |
        (id_field(stub, ID_AA64DFR0_EL1, 32) >= 3 ? PMCR_FZS : 0);

    g_assert_cmphex(at_reset & ~writable, ==, constant);
    stub_write(stub, PMCR_EL0, UINT64_MAX);
    g_assert_cmphex(stub_read(stub, PMCR_EL0), ==, constant | writable);
    stub_write(stub, PMCR_EL0, 0);
    g_assert_cmphex(stub_read(stub, PMCR_EL0), ==, constant);
}

/* PMCEID's upper halves come with PMUv3p1, and PMMIR_EL1 with PMUv3p4. */
static void assert_id_registers(Stub *stub)
{
    unsigned pmuver = id_field(stub, ID_AA64DFR0_EL1, 8);
    StepResult pmmir = stub_exec(stub, 1, INSN_MRS(PMMIR_EL1), 0);
    uint64_t slots = MAKE_64BIT_MASK(0, 8), thwidth = MAKE_64BIT_MASK(20, 4);

    for (int n = 0; n < 2 && pmuver < 4; n++) {
        g_assert_cmphex(stub_read(stub, PMCEID_EL0(n)) >> 32, ==, 0);
    }
    g_assert_cmphex(pmmir.esr, ==, pmuver >= 5 ? 0 : ESR_UNDEFINED);
    g_assert_cmphex(pmmir.x0 & ~(slots | (pmuver >= 9 ? thwidth : 0)), ==, 0);
}

/* Counts @event on the last counter, over NOPs that run at EL0. */
static uint64_t count_nops(Stub *stub, unsigned event)
{
    static const uint32_t nops[] = { [0 ... 16] = INSN_NOP };
    const uint64_t only_el0 = BIT_ULL(31);
    unsigned last = extract64(stub_read(stub, PMCR_EL0), 11, 5) - 1;

    stub_write(stub, PMSELR_EL0, last);
    stub_write(stub, PMXEVTYPER_EL0, only_el0 | event);
    stub_write(stub, PMCNTENSET_EL0, BIT_ULL(last));
    stub_write(stub, PMCR_EL0, PMCR_E | BIT(1));
    stub_queue_code(stub, 0, stub_load_code(stub, nops, ARRAY_SIZE(nops)), 0);
    return stub_read(stub, PMXEVCNTR_EL0);
}

static void test_every_model(void)
{
    static const char *const models[] = {
        "a64fx", "cortex-a35", "cortex-a53", "cortex-a55", "cortex-a57",
        "cortex-a710", "cortex-a72", "cortex-a76", "neoverse-n1",
        "neoverse-n2", "neoverse-v1", "max", "max,spe=on",
        "max,pmu-version=v3p7", "max,pmu-version=v3p8", "max," NEWEST,
    };

    for (size_t i = 0; i < ARRAY_SIZE(models); i++) {
        /* The last -cpu wins. */
        g_autofree char *cpu = g_strdup_printf("pmu=on -cpu %s,pmu-exact=on",
                                               models[i]);
        g_autoptr(Stub) stub = stub_start(QEMU_OURS, &board_el1, cpu);

        g_test_message("%s", models[i]);
        assert_pmcr_fields(stub);
        assert_id_registers(stub);
        assert_required_events(stub);
        g_assert_cmpuint(count_nops(stub, INST_RETIRED), ==, 17);
    }
}

static void test_number_of_counters(void)
{
    static const struct {
        const char *cpu;
        uint64_t counters;
    } cases[] = {
        { "brbe=on", 6 }, { "brbe=on,pmu-num-counters=0", 0 },
        { "pmu-num-counters=31", 31 }, { "spe=on,pmu-num-counters=9", 9 },
    };

    for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
        g_autoptr(Stub) stub = stub_start(QEMU_OURS, &board_el2, cases[i].cpu);
        uint64_t n = cases[i].counters;

        g_assert_cmpuint(extract64(stub_read(stub, PMCR_EL0), 11, 5), ==, n);
        g_assert_cmpuint(extract64(stub_read(stub, MDCR_EL2), 0, 5), ==, n);
        stub_write(stub, PMCNTENSET_EL0, UINT64_MAX);
        g_assert_cmphex(stub_read(stub, PMCNTENSET_EL0), ==,
                        BIT_ULL(31) | (BIT_ULL(n) - 1));
    }
}

static unsigned lines_on_stderr(void)
{
    g_autofree char *text = vm_stderr();
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

    return MAX(g_strv_length(lines), 1) - 1;
}

static void test_unknown_event(void)
{
    g_autoptr(Stub) stub = stub_start(QEMU_OURS, &board_el1, "pmu-exact=on");
    g_autofree char *warning = NULL;

    g_assert_cmpuint(count_nops(stub, 0x23), ==, 0);
    g_assert_cmpuint(lines_on_stderr(), ==, 0);
    for (int i = 0; i < 2; i++) {
        g_assert_cmpuint(count_nops(stub, 0x1234), ==, 0);
    }
    warning = vm_stderr();
    assert_contains(warning, "0x1234");
    g_assert_cmpuint(lines_on_stderr(), ==, 1);
    for (int i = 0; i < 20; i++) {
        count_nops(stub, 0x2000 + i);
    }
    g_assert_cmpuint(lines_on_stderr(), ==, 8);
}

/* A kernel that QEMU boots below an empty EL3 can use PMUv3p9's registers. */
static void test_emulated_firmware(void)
{
    for (int el2 = 0; el2 <= 1; el2++) {
        Board board = { .el2 = el2, .el3 = true, .as_kernel = true };
        g_autoptr(Stub) stub = stub_start(QEMU_OURS, &board, NEWEST);

        for (size_t i = 0; i < PMU_OLDER_REGISTERS; i++) {
            if (el2 || feature_pmu.registers[i].kind != EL2_TRAPS) {
                stub_write(stub, feature_pmu.registers[i].encoding, 0);
            }
        }
    }
}

void add_version_tests(void)
{
    g_test_add_func("/properties/id-rules", test_id_rules);
    g_test_add_func("/properties/versions", test_versions);
    g_test_add_func("/properties/every-model", test_every_model);
    g_test_add_func("/properties/counters", test_number_of_counters);
    g_test_add_func("/properties/unknown-event", test_unknown_event);
    g_test_add_func("/properties/newest-firmware", test_emulated_firmware);
}
