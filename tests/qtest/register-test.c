/* SPDX-License-Identifier: GPL-2.0-or-later */
/* RES0 bits, separate storage, reset values and what firmware sets up. */
#include "qemu/osdep.h"
#include "access-rules.h"
#include "tests.h"

#define RECORD_REGISTERS 3

static void test_res0(const void *data)
{
    const Feature *feature = data;
    g_autoptr(Stub) stub = stub_start(QEMU_OURS, &board_el2_el3, feature->on);

    for (size_t i = 0; i < feature->count; i++) {
        const Register *reg = &feature->registers[i];
        const StepResult *results;
        size_t reads[64];

        if (!register_has_storage(reg)) {
            continue;
        }
        g_test_message("%s", reg->name);
        for (int bit = 0; bit < 64; bit++) {
            stub_queue(stub, 3, INSN_MSR(reg->encoding),
                       reg->base | BIT_ULL(bit));
            reads[bit] = stub_queue(stub, 3, INSN_MRS(reg->encoding), 0);
        }
        results = stub_run(stub);
        for (int bit = 0; bit < 64; bit++) {
            g_assert_cmphex(results[reads[bit]].x0 & ~reg->optional, ==,
                            reg->base | (BIT_ULL(bit) & reg->fields));
        }

        stub_write(stub, reg->encoding, UINT64_MAX);
        g_assert_cmphex(stub_read(stub, reg->encoding) &
                        ~(reg->fields | reg->optional | reg->base), ==, 0);
        stub_write(stub, reg->encoding, reg->base);
    }
}

/* Every register of these features that holds a value. */
static GPtrArray *stored_registers(void)
{
    const Feature *features[] = {
        &feature_brbe, &feature_spe, &feature_trbe, &feature_ete,
    };
    GPtrArray *all = g_ptr_array_new();

    for (size_t f = 0; f < ARRAY_SIZE(features); f++) {
        for (size_t i = 0; i < features[f]->count; i++) {
            if (register_has_storage(&features[f]->registers[i])) {
                g_ptr_array_add(all, (void *)&features[f]->registers[i]);
            }
        }
    }
    return all;
}

/* Fail unless every register in @all is clear, apart from @full. */
static void assert_only_full(Stub *stub, GPtrArray *all, const Register *full)
{
    for (size_t i = 0; i < all->len; i++) {
        const Register *reg = all->pdata[i];
        uint64_t value = stub_read(stub, reg->encoding) & ~reg->base;

        if (value != (reg == full ? reg->inert : 0)) {
            test_abort("%s holds 0x%" PRIx64 " after filling %s", reg->name,
                       value, full ? full->name : "none");
        }
    }
}

static void test_separate_storage(void)
{
    g_autoptr(Stub) stub = stub_start(QEMU_OURS, &board_el2_el3,
                                      "brbe=on,spe=on,ete=on");
    g_autoptr(GPtrArray) all = stored_registers();

    stub_write(stub, BRBINFINJ_EL1, BRBINF_VALID);
    for (size_t i = 0; i < all->len; i++) {
        const Register *reg = all->pdata[i];

        stub_write(stub, reg->encoding, reg->base | reg->inert);
        assert_only_full(stub, all, reg);
        stub_write(stub, reg->encoding, reg->base);
    }
}

/* Word @field of the @serial-th record that is injected. */
static uint64_t record_word(unsigned serial, int field)
{
    return field == 0 ? (uint64_t)serial << 32 | BRBINF_VALID
                      : (uint64_t)field << 40 | serial << 2;
}

static void inject_records(Stub *stub, unsigned count)
{
    for (unsigned serial = 1; serial <= count; serial++) {
        stub_queue_injection(stub, record_word(serial, 0),
                             record_word(serial, 1), record_word(serial, 2));
    }
}

/* Fail unless the buffer has the last @kept of @injected records, then zeros */
static void assert_records(Stub *stub, unsigned injected, unsigned kept)
{
    /* Banks 2 and 3 are reserved. */
    for (uint64_t bank = 0; bank < 4; bank++) {
        const StepResult *result;

        stub_write(stub, BRBFCR_EL1, bank << BRBFCR_BANK_SHIFT);
        for (int n = 0; n < BRBE_BANK_SIZE; n++) {
            stub_queue(stub, stub->top_el, INSN_MRS(BRBINF_EL1(n)), 1);
            stub_queue(stub, stub->top_el, INSN_MRS(BRBSRC_EL1(n)), 1);
            stub_queue(stub, stub->top_el, INSN_MRS(BRBTGT_EL1(n)), 1);
        }
        result = stub_run(stub);
        for (int n = 0; n < BRBE_BANK_SIZE; n++) {
            unsigned age = bank * BRBE_BANK_SIZE + n;

            for (int field = 0; field < RECORD_REGISTERS; field++, result++) {
                g_assert_cmphex(result->x0, ==, age < kept ?
                                record_word(injected - age, field) : 0);
            }
        }
    }
}

