/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The tables of registers that the access and register tests go through. */
#include "qemu/osdep.h"
#include "registers.h"

#define NAMED(reg)      .name = #reg, .encoding = (reg)
#define ALL_BITS        .fields = UINT64_MAX, .inert = UINT64_MAX

enum { NBRBINJ = 55, NBRBIALL, NBRBIDR = 59, NBRBCTL, NBRBDATA };

#define BRBCR_BITS      .fields = 0x00c0017b, .inert = 0x00c00178

static const Register brbe_registers[] = {
    { NAMED(BRBCR_EL1), EL1_CONTROL, BY_SBRBE, NBRBCTL, 0x8e0, BRBCR_BITS },
    { NAMED(BRBCR_EL2), EL2_CONTROL, BY_SBRBE, BRBCR_BITS },
    { NAMED(BRBCR_EL12), EL12_ALIAS, BY_SBRBE },
    { NAMED(BRBFCR_EL1), READ_WRITE, BY_SBRBE, NBRBCTL,
      .fields = 0x307f0080, .inert = 0x107f0080 },
    { NAMED(BRBTS_EL1), READ_WRITE, BY_SBRBE, NBRBDATA, ALL_BITS },
    { NAMED(BRBINFINJ_EL1), READ_WRITE, BY_SBRBE, NBRBDATA,
      .fields = 0x7fff00003fe3, .inert = 0x3fff000003e0, .base = BRBINF_VALID },
    { NAMED(BRBSRCINJ_EL1), READ_WRITE, BY_SBRBE, NBRBDATA, ALL_BITS },
    { NAMED(BRBTGTINJ_EL1), READ_WRITE, BY_SBRBE, NBRBDATA, ALL_BITS },
    { NAMED(BRBIDR0_EL1), READ_ONLY, BY_SBRBE, NBRBIDR },
    { "BRBINF<n>_EL1", BRBINF_EL1(0), RECORD, BY_SBRBE, NBRBDATA },
    { "BRBSRC<n>_EL1", BRBSRC_EL1(0), RECORD, BY_SBRBE, NBRBDATA },
    { "BRBTGT<n>_EL1", BRBTGT_EL1(0), RECORD, BY_SBRBE, NBRBDATA },
    { NAMED(BRB_IALL), INSTRUCTION, BY_SBRBE, NBRBIALL },
    { NAMED(BRB_INJ), INSTRUCTION, BY_SBRBE, NBRBINJ },
};

const Feature feature_brbe = {
    "brbe", "brbe=on", "spe=on", brbe_registers, ARRAY_SIZE(brbe_registers),
};

#define SAMPLING        (BY_TPMS | BY_NSPB)
#define BUFFER          (BY_E2PB | BY_NSPB)

/* Without EL2, PMSCR_EL1.PCT is fixed. */
#define PMSCR_BITS      .fields = 0xfb, .inert = 0x3b

/* Events 1, 3, 5, 6, 7, 11, 17 and 18; then the IMPLEMENTATION DEFINED ones. */
#define EVENT_BITS \
    .fields = 0x608ea, .optional = 0xffff0000ff00f000, .inert = 0x608ea

static const Register spe_registers[] = {
    { NAMED(PMSCR_EL1), EL1_CONTROL, SAMPLING, 26, 0x828, PMSCR_BITS },
    { NAMED(PMSCR_EL2), EL2_CONTROL, BY_NSPB, PMSCR_BITS },
    { NAMED(PMSCR_EL12), EL12_ALIAS, BY_NSPB },
    { NAMED(PMSNEVFR_EL1), READ_WRITE, SAMPLING | BY_ENPMSN, 62, 0x850,
      EVENT_BITS },
    { NAMED(PMSICR_EL1), READ_WRITE, SAMPLING, 29, 0x838,
      .fields = 0xffffffff, .optional = 0xffULL << 56, .inert = 0xffffffff },
    { NAMED(PMSIRR_EL1), READ_WRITE, SAMPLING, 31, 0x840,
      .fields = 0xffffff01, .inert = 0xffffff01 },
    { NAMED(PMSFCR_EL1), READ_WRITE, SAMPLING, 28,
      .fields = 0x7000f, .inert = 0x7000f },
    { NAMED(PMSEVFR_EL1), READ_WRITE, SAMPLING, 27, 0x830, EVENT_BITS },
    { NAMED(PMSLATFR_EL1), READ_WRITE, SAMPLING, 32, 0x848,
      .fields = 0xfff, .optional = 0xf000, .inert = 0xfff },
    { NAMED(PMSIDR_EL1), READ_ONLY, SAMPLING, 30 },
    { NAMED(PMBLIMITR_EL1), READ_WRITE, BUFFER, 23, 0x800,
      .fields = ~0xfd8ULL, .inert = ~0xfffULL },
    { NAMED(PMBPTR_EL1), READ_WRITE, BUFFER, 24, 0x810, ALL_BITS },
    { NAMED(PMBSR_EL1), READ_WRITE, BUFFER, 25, 0x820,
      .fields = 0xfc0bffff, .optional = 0x40000, .inert = 0x9003f },
    { NAMED(PMBIDR_EL1), READ_ONLY, 0, 63 },
};

