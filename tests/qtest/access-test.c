/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Reads and writes every register from every EL under many settings of the
 * controls, and compares what happens with access-rules.c: the EL and syndrome
 * of an exception, or else which register or word of memory was reached.
 */
#include "qemu/osdep.h"
#include "access-rules.h"
#include "tests.h"

#define MAX_REGISTERS   128
#define BATCH_CHECKS    20000
#define MAX_REPORTS     20

/* Two controls are needed to see which trap wins, and some take two bits. */
#define MAX_FLIPS       3

typedef struct Subject {
    const Feature *feature;
    const Controls *flips;
    size_t flip_count;
    int most_flips;
} Subject;

typedef struct Case {
    const Feature *feature;
    const Subject *subject;
    const Board *board;
    bool present;
} Case;

typedef struct Check {
    size_t step;
    const char *what;
    const Register *reg;
    int el;
    Controls controls;
    StepResult expected;
    uint64_t x0_mask;
} Check;

typedef struct Sweep {
    const Case *c;
    Stub *stub;
    GRand *rand;
    GArray *checks;
    Controls controls;
    unsigned settings, checked, failures;

    /* What each register, and its slot in the VNCR page, should hold. */
    uint64_t in_register[MAX_REGISTERS];
    uint64_t in_memory[MAX_REGISTERS];
} Sweep;

static const uint64_t security_states[] = {
    SCR_NS, 0, SCR_EEL2, SCR_NS | SCR_NSE,
};

/* NV1 without NV is CONSTRAINED UNPREDICTABLE. */
static const uint64_t hypervisor_modes[] = {
    0, HCR_TGE, HCR_E2H, HCR_E2H | HCR_TGE,
    HCR_NV, HCR_NV | HCR_NV1, HCR_NV2, HCR_NV2 | HCR_NV,
    HCR_NV2 | HCR_NV1 | HCR_NV, HCR_E2H | HCR_NV2 | HCR_NV,
};

/* Changes to open_controls(), which are tried in combination. */
static const Controls brbe_flips[] = {
    { .mdcr3 = MDCR_SBRBE0 },
    { .mdcr3 = MDCR_SBRBE1 },
    { .scr = SCR_FGTEN },
    { .hdfgrtr = HDFGXTR_NEGATIVE, .hdfgwtr = HDFGXTR_NEGATIVE,
      .hfgitr = HFGITR_NEGATIVE },
    /* These controls must change nothing. */
    { .mdcr2 = MDCR_TDA | MDCR_TPM | MDCR_TPMS | MDCR_E2PB(3),
      .mdcr3 = MDCR_TDA | MDCR_TPM | MDCR_NSPB0 },
};

static const Controls spe_flips[] = {
    { .mdcr3 = MDCR_NSPB0 },
    { .mdcr3 = MDCR_NSPB1 },
    { .mdcr3 = MDCR_NSPBE },
    { .mdcr3 = MDCR_ENPMSN },
    { .mdcr2 = MDCR_TPMS },
    { .mdcr2 = MDCR_E2PB0 },
    { .mdcr2 = MDCR_E2PB1 },
    { .scr = SCR_FGTEN },
    { .hdfgrtr = UINT64_MAX, .hdfgwtr = UINT64_MAX },
};

static const Controls trbe_flips[] = {
    { .mdcr3 = MDCR_NSTB(1) },
    { .mdcr3 = MDCR_NSTB(2) },
    { .mdcr3 = MDCR_NSTBE },
    { .mdcr3 = MDCR_TTRF },
    { .mdcr2 = MDCR_TTRF },
    { .mdcr2 = MDCR_E2TB(1) },
    { .mdcr2 = MDCR_E2TB(2) },
    { .scr = SCR_FGTEN },
    { .hdfgrtr = UINT64_MAX, .hdfgwtr = UINT64_MAX },
};

static const Controls ete_flips[] = {
    { .cpacr = CPACR_TTA },
    { .cptr2 = CPTR_TTA },
    { .cptr2 = CPACR_TTA },
    { .cptr3 = CPTR_TTA },
    { .scr = SCR_FGTEN },
    { .hdfgrtr = UINT64_MAX, .hdfgwtr = UINT64_MAX },
};

