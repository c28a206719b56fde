/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Accesses to each event counter, whether it is implemented, missing or kept
 * for EL2, under every trap. The rules are the pseudocode of PMEVCNTR<n>,
 * PMEVTYPER<n>, PMXEVCNTR and PMXEVTYPER in D24.5 and G8.4.
 */
#include "qemu/osdep.h"
#include "access-rules.h"
#include "tests.h"

#define SETTINGS        320
#define CYCLE_COUNTER   31
#define FGT_PMEVCNTR    BIT_ULL(12)
#define FGT_PMEVTYPER   BIT_ULL(13)

typedef struct Machine {
    const char *name;
    const Board *board;
    const char *cpu;
    unsigned counters;
    bool has_fgt;
} Machine;

typedef struct Setting {
    const Machine *machine;
    Controls controls;
    uint64_t pmuserenr;
    unsigned counter, hpmn;
} Setting;

typedef struct CounterAccess {
    int el;
    bool a32, write, by_pmselr, to_type;
    size_t step;
} CounterAccess;

static bool is_missing(const Setting *s, const CounterAccess *a)
{
    return s->counter >= s->machine->counters &&
           !(s->counter == CYCLE_COUNTER && a->to_type);
}

static bool has_fine_grained_trap(const Setting *s, const CounterAccess *a)
{
    const uint64_t host = HCR_E2H | HCR_TGE;
    const Controls *c = &s->controls;

    return s->machine->has_fgt && (c->hcr & host) != host &&
           (!s->machine->board->el3 || c->scr & SCR_FGTEN) &&
           (a->write ? c->hdfgwtr : c->hdfgrtr) &
           (a->to_type ? FGT_PMEVTYPER : FGT_PMEVCNTR);
}

/*
 * Without FEAT_FGT the architecture leaves a choice. Ours: a missing counter
 * is RAZ/WI through PMSELR, and all else is as with FEAT_FGT.
 */
static Outcome counter_outcome(const Setting *s, const CounterAccess *a)
{
    const Board *board = s->machine->board;
    const Controls *c = &s->controls;
    Outcome undefined = undefined_outcome(&(Access) { board, c, .el = a->el });
    uint64_t el0_enables = PMUSERENR_EN |
                           (a->write || a->to_type ? 0 : PMUSERENR_ER);
    bool is_for_el2 = s->counter >= s->hpmn &&
                      s->counter < s->machine->counters;

    if (is_missing(s, a) && (s->machine->has_fgt || !a->by_pmselr)) {
        return undefined;
    }
    if (a->el == 0 && !(s->pmuserenr & el0_enables)) {
        return (Outcome) { TRAPS, undefined.el };
    }
    if (a->el < 2 && el_is_reachable(board, c, 2) &&
        (has_fine_grained_trap(s, a) || c->mdcr2 & MDCR_TPM || is_for_el2)) {
        return (Outcome) { TRAPS, 2 };
    }
    if (a->el < 3 && board->el3 && c->mdcr3 & MDCR_TPM) {
        return (Outcome) { TRAPS, 3 };
    }
    return (Outcome) { is_missing(s, a) ? IGNORED : REACHES_REGISTER };
}

static uint32_t instruction(const Setting *s, const CounterAccess *a)
{
    uint32_t reg = a->by_pmselr ?
        (a->to_type ? PMXEVTYPER_EL0 : PMXEVCNTR_EL0) :
        (a->to_type ? PMEVTYPER_EL0(s->counter) : PMEVCNTR_EL0(s->counter));

    if (a->a32) {
        return a->write ? INSN_MCR(reg) : INSN_MRC(reg);
    }
    return a->write ? INSN_MSR(reg) : INSN_MRS(reg);
}

static void choose_setting(Stub *stub, Setting *s, GRand *rand)
{
    static const uint64_t modes[] = { 0, 0, HCR_TGE, HCR_E2H | HCR_TGE };
    const Machine *m = s->machine;
    Controls *c = &s->controls;
    int top = stub->top_el;

    *c = open_controls(SCR_NS);
    c->scr ^= seldom(rand, SCR_NS | SCR_FGTEN);
    c->hcr |= modes[g_rand_int_range(rand, 0, ARRAY_SIZE(modes))];
    s->hpmn = g_rand_int_range(rand, MIN(m->counters, 1), m->counters + 1);
    c->mdcr2 = s->hpmn | seldom(rand, MDCR_TPM);
    c->mdcr3 = seldom(rand, MDCR_TPM);
    c->hdfgrtr |= seldom(rand, FGT_PMEVCNTR | FGT_PMEVTYPER);
    c->hdfgwtr |= seldom(rand, FGT_PMEVCNTR | FGT_PMEVTYPER);
    s->pmuserenr = g_rand_int(rand) & (PMUSERENR_EN | PMUSERENR_ER);

    /* Writing a control that the CPU lacks is UNDEFINED, and harmless. */
    queue_controls(stub, c);
    stub_queue(stub, top, INSN_MSR(PMUSERENR_EL0), s->pmuserenr);
    stub_queue(stub, top, INSN_MSR(PMSELR_EL0), s->counter);
}