const Feature feature_spe = {
    "spe", "spe=on", "brbe=on", spe_registers, ARRAY_SIZE(spe_registers),
};

/* The registers that have more bits in FEAT_SPEv1p4 than in FEAT_SPEv1p2 */
#define V1P4_EVENT_BITS \
    .fields = 0x608fe, .optional = 0xffff000000f8f700, .inert = 0x608fe

static const Register spe_v1p4_registers[] = {
    { NAMED(PMSFCR_EL1), .fields = 0x1f0000001f000f,
      .inert = 0x1f0000001f000f },
    { NAMED(PMSEVFR_EL1), V1P4_EVENT_BITS },
    { NAMED(PMSNEVFR_EL1), V1P4_EVENT_BITS },
};

const Feature feature_spe_v1p4 = {
    "spe-v1p4", "spe=on,spe-version=v1p4", "spe=on",
    spe_v1p4_registers, ARRAY_SIZE(spe_v1p4_registers),
};

#define HOLDS(bits)     .fields = (bits), .inert = (bits)
#define EN_OR_UEN       (PMUSERENR_EN | PMUSERENR_UEN)
#define EL0(reads, writes) \
    .el0_reads = EN_OR_UEN | (reads), .el0_writes = EN_OR_UEN | (writes)
#define ONLY_WITH_UEN \
    .el0_reads = PMUSERENR_UEN, .el0_writes = PMUSERENR_UEN
#define NEWER           (BY_TPM | BY_ENPM2)
#define COUNTER_BITS    0x18000003f
/* With EL2 and EL3, and without RME */
#define FILTER_BITS     0xfd000000

/*
 * The registers that PMUv3p9 and FGT2 add, then the older registers whose bits
 * or traps they change
 */
static const Register pmu_registers[] = {
    { NAMED(PMICNTR_EL0), READ_WRITE, NEWER, ALL_BITS, .fgt2_bit = 2,
      ONLY_WITH_UEN },
    { NAMED(PMICFILTR_EL0), READ_WRITE, NEWER, HOLDS(FILTER_BITS), .base = 8,
      .fgt2_bit = 3, ONLY_WITH_UEN },
    { NAMED(PMUACR_EL1), READ_WRITE, NEWER, HOLDS(COUNTER_BITS),
      .fgt2_bit = 4 },
    { NAMED(PMZR_EL0), WRITE_ONLY, BY_TPM, .fgt2_bit = 21, EL0(0, 0) },
    { NAMED(HDFGRTR2_EL2), EL2_TRAPS, BY_FGTEN2, 0, 0x1a0, HOLDS(0x1c) },
    { NAMED(HDFGWTR2_EL2), EL2_TRAPS, BY_FGTEN2, 0, 0x1b0, HOLDS(0x20001c) },
    { NAMED(HFGRTR2_EL2), EL2_TRAPS, BY_FGTEN2, 0, 0x2c0 },
    { NAMED(HFGWTR2_EL2), EL2_TRAPS, BY_FGTEN2, 0, 0x2c8 },
    { NAMED(HFGITR2_EL2), EL2_TRAPS, BY_FGTEN2, 0, 0x310 },

    [PMU_OLDER_REGISTERS] = {
        NAMED(PMCR_EL0), READ_WRITE, BY_TPM, .el0_reads = PMUSERENR_EN,
        .el0_writes = PMUSERENR_EN, .el0_traps = PMUSERENR_UEN
    },
    { NAMED(PMCEID_EL0(0)), READ_ONLY, BY_TPM, EL0(0, 0),
      .el0_traps = PMUSERENR_TID },
    { NAMED(PMCNTENSET_EL0), READ_WRITE, BY_TPM, EL0(0, 0) },
    { NAMED(PMSWINC_EL0), WRITE_ONLY, BY_TPM, EL0(0, PMUSERENR_SW) },
    { NAMED(PMSELR_EL0), READ_WRITE, BY_TPM, EL0(PMUSERENR_ER, PMUSERENR_ER) },
    { NAMED(PMCCNTR_EL0), READ_WRITE, BY_TPM, EL0(PMUSERENR_CR, 0) },
    { NAMED(PMEVCNTR_EL0(0)), READ_WRITE, BY_TPM, EL0(PMUSERENR_ER, 0) },
    { NAMED(PMEVTYPER_EL0(0)), READ_WRITE, BY_TPM, EL0(0, 0),
      HOLDS(0xe0000fff0000ffff | FILTER_BITS), .optional = BIT_ULL(25) },
};

