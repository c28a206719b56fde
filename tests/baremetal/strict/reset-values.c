/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The reset value of each register, from the "reset behavior" of its fields in
 * DDI 0487 M.a.a. -append says what profile-unknown is, "ones" or "random";
 * with "power-down", the registers are also checked after that idle state.
 */
#include "driver.h"
#include "spe/registers.h"

#define FIELD(high, low) BITS(BIT((high) - (low)) * 2 - 1, low)
#define WHEN(condition, bits) ((condition) ? (bits) : 0)
#define ID(reg, low) (read_sysreg(reg) >> (low) & 0xf)

typedef struct Reset {
    uint64_t value;             /* of all bits but the following */
    uint64_t unknown;
    /* UNKNOWN if the CPU has them, which is IMPLEMENTATION DEFINED */
    uint64_t optional;
    uint64_t ignored;           /* not profiling's, or read-only */
} Reset;

static struct {
    bool el2, el3, aa32, aa32_el1, sel2, rme, fgt, fgt2;
    bool pmu_v3p1, pmu_v3p5, pmu_v3p7, pmu_v3p9, insn_counter, thresholds;
    bool brbe, spe, trace, type_masks, source_filter;
    unsigned counters;
} has;

static bool has_slept;

static void find_features(void)
{
    unsigned pmu = ID(id_aa64dfr0_el1, 8), spe = ID(id_aa64dfr0_el1, 32);

    has.aa32 = ID(id_aa64pfr0_el1, 0) == 2;
    has.aa32_el1 = ID(id_aa64pfr0_el1, 4) == 2;
    has.el2 = ID(id_aa64pfr0_el1, 8);
    has.el3 = ID(id_aa64pfr0_el1, 12);
    has.sel2 = has.el2 && ID(id_aa64pfr0_el1, 36);
    has.rme = ID(id_aa64pfr0_el1, 52);
    has.fgt = ID(id_aa64mmfr0_el1, 56);
    has.fgt2 = ID(id_aa64mmfr0_el1, 56) >= 2;
    has.pmu_v3p1 = pmu >= 4;
    has.pmu_v3p5 = pmu >= 6;
    has.pmu_v3p7 = pmu >= 7;
    has.pmu_v3p9 = pmu >= 9;
    has.insn_counter = ID(id_aa64dfr1_el1, 36);
    has.thresholds = pmu >= 5 && ID(pmmir_el1, 20);
    has.counters = read_sysreg(pmcr_el0) >> 11 & 0x1f;
    has.brbe = ID(id_aa64dfr0_el1, 52);
    has.spe = spe;
    has.trace = ID(id_aa64dfr0_el1, 44);
    has.type_masks = spe && (read_sysreg(PMSIDR_EL1) & BIT(26));
    has.source_filter = spe && (read_sysreg(PMSIDR_EL1) & BIT(7));
}

static void check_register(const char *name, uint64_t got, Reset reset)
{
    uint64_t open = reset.ignored;

    if (has_arg("random")) {
        open |= reset.unknown | reset.optional;
    } else if (has_arg("ones")) {
        open |= reset.optional;
        reset.value |= reset.unknown;
    }
    check_eq(got & ~open, reset.value & ~open, "%s", name);
}