static void test_record_registers(void)
{
    for (unsigned size = 8; size <= 64; size *= 2) {
        g_autofree char *cpu = g_strdup_printf("brbe=on,brbe-records=%u", size);
        g_autoptr(Stub) stub = stub_start(QEMU_OURS, &board_el1, cpu);

        g_assert_cmphex(stub_read(stub, BRBIDR0_EL1), ==, 0x5000 + size);
        inject_records(stub, 200);
        assert_records(stub, 200, size);

        stub_queue(stub, 1, INSN_SYS(BRB_IALL), 0);
        assert_records(stub, 0, 0);
        inject_records(stub, 3);
        assert_records(stub, 3, 3);
    }
}

/* Most reset values are UNKNOWN, and zero is what we promise by default. */
static void test_reset(void)
{
    g_autoptr(Stub) stub = stub_start(QEMU_OURS, &board_el2_el3,
                                      "brbe=on,spe=on,ete=on");
    g_autoptr(GPtrArray) all = stored_registers();

    for (int boot = 0; boot < 2; boot++) {
        assert_only_full(stub, all, NULL);
        g_assert_cmphex(stub_read(stub, BRBINFINJ_EL1), ==, 0);
        g_assert_cmphex(stub_read(stub, MDCR_EL3), ==, 0);
        assert_records(stub, 0, 0);

        inject_records(stub, 70);
        for (size_t i = 0; i < all->len; i++) {
            const Register *reg = all->pdata[i];

            stub_write(stub, reg->encoding, reg->fields);
        }
        stub_write(stub, MDCR_EL3, open_controls(SCR_NS).mdcr3);
        qtest_system_reset(stub->qts);
    }
}

/* However UNKNOWN fields are filled, recording is off and RES0 bits are 0. */
static void test_unknown_reset(const void *cpu)
{
    g_autoptr(Stub) stub = stub_start(QEMU_OURS, &board_el2_el3, cpu);
    uint64_t filled = 0;

    for (size_t i = 0; i < feature_brbe.count; i++) {
        const Register *reg = &feature_brbe.registers[i];

        if (register_has_storage(reg)) {
            uint64_t value = stub_read(stub, reg->encoding);

            g_assert_cmphex(value & ~reg->fields, ==, 0);
            filled |= value;
        }
    }
    g_assert_cmphex(filled, !=, 0);
    g_assert_cmphex(stub_read(stub, BRBCR_EL1) & BRBCR_ENABLES, ==, 0);
    g_assert_cmphex(stub_read(stub, BRBCR_EL2) & BRBCR_ENABLES, ==, 0);
}

/* Counter 0 is the guest's, and counter 1 the hypervisor's. */
static void test_freeze_on_spe_event(void)
{
    enum { FZS = 1, HPMFZS = 2, PMFZ = 4, ENABLED = 8, STOPPED = 16, ALL = 31 };
    const uint64_t inst_retired = 0x08, hpmn = 1;
    g_autoptr(Stub) stub = stub_start(QEMU_OURS, &board_el2, "spe=on");

    stub_write(stub, HCR_EL2, HCR_RW);
    stub_write(stub, PMEVTYPER_EL0(0), inst_retired);
    stub_write(stub, PMEVTYPER_EL0(1), inst_retired);
    stub_write(stub, PMCNTENSET_EL0, BIT_ULL(31) | 3);
    for (unsigned on = 0; on <= ALL; on++) {
        bool event = (on | FZS | HPMFZS) == ALL;

        stub_write(stub, PMCR_EL0, PMCR_E | (on & FZS ? PMCR_FZS : 0));
        stub_write(stub, MDCR_EL2,
                   hpmn | MDCR_HPME | (on & HPMFZS ? MDCR_HPMFZS : 0));
        stub_write(stub, PMBLIMITR_EL1, (on & PMFZ ? PMBLIMITR_PMFZ : 0) |
                                        (on & ENABLED ? PMBLIMITR_E : 0));
        stub_write(stub, PMBSR_EL1, on & STOPPED ? PMBSR_S : 0);
        stub_write(stub, PMEVCNTR_EL0(0), 0);
        stub_write(stub, PMEVCNTR_EL0(1), 0);
        stub_write(stub, PMCCNTR_EL0, 0);

        stub_exec(stub, 0, INSN_NOP, 0);
        g_assert_cmpint(!stub_read(stub, PMEVCNTR_EL0(0)), ==,
                        event && on & FZS);
        g_assert_cmpint(!stub_read(stub, PMEVCNTR_EL0(1)), ==,
                        event && on & HPMFZS);
        g_assert_cmpuint(stub_read(stub, PMCCNTR_EL0), >, 0);
    }
}

static void assert_traps_to_el3(Stub *stub, int el, uint32_t insn)
{
    g_assert_cmpint(stub_exec(stub, el, insn, 0).trap_el, ==, 3);
}

static void assert_firmware_warnings(unsigned count)
{
    g_autofree char *text = vm_stderr();
    g_auto(GStrv) parts = g_strsplit(text, "ENABLE_BRBE_FOR_NS", 0);

    g_assert_cmpuint(MAX(g_strv_length(parts), 1) - 1, ==, count);
    if (count) {
        assert_contains(text, "SBRBE");
    }
}