const Feature feature_pmu = {
    "pmu", "pmu-version=v3p9", "pmu-version=v3p8",
    pmu_registers, ARRAY_SIZE(pmu_registers),
};

#define FILTER          (BY_TTRF_EL2 | BY_TTRF_EL3)
#define TRACE_BUFFER    (BY_E2TB | BY_NSTB)

static const Register trbe_registers[] = {
    { NAMED(TRFCR_EL1), EL1_CONTROL, FILTER, 49, 0x880, HOLDS(0x63),
      .fgt_spares_reads = true },
    { NAMED(TRFCR_EL2), EL2_CONTROL, BY_TTRF_EL3, HOLDS(0x6b) },
    { NAMED(TRFCR_EL12), EL12_ALIAS, BY_TTRF_EL3 },
    { NAMED(TRBBASER_EL1), READ_WRITE, TRACE_BUFFER, 50, HOLDS(~0xfffULL) },
    { NAMED(TRBIDR_EL1), READ_ONLY, 0, 51 },
    { NAMED(TRBLIMITR_EL1), READ_WRITE, TRACE_BUFFER, 52,
      .fields = ~0xfc0ULL, .inert = ~0xfc1ULL },
    { NAMED(TRBMAR_EL1), READ_WRITE, TRACE_BUFFER, 53, HOLDS(0x3ff) },
    { NAMED(TRBPTR_EL1), READ_WRITE, TRACE_BUFFER, 54, ALL_BITS },
    /* MSS2.DirtyBit comes with FEAT_S1PIE. */
    { NAMED(TRBSR_EL1), READ_WRITE, TRACE_BUFFER, 55,
      .fields = 0x20fc72003f, .optional = 0xffc0, .inert = 0x32003f },
    { NAMED(TRBTRG_EL1), READ_WRITE, TRACE_BUFFER, 56, HOLDS(0xffffffff) },
};

const Feature feature_trbe = {
    "trbe", "ete=on", "spe=on", trbe_registers, ARRAY_SIZE(trbe_registers),
};

enum {
    TRC = 33, AUTHSTATUS, AUXCTLR, CLAIM, CNTVR, TRCID = 40, IMSPEC,
    OSLSR = 43, PRGCTLR, SEQSTR, STATR = 47, VICTLR,
};

#define TRACE(reg, bit)                                                     \
    .name = #reg, .encoding = (reg), .kind = READ_WRITE,                    \
    .trapped_by = BY_TTA, .fgt_bit = (bit)
#define TRACE_ID(reg, fgt_bit)  { NAMED(reg), READ_ONLY, BY_TTA, (fgt_bit) }
#define ID_ROW(n)               TRACE_ID(TRCIDR(n), TRCID)
#define SEQUENCER_ROW(n)        { TRACE(TRCSEQEVR(n), TRC), HOLDS(0x9f9f) }
/* Which bits of SELECT exist depends on GROUP. */
#define SELECTOR_ROW(n)                                                     \
    { TRACE(TRCRSCTLR(n), TRC), HOLDS((n) % 2 ? 0x1f0000 : 0x3f0000),       \
      .optional = 0xff }
#define RELOAD_ROW(n)           { TRACE(TRCCNTRLDVR(n), TRC), HOLDS(0xffff) }
#define COUNTER_ROW(n)          { TRACE(TRCCNTVR(n), CNTVR), HOLDS(0xffff) }
#define ADDRESS_ROW(n)          { TRACE(TRCACVR(n), TRC), ALL_BITS }
/* Here and below, inert has only the bits that every board has. */
#define TYPE_ROW(n)                                                         \
    { TRACE(TRCACATR(n), TRC), .fields = 0x7f0c, .inert = 0x3004 }

