/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The traps of PMUv3p9 and FGT2, by the registers' pseudocode. */
#include "qemu/osdep.h"
#include "access-rules.h"
#include "tests.h"

#define SETTINGS 400

typedef struct Sweep {
    Stub *stub;
    bool present;
    Controls controls;
    uint64_t pmuserenr, hdfgrtr2, hdfgwtr2;
} Sweep;

typedef struct Check {
    size_t step;
    const Register *reg;
    int el;
    bool write;
    StepResult expected;
    bool is_from_memory;
} Check;

static bool has_el2_enabled(const Sweep *s)
{
    return el_is_reachable(s->stub->board, &s->controls, 2);
}

static bool has_fgten2(const Sweep *s)
{
    return !s->stub->board->el3 || s->controls.scr & SCR_FGTEN2;
}

static Outcome trap_register_outcome(const Sweep *s, const Access *a)
{
    uint64_t hcr = has_el2_enabled(s) ? s->controls.hcr : 0;

    if (a->el == 1 && hcr & HCR_NV) {
        return hcr & HCR_NV2 ? (Outcome) { REACHES_MEMORY }
                             : (Outcome) { TRAPS, 2 };
    }
    if (a->el < 2) {
        return undefined_outcome(a);
    }
    return a->el == 2 && !has_fgten2(s) ? (Outcome) { TRAPS, 3 }
                                        : (Outcome) { REACHES_REGISTER };
}

static bool fgt2_traps(const Sweep *s, const Access *a)
{
    const uint64_t host = HCR_E2H | HCR_TGE;
    uint64_t bits = a->write ? s->hdfgwtr2 : s->hdfgrtr2;

    return a->reg->fgt2_bit && (s->controls.hcr & host) != host &&
           (!has_fgten2(s) || !(bits & BIT_ULL(a->reg->fgt2_bit)));
}

static Outcome pmu_outcome(const Sweep *s, const Access *a)
{
    const Register *reg = a->reg;
    const Controls *c = &s->controls;
    uint64_t enables = a->write ? reg->el0_writes : reg->el0_reads;

    if (!s->present || reg->kind == (a->write ? READ_ONLY : WRITE_ONLY)) {
        return undefined_outcome(a);
    }
    if (reg->kind == EL2_TRAPS) {
        return trap_register_outcome(s, a);
    }
    if (a->el == 0 && !enables) {
        return undefined_outcome(a);
    }
    if (a->el == 0 &&
        (!(s->pmuserenr & enables) || s->pmuserenr & reg->el0_traps)) {
        return (Outcome) { TRAPS, undefined_outcome(a).el };
    }
    if (a->el < 2 && has_el2_enabled(s) &&
        (fgt2_traps(s, a) || c->mdcr2 & MDCR_TPM)) {
        return (Outcome) { TRAPS, 2 };
    }
    if (a->el < 3 && a->board->el3 &&
        (c->mdcr3 & MDCR_TPM ||
         (reg->trapped_by & BY_ENPM2 && !(c->mdcr3 & MDCR_ENPM2)))) {
        return (Outcome) { TRAPS, 3 };
    }
    return (Outcome) { REACHES_REGISTER };
}

static void choose_controls(Sweep *s, GRand *rand)
{
    static const uint64_t modes[] = {
        0, 0, HCR_TGE, HCR_E2H, HCR_E2H | HCR_TGE, HCR_NV, HCR_NV | HCR_NV2,
        HCR_NV | HCR_NV1 | HCR_NV2,
    };
    const uint64_t six_counters = 6;
    Controls *c = &s->controls;
    int top = s->stub->top_el;

    *c = open_controls(SCR_NS | SCR_FGTEN2);
    c->scr ^= seldom(rand, SCR_NS | SCR_EEL2 | SCR_FGTEN | SCR_FGTEN2);
    c->hcr |= modes[g_rand_int_range(rand, 0, ARRAY_SIZE(modes))];
    c->mdcr2 = six_counters | seldom(rand, MDCR_TPM);
    c->mdcr3 = MDCR_ENPM2 ^ seldom(rand, MDCR_ENPM2 | MDCR_TPM);
    s->pmuserenr = g_rand_int(rand) & 0x7f;
    s->hdfgrtr2 = ~seldom(rand, UINT64_MAX);
    s->hdfgwtr2 = ~seldom(rand, UINT64_MAX);

    queue_controls(s->stub, c);
    stub_queue(s->stub, top, INSN_MSR(PMUSERENR_EL0), s->pmuserenr);
    if (s->stub->board->el2 && s->present) {
        stub_queue(s->stub, top, INSN_MSR(HDFGRTR2_EL2), s->hdfgrtr2);
        stub_queue(s->stub, top, INSN_MSR(HDFGWTR2_EL2), s->hdfgwtr2);
    }
}

