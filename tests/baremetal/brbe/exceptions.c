/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Each way to take an exception: its record, whole and in halves, and that
 * the PMU counts exactly what ran before it.
 */
#include "trace/counters.h"
#include "trace/records.h"
#include "exception-traces.h"

#define SGI             1
#define ASYNC           0xff        /* in place of an exception class */
#define HFGITR_ERET     BIT(51)
#define HFGITR_SVC_EL0  BIT(52)
#define HCRX_VINMI      BIT(7)
#define MDSCR_SS        BIT(0)
#define MDSCR_MDE       BIT(15)
#define GPC_INSTRUCTION BIT(20)
#define GCS_TYPE        BITS(0xf, 20)   /* 0 for a data check */
#define UNASSIGNED      0x0b000000ul
#define FORBIDDEN       0xc0000000ul

typedef struct Case {
    const char *name;
    const Step *trace;
    int from, to;
    unsigned ec;
    void (*prepare)(Probe *probe);
    uint64_t hcr, scr;      /* bits to invert */
    int needs_el;           /* an EL that must exist, besides "to" */
} Case;

static void no_wfi(Probe *probe)
{
    modify_sysreg(sctlr_el1, SCTLR_NTWI, 0);
}

static void no_timer(Probe *probe)
{
    write_sysreg(cntkctl_el1, 0);
}

static void no_fp(Probe *probe)
{
    write_sysreg(cpacr_el1, 0);
}

static void trap_svc_and_eret(Probe *probe)
{
    modify_sysreg(HFGITR_EL2, 0, HFGITR_SVC_EL0 | HFGITR_ERET);
}

static void debug(Probe *probe, uint64_t mdscr)
{
    write_sysreg(mdscr_el1, mdscr);
    probe->unmasked = true;
}

static void set_breakpoint(Probe *probe)
{
    write_sysreg(dbgbvr0_el1, breakpoint[2].pc);
    write_sysreg(dbgbcr0_el1, 0x1e7);       /* EL0 and EL1 */
    debug(probe, MDSCR_MDE);
}

static void set_watchpoint(Probe *probe)
{
    static uint64_t watched;

    probe->arg = (uint64_t)&watched;
    write_sysreg(dbgwvr0_el1, &watched);
    write_sysreg(dbgwcr0_el1, 0x1fff);      /* any access, EL0 and EL1 */
    debug(probe, MDSCR_MDE);
}

static void step_pending(Probe *probe)
{
    debug(probe, MDSCR_SS);
}

static void step_once(Probe *probe)
{
    debug(probe, MDSCR_SS);
    probe->spsr = SPSR_SS;
}

static void step_into_el2(Probe *probe)
{
    modify_sysreg(mdcr_el2, 0, MDCR_TDE);
    step_once(probe);
}

static void guard_pages(Probe *probe)
{
    probe->offset = probe_alias(MAP_CODE | MAP_GUARDED);
}

static void map_nothing(Probe *probe)
{
    mmu_map((void *)UNMAPPED, (void *)UNASSIGNED, MAP_DATA);
}

static void empty_stage2(Probe *probe)
{
    static uint64_t table[512] PAGE_ALIGNED;

    write_sysreg(vtcr_el2, BIT(31) | BITS(1, 6) | 32);
    write_sysreg(vttbr_el2, table);
}

static void unmap_vncr(Probe *probe)
{
    write_sysreg(VNCR_EL2, UNMAPPED);
}

static void gcs_without_stack(Probe *probe)
{
    gcs_enable_at_el0(GCSCR_PCRSEL | GCSCR_RVCHKEN);
    write_sysreg(GCSPR_EL0, UNMAPPED + 64);
}

static void gcs(Probe *probe)
{
    static char stack[PAGE_SIZE] PAGE_ALIGNED;

    mmu_map((void *)UNMAPPED, stack, MAP_PRIVILEGED);
    gcs_without_stack(probe);
}

static void gcs_lock(Probe *probe)
{
    write_sysreg(GCSCR_EL1, GCSCR_EXLOCKEN);
}

static void pend(InterruptKind kind)
{
    gic_enable(SGI, kind);
    gic_set_pending(SGI, true);
}