/* What docs/trace.md says that the trace unit has, and one more of each */
static const Register ete_registers[] = {
    { TRACE(TRCPRGCTLR, PRGCTLR), .fields = 1 },
    { TRACE(TRCCONFIGR, TRC), .fields = 0x8d8, .inert = 0x858, .base = 0x8001 },
    { TRACE(TRCAUXCTLR, AUXCTLR) },
    { TRACE(TRCIMSPEC0, IMSPEC) },
    { TRACE(TRCTRACEIDR, TRC) },
    { TRACE(TRCCLAIMSET, CLAIM) },
    { TRACE(TRCCLAIMCLR, CLAIM) },
    { TRACE(TRCEVENTCTL0R, TRC), HOLDS(0x9f9f9f9f) },
    { TRACE(TRCEVENTCTL1R, TRC), HOLDS(0xf) },
    { TRACE(TRCRSR, TRC), HOLDS(0x1f00) },
    { TRACE(TRCTSCTLR, TRC), HOLDS(0x9f) },
    { TRACE(TRCSYNCPR, TRC), HOLDS(0x1f) },
    { TRACE(TRCCCCTLR, TRC), HOLDS(0xfff) },
    { TRACE(TRCBBCTLR, TRC), HOLDS(0x10f) },
    { TRACE(TRCVICTLR, VICTLR), .fields = 0x7f0e9f, .inert = 0x300e9f },
    { TRACE(TRCVIIECTLR, TRC), HOLDS(0xf000f) },
    { TRACE(TRCVISSCTLR, TRC), HOLDS(0xff00ff) },
    SEQUENCER_ROW(0), SEQUENCER_ROW(1), SEQUENCER_ROW(2),
    { TRACE(TRCSEQRSTEVR, TRC), HOLDS(0x9f) },
    { TRACE(TRCSEQSTR, SEQSTR), HOLDS(3) },
    RELOAD_ROW(0), RELOAD_ROW(1), COUNTER_ROW(0), COUNTER_ROW(1),
    { TRACE(TRCCNTCTLR(0), TRC), HOLDS(0x19f9f) },
    { TRACE(TRCCNTCTLR(1), TRC), HOLDS(0x39f9f) },
    SELECTOR_ROW(2), SELECTOR_ROW(3), SELECTOR_ROW(4), SELECTOR_ROW(5),
    SELECTOR_ROW(6), SELECTOR_ROW(7), SELECTOR_ROW(8), SELECTOR_ROW(9),
    SELECTOR_ROW(10), SELECTOR_ROW(11), SELECTOR_ROW(12), SELECTOR_ROW(13),
    SELECTOR_ROW(14), SELECTOR_ROW(15),
    ADDRESS_ROW(0), ADDRESS_ROW(1), ADDRESS_ROW(2), ADDRESS_ROW(3),
    ADDRESS_ROW(4), ADDRESS_ROW(5), ADDRESS_ROW(6), ADDRESS_ROW(7),
    TYPE_ROW(0), TYPE_ROW(1), TYPE_ROW(2), TYPE_ROW(3),
    TYPE_ROW(4), TYPE_ROW(5), TYPE_ROW(6), TYPE_ROW(7),
    { TRACE(TRCCIDCVR0, TRC), HOLDS(0xffffffff) },
    { TRACE(TRCCIDCCTLR0, TRC), HOLDS(0xf) },
    { TRACE(TRCVMIDCVR0, TRC), HOLDS(0xffffffff), .needs_el2 = true },
    { TRACE(TRCVMIDCCTLR0, TRC), .fields = 0xf },
    ID_ROW(0), ID_ROW(1), ID_ROW(2), ID_ROW(3), ID_ROW(4),
    ID_ROW(5), ID_ROW(6), ID_ROW(7), ID_ROW(8), ID_ROW(9),
    ID_ROW(10), ID_ROW(11), ID_ROW(12), ID_ROW(13),
    TRACE_ID(TRCDEVID, TRCID), TRACE_ID(TRCDEVARCH, TRCID),
    TRACE_ID(TRCAUTHSTATUS, AUTHSTATUS), TRACE_ID(TRCOSLSR, OSLSR),
    TRACE_ID(TRCSTATR, STATR),
    { NAMED(TRCCNTVR(2)), ABSENT }, { NAMED(TRCRSCTLR(16)), ABSENT },
    { NAMED(TRCRSCTLR(1)), ABSENT }, { NAMED(TRCACVR(8)), ABSENT },
};

const Feature feature_ete = {
    "ete", "ete=on", "spe=on", ete_registers, ARRAY_SIZE(ete_registers),
};

uint32_t register_encoding(const Register *reg, unsigned n)
{
    if (reg->kind == RECORD) {
        return reg->encoding | BRBINF_EL1(n % BRBE_BANK_SIZE);
    }
    return reg->encoding;
}