/* Each trap of the trace unit has one bit, and the unit has many registers. */
static const Subject subjects[] = {
    { &feature_brbe, brbe_flips, ARRAY_SIZE(brbe_flips), MAX_FLIPS },
    { &feature_spe, spe_flips, ARRAY_SIZE(spe_flips), MAX_FLIPS },
    { &feature_trbe, trbe_flips, ARRAY_SIZE(trbe_flips), MAX_FLIPS },
    { &feature_ete, ete_flips, ARRAY_SIZE(ete_flips), 2 },
};

static void report(const Check *check, const StepResult *got)
{
    const Controls *c = &check->controls;

    g_test_message("%s %s at EL%d: expected EL%d ESR %" PRIx64 " value %"
                   PRIx64 ", got EL%d ESR %" PRIx64 " value %" PRIx64,
                   check->what, check->reg->name, check->el,
                   check->expected.trap_el, check->expected.esr,
                   check->expected.x0 & check->x0_mask,
                   got->trap_el, got->esr, got->x0 & check->x0_mask);
    g_test_message("    SCR 0x%" PRIx64 " MDCR_EL3 0x%" PRIx64 " HCR 0x%" PRIx64
                   " MDCR_EL2 0x%" PRIx64 " HDFGRTR 0x%" PRIx64 " HDFGWTR 0x%"
                   PRIx64 " HFGITR 0x%" PRIx64, c->scr, c->mdcr3, c->hcr,
                   c->mdcr2, c->hdfgrtr, c->hdfgwtr, c->hfgitr);
}

static void run_checks(Sweep *s)
{
    const StepResult *results = stub_run(s->stub);

    for (size_t i = 0; i < s->checks->len; i++) {
        const Check *check = &g_array_index(s->checks, Check, i);
        const StepResult *got = &results[check->step];

        if ((got->trap_el != check->expected.trap_el ||
             got->esr != check->expected.esr ||
             (got->x0 ^ check->expected.x0) & check->x0_mask) &&
            s->failures++ < MAX_REPORTS) {
            report(check, got);
        }
    }
    s->checked += s->checks->len;
    g_array_set_size(s->checks, 0);
}

static void expect(Sweep *s, Check check, uint32_t insn, uint64_t x0)
{
    check.step = stub_queue(s->stub, check.el, insn, x0);
    check.controls = s->controls;
    g_array_append_val(s->checks, check);
}

static size_t index_of(const Sweep *s, const Register *reg)
{
    return reg - s->c->feature->registers;
}

static uint64_t *shadow(Sweep *s, const Outcome *outcome)
{
    uint64_t *values = outcome->effect == REACHES_MEMORY ? s->in_memory
                                                         : s->in_register;

    return &values[index_of(s, outcome->reg)];
}

/* Check from the top EL that @reg and its VNCR slot hold what they should. */
static void expect_contents(Sweep *s, const Register *reg)
{
    size_t index = index_of(s, reg);
    uint32_t encoding = reg->encoding;
    Check check = {
        .what = "after a write, reading", .reg = reg, .el = s->stub->top_el,
        .expected.x0 = s->in_register[index], .x0_mask = reg->inert,
    };

    if (reg->kind == EL1_CONTROL && check.el == 2 &&
        s->controls.hcr & HCR_E2H) {
        encoding = s->c->feature->registers[INDEX_EL12_ALIAS].encoding;
    }
    expect(s, check, INSN_MRS(encoding), 0);

    if (reg->vncr_offset && s->controls.hcr & HCR_NV2) {
        check.what = "after a write, loading the slot of";
        check.expected.x0 = s->in_memory[index];
        check.x0_mask = UINT64_MAX;
        expect(s, check, INSN_LDR_X0, VNCR_PAGE + reg->vncr_offset);
    }
}