static void pend_irq(Probe *probe)
{
    pend(AS_IRQ);
}

static void pend_fiq(Probe *probe)
{
    pend(AS_FIQ);
}

static void pend_nmi(Probe *probe)
{
    modify_sysreg(sctlr_el1, 0, SCTLR_NMI);
    pend(AS_NMI);
}

static void pend_virtual_nmi(Probe *probe)
{
    modify_sysreg(sctlr_el1, 0, SCTLR_NMI);
    modify_sysreg(HCRX_EL2, 0, HCRX_VINMI);
}

static void protect_granules(Probe *probe)
{
    /* A block for each GiB: any access, but none to the last. */
    static uint64_t table[512] PAGE_ALIGNED = { 0xf1, 0xf1, 0xf1, 0x01 };

    write_sysreg(GPTBR_EL3, (uint64_t)table / PAGE_SIZE);
    write_sysreg(GPCCR_EL3, BIT(16) | BITS(2, 12));
    mmu_map((void *)UNMAPPED, (void *)FORBIDDEN, MAP_CODE);
}

#define CASE(name_, trace_, from_, to_, ec_, ...)                           \
    { .name = name_, .trace = trace_, .from = from_, .to = to_, .ec = ec_,  \
      __VA_ARGS__ }

static const Case cases[] = {
    CASE("SVC", svc_call, 0, 1, EC_SVC),
    CASE("SVC", svc_call, 1, 1, EC_SVC),
    CASE("SVC", svc_call, 0, 2, EC_SVC, .hcr = HCR_TGE),
    CASE("HVC", hvc_call, 1, 2, EC_HVC),
    CASE("HVC", hvc_call, 2, 2, EC_HVC),
    CASE("SMC", smc_call, 1, 3, EC_SMC),
    CASE("SMC", smc_call, 2, 3, EC_SMC),
    CASE("SMC", smc_call, 3, 3, EC_SMC),

    CASE("trapped SVC", svc_trap, 0, 2, EC_SVC, trap_svc_and_eret),
    CASE("trapped SMC", smc_trap, 1, 2, EC_SMC, .hcr = HCR_TSC),
    CASE("trapped ERET", eret_trap, 1, 2, EC_ERET, trap_svc_and_eret),
    CASE("undefined HVC", hvc_trap, 0, 1, EC_UNKNOWN),
    CASE("disabled HVC", hvc_trap, 1, 1, EC_UNKNOWN, .scr = SCR_HCE,
         .needs_el = 3),
    CASE("undefined ERET", eret_trap, 0, 1, EC_UNKNOWN),
    CASE("UDF", undefined, 0, 1, EC_UNKNOWN),
    CASE("ID register", id_read, 0, 1, EC_SYSREG),
    CASE("ID register", id_read, 1, 2, EC_SYSREG, .hcr = HCR_TID3),
    CASE("trapped WFI", wfi_trap, 0, 1, EC_WFX, no_wfi),
    CASE("trapped WFI", wfi_trap, 1, 2, EC_WFX, .hcr = HCR_TWI),
    CASE("trapped FP", fp_trap, 0, 1, EC_FP, no_fp),
    CASE("trapped SVE", sve_trap, 0, 1, EC_SVE, no_fp),
    CASE("trapped SME", sme_trap, 0, 1, EC_SME, no_fp),
    CASE("trapped RETAA", pac_trap, 1, 2, EC_PAC_TRAP, .hcr = HCR_API),
    CASE("trapped GCSSTR", gcsstr_trap, 0, 1, EC_GCS, gcs),
    CASE("memory set", mops_mismatch, 0, 1, EC_MOPS),
    CASE("illegal return", illegal_return_el1, 1, 1, EC_ILLEGAL),
    CASE("illegal return", illegal_return_el2, 2, 2, EC_ILLEGAL),
    CASE("illegal return", illegal_return_el3, 3, 3, EC_ILLEGAL),

    CASE("BRK", brk, 0, 1, EC_BRK),
    CASE("breakpoint", breakpoint, 0, 1, EC_BREAK_LOWER, set_breakpoint),
    CASE("watchpoint", watchpoint, 0, 1, EC_WATCH_LOWER, set_watchpoint),
    CASE("step", step_op, 0, 1, EC_STEP_LOWER, step_once),
    CASE("step of a branch", step_branch, 0, 1, EC_STEP_LOWER, step_once),
    CASE("step of a branch", step_branch, 1, 2, EC_STEP_LOWER, step_into_el2),
    CASE("step of a loop", step_in_place, 0, 1, EC_STEP_LOWER, step_once),
    CASE("step of LDXR", step_exclusive, 0, 1, EC_STEP_LOWER, step_once),
    CASE("step of SVC", step_svc, 0, 1, EC_SVC, step_once),
    CASE("step of an abort", step_fault, 0, 1, EC_DABORT_LOWER, step_once),
    CASE("pending step", step_at_once, 0, 1, EC_STEP_LOWER, step_pending),

    CASE("misaligned PC", misaligned_pc, 0, 1, EC_PC_ALIGN),
    CASE("fetch abort", fetch_fault, 0, 1, EC_IABORT_LOWER),
    CASE("stage 2 fetch abort", fetch_fault_at_once, 1, 2, EC_IABORT_LOWER,
         empty_stage2, .hcr = HCR_VM),
    CASE("missing BTI", missing_bti, 0, 1, EC_BTI, guard_pages),
    CASE("GCS lock", gcs_exlock, 1, 1, EC_GCS, gcs_lock, .needs_el = 2),

    CASE("load abort", load_fault, 0, 1, EC_DABORT_LOWER),
    CASE("load abort", load_fault, 1, 1, EC_DABORT),
    CASE("store abort", store_fault, 0, 1, EC_DABORT_LOWER),
    CASE("external abort", load_fault, 0, 1, EC_DABORT_LOWER, map_nothing),
    CASE("misaligned data", misaligned_data, 0, 1, EC_DABORT_LOWER),
    CASE("VNCR abort", vncr_fault, 1, 2, EC_DABORT, unmap_vncr,
         .hcr = HCR_NV | HCR_NV2),
    CASE("failing AUTIA", bad_autia, 0, 1, EC_PAC_FAIL),
    CASE("failing BRAA", bad_braa, 0, 1, EC_PAC_FAIL),
    CASE("failing BRABZ", bad_brabz, 0, 1, EC_PAC_FAIL),
    CASE("failing BLRAA", bad_blraa, 0, 1, EC_PAC_FAIL),
    CASE("failing BLRAAZ", bad_blraaz, 0, 1, EC_PAC_FAIL),
    CASE("failing RETAA", bad_retaa, 0, 1, EC_PAC_FAIL),
    CASE("failing ERETAA", bad_eretaa, 1, 1, EC_PAC_FAIL),
    CASE("GCS check of RET", gcs_bad_ret, 0, 1, EC_GCS, gcs),
    CASE("GCS check of RETAA", gcs_bad_retaa, 0, 1, EC_GCS, gcs),
    CASE("GCS push of BL", gcs_bl_fault, 0, 1, EC_DABORT_LOWER,
         gcs_without_stack),
    CASE("GCS push of BLR", gcs_blr_fault, 0, 1, EC_DABORT_LOWER,
         gcs_without_stack),
    CASE("GCS push of BLRAA", gcs_blraa_fault, 0, 1, EC_DABORT_LOWER,
         gcs_without_stack),
    CASE("GCS pop", gcs_ret_fault, 0, 1, EC_DABORT_LOWER, gcs_without_stack),

    CASE("IRQ", irq_unmasked, 1, 1, ASYNC, pend_irq),
    CASE("IRQ", irq_at_once, 0, 2, ASYNC, pend_irq, .hcr = HCR_IMO),
    CASE("IRQ", irq_at_once, 1, 3, ASYNC, pend_irq, .scr = SCR_IRQ),
    CASE("FIQ", fiq_unmasked, 1, 1, ASYNC, pend_fiq),
    CASE("FIQ", fiq_unmasked, 2, 2, ASYNC, pend_fiq, .hcr = HCR_FMO),
    CASE("FIQ", fiq_at_once, 1, 2, ASYNC, pend_fiq, .hcr = HCR_FMO),
    CASE("NMI", irq_at_once, 0, 1, ASYNC, pend_nmi, .needs_el = 2),
    CASE("virtual IRQ", irq_unmasked, 1, 1, ASYNC, .hcr = HCR_IMO | HCR_VI),
    CASE("virtual FIQ", fiq_unmasked, 1, 1, ASYNC, .hcr = HCR_FMO | HCR_VF),
    CASE("virtual NMI", irq_at_once, 0, 1, ASYNC, pend_virtual_nmi,
         .hcr = HCR_IMO | HCR_VI),
    CASE("virtual SError", serror_unmasked, 1, 1, ASYNC,
         .hcr = HCR_AMO | HCR_VSE),

    CASE("AArch32 SVC", a32_and_t32, 0, 1, EC_SVC32),
    CASE("A32 UDF", a32_undefined, 0, 1, EC_UNKNOWN),
    CASE("A32 BKPT", a32_bkpt, 0, 1, EC_BKPT),
    CASE("trapped A32 WFI", a32_wfi, 0, 1, EC_WFX, no_wfi),
    CASE("trapped A32 MRC", a32_mrc, 0, 1, EC_CP15, no_timer),
    CASE("A32 abort", a32_fault, 0, 1, EC_DABORT_LOWER),
    CASE("T32 abort in an IT block", t32_fault, 0, 1, EC_DABORT_LOWER),
};