#define CHECK(reg, ...) \
    check_register(#reg, read_sysreg(reg), (Reset) { __VA_ARGS__ })

static uint64_t filter_bits(void)
{
    return PMEVTYPER_P | PMEVTYPER_U | WHEN(has.el2, PMEVTYPER_NSH) |
           WHEN(has.el3, PMEVTYPER_NSK | PMEVTYPER_NSU | PMEVTYPER_M) |
           WHEN(has.el3 && has.sel2, PMEVTYPER_SH) |
           WHEN(has.rme, PMEVTYPER_RLK | PMEVTYPER_RLU | PMEVTYPER_RLH);
}

/* D24.5 */
static void check_pmu(void)
{
    const uint64_t pmcr_x = BIT(4), tc_and_th = FIELD(63, 61) | FIELD(43, 32);
    uint64_t but_f0 = PMU_CYCLE_BIT | (BIT(has.counters) - 1);

    CHECK(pmcr_el0, .value = WHEN(!has.aa32, PMCR_LC),
          .unknown = PMCR_DP | WHEN(has.aa32, PMCR_LC | PMCR_D) |
                     WHEN(has.pmu_v3p5, PMCR_LP) |
                     WHEN(has.pmu_v3p7, PMCR_FZO) |
                     WHEN(has.spe && !has.aa32, PMCR_FZS),
          .optional = pmcr_x, .ignored = FIELD(31, 11));
    CHECK(pmcntenset_el0, .unknown = but_f0);
    CHECK(pmcntenclr_el0, .unknown = but_f0);
    CHECK(pmintenset_el1, .unknown = but_f0);
    CHECK(pmintenclr_el1, .unknown = but_f0);
    CHECK(pmovsset_el0, .unknown = but_f0);
    CHECK(pmovsclr_el0, .unknown = but_f0);
    CHECK(pmselr_el0, .unknown = FIELD(4, 0));
    CHECK(pmuserenr_el0,
          .unknown = FIELD(3, 0) | WHEN(has.pmu_v3p9, BIT(6) | PMUSERENR_UEN) |
                     WHEN(has.insn_counter, PMUSERENR_IR));
    CHECK(pmccntr_el0, .unknown = FIELD(63, 0));
    CHECK(pmccfiltr_el0, .unknown = filter_bits());
    for (unsigned n = 0; n < has.counters; n++) {
        write_sysreg(pmselr_el0, n);
        CHECK(pmxevcntr_el0, .unknown = FIELD(has.pmu_v3p5 ? 63 : 31, 0));
        CHECK(pmxevtyper_el0,
              .unknown = filter_bits() | FIELD(has.pmu_v3p1 ? 15 : 9, 0) |
                         WHEN(has.thresholds && !has.aa32_el1, tc_and_th));
    }
    if (has.pmu_v3p9) {
        CHECK(PMUACR_EL1,
              .unknown = but_f0 | WHEN(has.insn_counter, PMU_INSN_BIT));
    }
    if (has.insn_counter) {
        CHECK(PMICNTR_EL0, .unknown = FIELD(63, 0));
        CHECK(PMICFILTR_EL0, .value = 0x0008, .unknown = filter_bits());
    }
}

/* D24.8. The records are in check/unknown.sh. */
static void check_brbe(void)
{
    const uint64_t controls = BRBCR_EXCEPTION | BRBCR_ERTN | BRBCR_FZP |
                              BRBCR_TS(3) | BRBCR_MPRED | BRBCR_CC;

    CHECK(BRBCR_EL1, .unknown = controls);
    if (has.el2) {
        CHECK(BRBCR_EL2, .unknown = controls);
    }
    /* The upper bit of BANK gives only reserved values. */
    CHECK(BRBFCR_EL1, .optional = BRBFCR_BANK(2),
          .unknown = BRBFCR_BANK(1) | BRBFCR_ALL | BRBFCR_ENI | BRBFCR_PAUSED);
    CHECK(BRBTS_EL1, .optional = WHEN(ID(id_aa64dfr0_el1, 52) >= 2, ~0ul));
    CHECK(BRBINFINJ_EL1, .unknown = FIELD(46, 32) | FIELD(13, 5) | FIELD(1, 0));
    CHECK(BRBSRCINJ_EL1, .unknown = FIELD(63, 0));
    CHECK(BRBTGTINJ_EL1, .unknown = FIELD(63, 0));
}

/* D24.7, from FEAT_SPEv1p2 on */
static void check_spe(void)
{
    const uint64_t controls = PMSCR_E0SPE | PMSCR_EXSPE | PMSCR_PA | PMSCR_TS |
                              PMSCR_CX;
    const uint64_t types = FIELD(has.type_masks ? 20 : 18, 16);
    const Reset events = {
        .unknown = BIT(3) | FIELD(7, 5) | FIELD(18, 17),
        .optional = FIELD(63, 48) | FIELD(31, 19) | FIELD(15, 8) | BIT(4) |
                    FIELD(2, 1),
    };

    /* Without EL2, PCT reads as 1. */
    CHECK(PMSCR_EL1, .value = WHEN(!has.el2, PMSCR_PCT(1)),
          .unknown = controls | WHEN(has.el2, PMSCR_PCT(3)));
    if (has.el2) {
        CHECK(PMSCR_EL2, .unknown = controls | PMSCR_PCT(3));
    }
    CHECK(PMSICR_EL1, .unknown = FIELD(31, 0));
    CHECK(PMSIRR_EL1, .unknown = FIELD(31, 8) | PMSIRR_RND);
    CHECK(PMSFCR_EL1,
          .unknown = FIELD(3, 0) | WHEN(has.source_filter, PMSFCR_FDS) | types |
                     WHEN(has.type_masks, PMSFCR_MASKED(types)));
    check_register("PMSEVFR_EL1", read_sysreg(PMSEVFR_EL1), events);
    check_register("PMSNEVFR_EL1", read_sysreg(PMSNEVFR_EL1), events);
    CHECK(PMSLATFR_EL1, .unknown = FIELD(11, 0), .optional = FIELD(15, 12));
    CHECK(PMBLIMITR_EL1,
          .unknown = FIELD(63, 12) | PMBLIMITR_PMFZ | FIELD(2, 1));
    CHECK(PMBPTR_EL1, .unknown = FIELD(63, 0));
    CHECK(PMBSR_EL1, .unknown = FIELD(31, 26) | FIELD(19, 0));
    if (has.source_filter) {
        CHECK(PMSDSFR_EL1, .optional = FIELD(63, 0));
    }
}

/* D24.4, with one register of each numbered set */
static void check_trace(void)
{
    const uint64_t event = BIT(7) | FIELD(4, 0), events = event | event << 8;
    const uint64_t vmidopt = BIT(15), dirty_bit = BIT(37);

    CHECK(TRCPRGCTLR, .value = 0);
    CHECK(TRCCLAIMCLR, .value = 0);
    CHECK(TRCCONFIGR, .value = 1 | WHEN(has.el2, vmidopt),
          .unknown = TRCCONFIGR_BB | TRCCONFIGR_CCI | TRCCONFIGR_CID |
                     TRCCONFIGR_TS | WHEN(has.el2, TRCCONFIGR_VMID));
    CHECK(TRCEVENTCTL0R, .unknown = events | events << 16);
    CHECK(TRCRSR, .unknown = FIELD(12, 8));
    CHECK(TRCSYNCPR, .unknown = FIELD(4, 0));
    CHECK(TRCVICTLR, .unknown = event | FIELD(11, 9) | FIELD(21, 20),
          .optional = FIELD(26, 16));
    CHECK(trcseqevr2, .unknown = events);
    CHECK(trccntvr1, .unknown = FIELD(15, 0));
    CHECK(trcacvr7, .unknown = FIELD(63, 0));
    CHECK(TRFCR_EL1, .unknown = TRFCR_TS(3));
    if (has.el2) {
        CHECK(TRFCR_EL2, .value = 0);
    }
    CHECK(TRBLIMITR_EL1, .unknown = FIELD(63, 12) | FIELD(5, 1));
    CHECK(TRBBASER_EL1, .unknown = FIELD(63, 12));
    CHECK(TRBPTR_EL1, .unknown = FIELD(63, 0));
    CHECK(TRBTRG_EL1, .unknown = FIELD(31, 0));
    CHECK(TRBSR_EL1, .optional = dirty_bit,
          .unknown = FIELD(31, 26) | FIELD(22, 20) | TRBSR_S | FIELD(15, 0));
}

/* D24.2. These registers reset to 0 if EL2 is the highest EL. */
static void check_fine_grained_traps(void)
{
    const uint64_t pmsdsfr = BIT(19);
    uint64_t reads = WHEN(has.pmu_v3p9, FGT2_PMUACR) |
        WHEN(has.insn_counter, FGT2_PMICNTR | FGT2_PMICFILTR) |
        WHEN(has.source_filter, pmsdsfr);
    uint64_t writes = reads | WHEN(has.pmu_v3p9, FGT2_PMZR);

    CHECK(HDFGRTR_EL2, .ignored = WHEN(has.el3, ~0ul));
    CHECK(HDFGWTR_EL2, .ignored = WHEN(has.el3, ~0ul));
    CHECK(HFGITR_EL2, .ignored = WHEN(has.el3, ~0ul));
    if (has.fgt2) {
        CHECK(HDFGRTR2_EL2, .unknown = WHEN(has.el3, reads));
        CHECK(HDFGWTR2_EL2, .unknown = WHEN(has.el3, writes));
        CHECK(S3_4_C3_C1_2, .value = 0);    /* HFGRTR2_EL2 */
        CHECK(S3_4_C3_C1_3, .value = 0);    /* HFGWTR2_EL2 */
        CHECK(HFGITR2_EL2, .value = 0);
    }
}

/* D24.3.17 and D24.3.18 */
static void check_mdcr(void)
{
    const uint64_t tpmcr = BIT(5), nspbe = BIT(11);

    if (has.el2) {
        CHECK(mdcr_el2, .value = has.counters,
              .unknown = tpmcr | MDCR_TPM | MDCR_HPME |
                         WHEN(has.pmu_v3p5, MDCR_HLP) |
                         WHEN(has.pmu_v3p7, MDCR_HPMFZO) |
                         WHEN(has.trace, MDCR_E2TB(3) | MDCR_TTRF) |
                         WHEN(has.spe, MDCR_E2PB(3) | MDCR_TPMS | MDCR_HPMFZS));
    }
    if (has.el3) {
        CHECK(mdcr_el3,
              .unknown = MDCR_TPM | WHEN(has.pmu_v3p9, MDCR_ENPM2) |
                         WHEN(has.brbe, MDCR_SBRBE(3)) |
                         WHEN(has.trace, MDCR_NSTB(3) | MDCR_TTRF) |
                         WHEN(has.trace && has.rme, MDCR_NSTBE) |
                         WHEN(has.spe, MDCR_NSPB(3) | MDCR_ENPMSN) |
                         WHEN(has.spe && has.rme, nspbe) |
                         WHEN(has.source_filter, MDCR_ENPMS3));
    }
}

/* Sets fields that a reset clears. It needs every feature, and no EL3. */
static _Noreturn void spoil_and_power_down(void)
{
    has_slept = true;
    write_sysreg(pmcntenclr_el0, ~0ul);
    write_sysreg(pmcr_el0, PMCR_E | PMCR_FZS);
    write_sysreg(pmcntenset_el0, PMU_INSN_BIT);
    write_sysreg(pmintenset_el1, PMU_INSN_BIT);
    write_sysreg(pmovsset_el0, PMU_INSN_BIT);
    write_sysreg(pmevtyper0_el0, ~0ul);
    write_sysreg(BRBCR_EL1, BRBCR_E0BRE | BRBCR_EXBRE);
    write_sysreg(BRBCR_EL2, BRBCR_E0BRE | BRBCR_EXBRE);
    write_sysreg(PMBLIMITR_EL1, PMBLIMITR_E | PMBLIMITR_DISCARD);
    write_sysreg(TRFCR_EL2, TRFCR_CX | TRFCR_E0TRE);
    write_sysreg(TRCPRGCTLR, 1);
    write_sysreg(HDFGRTR2_EL2, ~0ul);
    modify_sysreg(sctlr_el2, 0, SCTLR_MSCEN);
    write_sysreg(mdcr_el2, 1 | MDCR_HPMD | MDCR_HCCD);
    asm volatile("mov x0, %0; mov x1, %1; adr x2, reset_entry; smc #0"
                 : : "r"(PSCI_CPU_SUSPEND), "r"(PSCI_POWER_DOWN)
                 : "x0", "x1", "x2", "memory");
    bail_out("the CPU did not power down");
}

int main(void)
{
    find_features();
    check_pmu();
    check_mdcr();
    if (has.brbe) {
        check_brbe();
    }
    if (has.spe) {
        check_spe();
    }
    if (has.trace) {
        check_trace();
    }
    if (has.el2 && has.fgt) {
        check_fine_grained_traps();
    }
    if (has_slept) {
        check(read_sysreg(sctlr_el2) & SCTLR_MSCEN, "SCTLR keeps its top half");
    } else if (has_arg("power-down")) {
        check_context("after a power-down");
        spoil_and_power_down();
    }
    return 0;
}