static void assert_outcome(const Setting *s, const CounterAccess *a,
                           const StepResult *got)
{
    Outcome outcome = counter_outcome(s, a);
    uint32_t insn = instruction(s, a);
    uint64_t esr = outcome.effect == UNDEFINED ? ESR_UNDEFINED :
                   outcome.effect != TRAPS ? 0 :
                   a->a32 ? ESR_CP15_TRAP : trap_syndrome(insn);
    uint64_t compared = a->a32 ? ESR_CLASS_MASK : UINT64_MAX;

    if (got->trap_el != outcome.el || (got->esr & compared) != esr) {
        test_abort("%08x for counter %u at EL%d: EL%d ESR %" PRIx64
                   ", not EL%d ESR %" PRIx64, insn, s->counter, a->el,
                   got->trap_el, got->esr, outcome.el, esr);
    }
    if (outcome.effect == IGNORED && !a->write) {
        g_assert_cmphex(got->x0, ==, 0);
    }
}

static void try_every_access(Stub *stub, const Setting *s)
{
    CounterAccess accesses[(EL0_A32 + 1) * 8];
    const StepResult *results;
    size_t count = 0;

    for (unsigned n = 0; n < ARRAY_SIZE(accesses); n++) {
        int mode = n / 8;
        CounterAccess a = {
            .el = mode == EL0_A32 ? 0 : mode, .a32 = mode == EL0_A32,
            .write = !(n & 1), .by_pmselr = n & 2, .to_type = n & 4,
        };

        /* The numbered encodings stop short of the cycle counter. */
        if (el_is_reachable(stub->board, &s->controls, a.el) &&
            (a.by_pmselr || s->counter != CYCLE_COUNTER)) {
            a.step = stub_queue(stub, mode, instruction(s, &a), 8);
            accesses[count++] = a;
        }
    }
    results = stub_run(stub);
    for (size_t i = 0; i < count; i++) {
        assert_outcome(s, &accesses[i], &results[accesses[i].step]);
    }
}

static void test_accesses(const void *data)
{
    const Machine *machine = data;
    g_autoptr(Stub) stub = stub_start(QEMU_OURS, machine->board, machine->cpu);
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);

    for (unsigned n = 0; n < SETTINGS; n++) {
        Setting s = { machine, .counter = n % 32 };

        choose_setting(stub, &s, rand);
        try_every_access(stub, &s);
    }
}

/* Whatever HPMN holds, EL1 is told of no counter that is missing. */
static void test_number_under_el2(void)
{
    const unsigned counters = 6;
    g_autoptr(Stub) stub = stub_start(QEMU_OURS, &board_el2, "pmu-exact=on");

    stub_write(stub, HCR_EL2, HCR_RW);
    for (unsigned hpmn = 0; hpmn < 32; hpmn++) {
        stub_write(stub, MDCR_EL2, hpmn);
        g_assert_cmpuint(extract64(stub_exec(stub, 1, INSN_MRS(PMCR_EL0), 0).x0,
                                   11, 5), ==, MIN(hpmn, counters));
    }
}

void add_counter_access_tests(void)
{
    /* The last -cpu wins. */
    static const Machine machines[] = {
        { "el1", &board_el1, "pmu-exact=on", 6, true },
        { "el2", &board_el2, "pmu-version=v3p7,pmu-num-counters=20", 20, true },
        { "el3", &board_el3, "pmu-exact=on,pmu-num-counters=0", 0, true },
        { "el2-el3", &board_el2_el3, "pmu-version=v3p9", 6, true },
        { "all", &board_el2_el3, "brbe=on,pmu-num-counters=31", 31, true },
        { "no-fgt", &board_el2_el3, "pmu=on -cpu neoverse-n1,pmu-exact=on", 6 },
    };

    for (size_t i = 0; i < ARRAY_SIZE(machines); i++) {
        g_autofree char *path = g_strconcat("/access/counters/",
                                            machines[i].name, NULL);

        g_test_add_data_func(path, &machines[i], test_accesses);
    }
    g_test_add_func("/access/counters/number", test_number_under_el2);
}