static const Case realm_cases[] = {
    CASE("granule fault, load", load_fault, 0, 1, EC_DABORT_LOWER,
         protect_granules),
    CASE("granule fault, fetch", fetch_fault, 0, 1, EC_IABORT_LOWER,
         protect_granules),
    CASE("granule fault, load", load_fault, 1, 3, EC_GPC, protect_granules,
         .scr = SCR_GPF),
    CASE("granule fault, fetch", fetch_fault, 1, 3, EC_GPC, protect_granules,
         .scr = SCR_GPF),
};

static const unsigned counted[EVENT_COUNTERS] = {
    INST_RETIRED, BR_RETIRED, PC_WRITE_RETIRED, MEM_ACCESS, EXC_TAKEN,
    EXC_RETURN,
};

static const unsigned kinds[] = {
    EXC_UNDEF, EXC_SVC, EXC_PABORT, EXC_DABORT, EXC_IRQ, EXC_FIQ, EXC_SMC,
    EXC_HVC, EXC_TRAP_PABORT, EXC_TRAP_DABORT, EXC_TRAP_OTHER, EXC_TRAP_IRQ,
    EXC_TRAP_FIQ,
};

/* Table D14-1. No case runs under a host, where EL2 would be local to EL0. */
static unsigned kind_of(const Case *c, const Frame *end)
{
    bool local = c->to == (c->from ?: 1);
    unsigned pabort = local ? EXC_PABORT : EXC_TRAP_PABORT;
    unsigned dabort = local ? EXC_DABORT : EXC_TRAP_DABORT;
    unsigned other = local ? EXC_UNDEF : EXC_TRAP_OTHER;

    switch (c->ec) {
    case ASYNC:
        return frame_kind(end) == IRQ ? (local ? EXC_IRQ : EXC_TRAP_IRQ) :
               frame_kind(end) == FIQ ? (local ? EXC_FIQ : EXC_TRAP_FIQ) :
                                        dabort;
    case EC_SVC:
    case EC_SVC32:
        return local ? EXC_SVC : other;
    case EC_HVC:
        return EXC_HVC;
    case EC_SMC:
        return c->to == 3 ? EXC_SMC : other;
    case EC_GPC:
        return end->esr & GPC_INSTRUCTION ? pabort : dabort;
    case EC_GCS:
        return end->esr & GCS_TYPE ? other : dabort;
    case EC_IABORT_LOWER ... EC_PC_ALIGN:
    case EC_BREAK_LOWER:
    case EC_STEP_LOWER:
    case EC_BKPT:
    case EC_BRK:
        return pabort;
    case EC_DABORT_LOWER:
    case EC_DABORT:
    case EC_WATCH_LOWER:
        return dabort;
    default:
        return other;
    }
}