/* A value to write that leaves the controls as they are, and starts nothing */
static uint64_t harmless_value(const Sweep *s, const Register *reg)
{
    return reg->encoding == HDFGRTR2_EL2 ? s->hdfgrtr2 :
           reg->kind == EL2_TRAPS ? s->hdfgwtr2 : 0;
}

static void queue_access(Sweep *s, GArray *checks, const Access *a)
{
    uint32_t insn = a->write ? INSN_MSR(a->reg->encoding)
                             : INSN_MRS(a->reg->encoding);
    uint64_t value = harmless_value(s, a->reg);
    Outcome outcome = pmu_outcome(s, a);
    Check check = {
        stub_queue(s->stub, a->el, insn, value), a->reg, a->el, a->write,
    };

    if (outcome.effect == UNDEFINED || outcome.effect == TRAPS) {
        check.expected.trap_el = outcome.el;
        check.expected.esr = outcome.effect == TRAPS ? trap_syndrome(insn)
                                                     : ESR_UNDEFINED;
    }
    g_array_append_val(checks, check);
    if (outcome.effect == REACHES_MEMORY && a->write) {
        check.step = stub_queue(s->stub, s->stub->top_el, INSN_LDR_X0,
                                VNCR_PAGE + a->reg->vncr_offset);
        check.expected.x0 = value;
        check.is_from_memory = true;
        g_array_append_val(checks, check);
    }
}

static void sweep(const Board *board, bool present)
{
    g_autoptr(Stub) stub = stub_start(QEMU_OURS, board, present ?
                                      feature_pmu.on : feature_pmu.off);
    g_autoptr(GArray) checks = g_array_new(false, false, sizeof(Check));
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    size_t count = present ? feature_pmu.count : PMU_OLDER_REGISTERS;
    Sweep s = { stub, present };

    for (int setting = 0; setting < SETTINGS; setting++) {
        const StepResult *results;

        choose_controls(&s, rand);
        for (size_t n = 0; n < count * 8; n++) {
            Access a = {
                board, &s.controls, &feature_pmu, &feature_pmu.registers[n / 8],
                .el = n % 4, .write = n & 4,
            };

            if (el_is_reachable(board, &s.controls, a.el)) {
                queue_access(&s, checks, &a);
            }
        }
        results = stub_run(stub);
        for (size_t i = 0; i < checks->len; i++) {
            const Check *check = &g_array_index(checks, Check, i);
            const StepResult *got = &results[check->step];

            if (got->trap_el != check->expected.trap_el ||
                got->esr != check->expected.esr ||
                (check->is_from_memory && got->x0 != check->expected.x0)) {
                test_abort("setting %d, %s %s at EL%d: EL%d ESR %" PRIx64
                           ", not EL%d ESR %" PRIx64, setting,
                           check->write ? "writing" : "reading",
                           check->reg->name, check->el, got->trap_el, got->esr,
                           check->expected.trap_el, check->expected.esr);
            }
        }
        g_array_set_size(checks, 0);
    }
}

static void test_present(const void *board)
{
    sweep(board, true);
}

static void test_absent(void)
{
    sweep(&board_el2_el3, false);
}

void add_pmu_access_tests(void)
{
    g_test_add_data_func("/access/pmu/el1", &board_el1, test_present);
    g_test_add_data_func("/access/pmu/el2", &board_el2, test_present);
    g_test_add_data_func("/access/pmu/el3", &board_el3, test_present);
    g_test_add_data_func("/access/pmu/el2-el3", &board_el2_el3, test_present);
    g_test_add_func("/access/pmu/absent", test_absent);
}