static void expect_value(Sweep *s, const Access *a, const Outcome *outcome,
                         Check *check)
{
    if (outcome->effect == IGNORED) {
        check->x0_mask = UINT64_MAX;
    } else if (a->reg->encoding == PMBIDR_EL1 ||
               a->reg->encoding == TRBIDR_EL1) {
        check->expected.x0 = buffer_is_foreign(a) ? PMBIDR_P : 0;
        check->x0_mask = buffer_is_foreign(a) < 0 ? 0 : PMBIDR_P;
    } else {
        check->expected.x0 = *shadow(s, outcome);
        check->x0_mask = outcome->reg->inert;
    }
}

static uint64_t fresh_value(Sweep *s, const Register *reg)
{
    uint64_t bits = g_rand_int(s->rand);

    if (reg->kind == EL12_ALIAS) {
        reg = &s->c->feature->registers[INDEX_EL1_CONTROL];
    }
    bits = bits << 32 | g_rand_int(s->rand);
    return (bits & reg->inert) | reg->base;
}

/* BRB INJ leaves the injection registers UNKNOWN. */
static void refill_injection_registers(Sweep *s)
{
    for (size_t i = 0; i < s->c->feature->count; i++) {
        const Register *reg = &s->c->feature->registers[i];

        if (reg->encoding >= BRBINFINJ_EL1 && reg->encoding <= BRBTGTINJ_EL1) {
            stub_queue(s->stub, s->stub->top_el, INSN_MSR(reg->encoding),
                       s->in_register[i]);
        }
    }
}

static void try_access(Sweep *s, const Register *reg, int el, bool write)
{
    Access a = { s->c->board, &s->controls, s->c->feature, reg, el, write };
    Outcome outcome = s->c->present ? access_outcome(&a)
                                    : undefined_outcome(&a);
    uint32_t encoding = register_encoding(reg, s->settings);
    uint32_t insn = !write ? INSN_MRS(encoding) :
                    reg->kind == INSTRUCTION ? INSN_SYS(encoding) :
                    INSN_MSR(encoding);
    uint64_t x0 = fresh_value(s, reg);
    Check check = { .what = write ? "writing" : "reading", .reg = reg, el };

    if (outcome.effect == UNDEFINED || outcome.effect == TRAPS) {
        check.expected.trap_el = outcome.el;
        check.expected.esr = outcome.effect == TRAPS ? trap_syndrome(insn)
                                                     : ESR_UNDEFINED;
    } else if (!write) {
        expect_value(s, &a, &outcome, &check);
    } else if (outcome.reg) {
        *shadow(s, &outcome) = x0;
    }
    expect(s, check, insn, x0);

    if (write && outcome.reg && register_has_storage(outcome.reg)) {
        expect_contents(s, outcome.reg);
    }
    if (outcome.reg && encoding == BRB_INJ) {
        refill_injection_registers(s);
    }
}

static void try_controls(Sweep *s, Controls controls)
{
    const Feature *feature = s->c->feature;

    s->controls = controls;
    queue_controls(s->stub, &controls);

    /* Going down, so the top EL has given every register a known value. */
    for (int el = 3; el >= 0; el--) {
        if (!el_is_reachable(s->c->board, &controls, el)) {
            continue;
        }
        for (size_t i = 0; i < feature->count; i++) {
            /* Reading first shows a write that should have had no effect. */
            if (s->settings) {
                try_access(s, &feature->registers[i], el, false);
            }
            try_access(s, &feature->registers[i], el, true);
        }
    }
    s->settings++;
    if (s->checks->len >= BATCH_CHECKS) {
        run_checks(s);
    }
}

static Controls flipped(Controls c, const Controls *flip)
{
    c.scr ^= flip->scr;
    c.mdcr3 ^= flip->mdcr3;
    c.mdcr2 ^= flip->mdcr2;
    c.hdfgrtr ^= flip->hdfgrtr;
    c.hdfgwtr ^= flip->hdfgwtr;
    c.hfgitr ^= flip->hfgitr;
    c.cpacr ^= flip->cpacr;
    c.cptr2 ^= flip->cptr2;
    c.cptr3 ^= flip->cptr3;
    return c;
}