static void prepare(const Case *c, Probe *probe)
{
    if (c->prepare) {
        c->prepare(probe);
    }
    if (c->hcr) {
        write_sysreg(hcr_el2, read_sysreg(hcr_el2) ^ c->hcr);
    }
    if (c->scr) {
        write_sysreg(scr_el3, read_sysreg(scr_el3) ^ c->scr);
    }
    mmu_flush();
}

static void clean_up(void)
{
    gic_set_pending(SGI, false);
    write_sysreg(dbgbcr0_el1, 0);
    write_sysreg(dbgwcr0_el1, 0);
    if (have_realm()) {
        write_sysreg(GPCCR_EL3, 0);
    }
    mmu_unmap((void *)UNMAPPED);
    cpu_reset_controls();
}

static bool ended_as_planned(const Case *c, const Path *path)
{
    unsigned ec = frame_kind(&path->end) == SYNC ? frame_ec(&path->end) : ASYNC;

    if (ec != c->ec || (int)path->end.el != c->to) {
        print("# took class %x to EL%lu\n", ec, path->end.el);
        return false;
    }
    return true;
}

/* Checks the case's records, or with no @recording, its counts. */
static bool run_case(const Case *c, const Recording *recording)
{
    Probe probe = {
        .trace = c->trace, .el = c->from, .recording = recording,
        .pmcr = recording ? 0 : PMCR_E,
    };
    Path *path;
    bool ok;

    pmu_reset();
    for (int i = 0; !recording && i < EVENT_COUNTERS; i++) {
        counter_start(i, counted[i] | EVERY_LEVEL, 0);
    }
    prepare(c, &probe);
    path = probe_plan(&probe);
    ok = probe_run(&probe, path) && ended_as_planned(c, path);
    if (recording) {
        ok = ok && brbe_holds_path(path, path->length, recording);
    }
    for (int i = 0; !recording && i < EVENT_COUNTERS; i++) {
        ok = ok && count_matches(path, i, counted[i] | EVERY_LEVEL);
    }
    clean_up();
    return ok;
}