static void test_firmware_warning(void)
{
    g_autoptr(Stub) stub = stub_start(QEMU_OURS, &board_el2_el3, "brbe=on");
    Controls controls = open_controls(0);

    /* Firmware that keeps BRBE from Secure state knows what it is doing. */
    controls.mdcr3 = MDCR_SBRBE0;
    queue_controls(stub, &controls);
    assert_traps_to_el3(stub, 1, INSN_MRS(BRBIDR0_EL1));
    assert_firmware_warnings(0);

    controls = open_controls(SCR_NS);
    controls.mdcr3 = 0;
    queue_controls(stub, &controls);
    stub_read(stub, BRBCR_EL2);
    assert_firmware_warnings(0);

    assert_traps_to_el3(stub, 2, INSN_MSR(BRBCR_EL2));
    assert_firmware_warnings(1);

    assert_traps_to_el3(stub, 2, INSN_MSR(BRBCR_EL2));
    assert_traps_to_el3(stub, 1, INSN_MRS(BRBFCR_EL1));
    assert_traps_to_el3(stub, 1, INSN_SYS(BRB_IALL));
    assert_firmware_warnings(1);
}

/* Each names the bit, and the option of TF-A's that sets it. */
static void test_trace_warnings(void)
{
    static const char *const words[] = {
        "CPTR_EL3.TTA", "ENABLE_SYS_REG_TRACE_FOR_NS", "MDCR_EL3.TTRF",
        "ENABLE_TRF_FOR_NS", "MDCR_EL3.NSTB is 0", "ENABLE_TRBE_FOR_NS",
    };
    g_autoptr(Stub) stub = stub_start(QEMU_OURS, &board_el2_el3, "ete=on");
    Controls controls = open_controls(SCR_NS);
    g_autofree char *before = NULL;
    g_autofree char *after = NULL;

    controls.mdcr3 = MDCR_TTRF;
    controls.cptr3 = CPTR_TTA;
    queue_controls(stub, &controls);
    stub_read(stub, TRBIDR_EL1);
    before = vm_stderr();
    assert_traps_to_el3(stub, 2, INSN_MRS(TRCIDR0));
    assert_traps_to_el3(stub, 2, INSN_MRS(TRFCR_EL2));
    /* A driver that sees TRBIDR_EL1.P never traps. */
    stub_exec(stub, 2, INSN_MRS(TRBIDR_EL1), 0);
    after = vm_stderr();
    for (size_t i = 0; i < ARRAY_SIZE(words); i++) {
        g_assert_null(strstr(before, words[i]));
        g_assert_nonnull(strstr(after, words[i]));
    }
}

/* A kernel that QEMU boots below an empty EL3 can use every feature. */
static void test_emulated_firmware(void)
{
    g_autoptr(GPtrArray) all = stored_registers();

    for (int el2 = 0; el2 <= 1; el2++) {
        Board board = { .el2 = el2, .el3 = true, .as_kernel = true };
        g_autoptr(Stub) stub = stub_start(QEMU_OURS, &board,
                                          "brbe=on,spe=on,ete=on");

        for (size_t i = 0; i < all->len; i++) {
            const Register *reg = all->pdata[i];

            if (el2 || (reg->kind != EL2_CONTROL && !reg->needs_el2)) {
                stub_write(stub, reg->encoding, 0);
            }
        }
        g_assert_cmphex(stub_read(stub, PMBIDR_EL1) & PMBIDR_P, ==, 0);
        g_assert_cmphex(stub_read(stub, TRBIDR_EL1) & TRBIDR_P, ==, 0);
    }
}

void add_register_tests(void)
{
    g_test_add_data_func("/registers/res0/brbe", &feature_brbe, test_res0);
    g_test_add_data_func("/registers/res0/spe", &feature_spe, test_res0);
    g_test_add_data_func("/registers/res0/spe-v1p4", &feature_spe_v1p4,
                         test_res0);
    g_test_add_data_func("/registers/res0/trbe", &feature_trbe, test_res0);
    g_test_add_data_func("/registers/res0/ete", &feature_ete, test_res0);
    g_test_add_data_func("/registers/res0/pmu", &feature_pmu, test_res0);
    g_test_add_func("/registers/separate-storage", test_separate_storage);
    g_test_add_func("/registers/records", test_record_registers);
    g_test_add_func("/registers/reset", test_reset);
    g_test_add_data_func("/registers/unknown-reset/ones",
                         "brbe=on,profile-unknown=ones", test_unknown_reset);
    g_test_add_data_func("/registers/unknown-reset/random",
                         "brbe=on,profile-unknown=random -seed 1",
                         test_unknown_reset);
    g_test_add_func("/registers/freeze-on-spe-event", test_freeze_on_spe_event);
    g_test_add_func("/registers/firmware-warning", test_firmware_warning);
    g_test_add_func("/registers/trace-warnings", test_trace_warnings);
    g_test_add_func("/registers/emulated-firmware", test_emulated_firmware);
}