/* Try @controls with each choice of up to @budget of the @count @flips. */
static void try_flips(Sweep *s, Controls controls, const Controls *flips,
                      size_t count, int budget)
{
    try_controls(s, controls);
    for (size_t i = 0; budget && i < count; i++) {
        bool for_el3 = flips[i].scr || flips[i].mdcr3 || flips[i].cptr3;
        bool for_el2 = flips[i].mdcr2 || flips[i].hdfgrtr || flips[i].cptr2;

        if ((for_el3 && s->c->board->el3) || (for_el2 && s->c->board->el2) ||
            flips[i].cpacr) {
            try_flips(s, flipped(controls, &flips[i]), flips, i, budget - 1);
        }
    }
}

/* Each register obeys its own fine-grained bit, and no other. */
static void try_each_fine_grained_bit(Sweep *s, Controls open)
{
    for (int bit = 0; bit < 64; bit++) {
        uint64_t mask = BIT_ULL(bit);

        try_controls(s, flipped(open, &(Controls) { .hdfgrtr = mask }));
        try_controls(s, flipped(open, &(Controls) { .hdfgwtr = mask }));
        try_controls(s, flipped(open, &(Controls) { .hfgitr = mask }));
    }
}

static void try_security_state(Sweep *s, uint64_t scr)
{
    const Subject *subject = s->c->subject;
    size_t modes = s->c->board->el2 ? ARRAY_SIZE(hypervisor_modes) : 1;
    Controls open = open_controls(scr);

    for (size_t i = 0; i < modes; i++) {
        Controls controls = open;

        controls.hcr |= hypervisor_modes[i];
        try_flips(s, controls, subject->flips, subject->flip_count,
                  s->c->present ? subject->most_flips : 1);
    }
    if (s->c->board->el2 && s->c->present) {
        try_each_fine_grained_bit(s, open);
    }
    /* Each setting tries one of the record registers. */
    for (int n = 0; n < BRBE_BANK_SIZE; n++) {
        try_controls(s, open);
    }
}

static bool has_security_state(const Board *board, uint64_t scr)
{
    /* The RME board adds Realm state; the others have the rest. */
    return scr & SCR_NSE ? board->rme :
           scr & SCR_NS ? true :
           scr & SCR_EEL2 ? board->el3 && board->el2 && !board->rme :
           board->el3;
}

static void test_access(const void *data)
{
    const Case *c = data;
    g_autoptr(Stub) stub = stub_start(QEMU_OURS, c->board, c->present ?
                                      c->feature->on : c->feature->off);
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    g_autoptr(GArray) checks = g_array_new(false, false, sizeof(Check));
    Sweep s = { c, stub, rand, checks };

    g_assert_cmpuint(c->feature->count, <=, MAX_REGISTERS);
    for (size_t i = 0; i < ARRAY_SIZE(security_states); i++) {
        if (has_security_state(c->board, security_states[i])) {
            try_security_state(&s, security_states[i]);
        }
    }
    if (checks->len) {
        run_checks(&s);
    }
    g_test_message("%u accesses under %u settings", s.checked, s.settings);
    g_assert_cmpuint(s.failures, ==, 0);
}

static void add_case(Case c)
{
    g_autofree char *path = g_strdup_printf("/access/%s/%s%s", c.feature->name,
                                            c.present ? "" : "absent-",
                                            c.board->name);

    g_test_add_data_func_full(path, g_memdup2(&c, sizeof(c)), test_access,
                              g_free);
}

void add_access_tests(void)
{
    const Board *boards[] = {
        &board_el1, &board_el2, &board_el3, &board_el2_el3, &board_rme,
    };

    for (const Subject *s = subjects; s < subjects + ARRAY_SIZE(subjects);
         s++) {
        for (size_t b = 0; b < ARRAY_SIZE(boards); b++) {
            add_case((Case) { s->feature, s, boards[b], true });
        }
        add_case((Case) { s->feature, s, &board_el2_el3, false });
    }
}