static bool counts_as_its_kind(const Case *c, unsigned kind)
{
    Probe probe = { .trace = c->trace, .el = c->from, .pmcr = PMCR_E };
    Path *path;
    bool ok;

    pmu_reset();
    counter_start(0, kind | EVERY_LEVEL, 0);
    prepare(c, &probe);
    path = probe_plan(&probe);
    ok = probe_run(&probe, path) &&
         counter_read(0) == (kind == kind_of(c, &path->end));
    if (!ok) {
        print("# event %x: %lu\n", kind, counter_read(0));
    }
    clean_up();
    return ok;
}

static void test_kinds(const Case *c)
{
    bool ok = true;

    for (size_t i = 0; i < ARRAY_SIZE(kinds); i++) {
        ok &= counts_as_its_kind(c, kinds[i]);
    }
    check(ok, "is of one kind");
}

static Recording without(int el, uint64_t bits)
{
    Recording recording = record_everything;

    if (el == 3) {
        recording.mdcr_el3 = MDCR_SBRBE(3);
    }
    if (el == 0 || el == 1) {
        recording.brbcr_el1 &= ~bits;
    }
    if (el == 0 || el == 2) {
        recording.brbcr_el2 &= ~bits;
    }
    return recording;
}

static void test_case(const Case *c)
{
    Recording no_source = without(c->from, c->from ? BRBCR_EXBRE : BRBCR_E0BRE);
    Recording no_target = without(c->to, BRBCR_EXBRE);
    Recording not_asked = without(c->to, BRBCR_EXCEPTION);

    if (c->to > top_el || c->needs_el > top_el || (c->hcr && top_el < 2)) {
        return;
    }
    check_context("%s, EL%d to EL%d", c->name, c->from, c->to);
    check(run_case(c, NULL), "counts");
    test_kinds(c);
    if (!has_arg("no-brbe")) {
        check(run_case(c, &record_everything), "records");
        check(run_case(c, &no_source) && run_case(c, &no_target) &&
              run_case(c, &not_asked), "half records, and none");
    }
}

int main(void)
{
    gic_init();
    for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
        test_case(&cases[i]);
    }
    for (size_t i = 0; have_realm() && i < ARRAY_SIZE(realm_cases); i++) {
        test_case(&realm_cases[i]);
    }
    return 0;
}
