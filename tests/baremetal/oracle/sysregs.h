/* SPDX-License-Identifier: GPL-2.0-or-later */
/* System registers and their fields, written from the architecture. */
#ifndef ORACLE_SYSREGS_H
#define ORACLE_SYSREGS_H

#define BIT(n)          (1ULL << (n))
#define BITS(value, low, count) (((value) >> (low)) & (BIT(count) - 1))

/* Bits 20:5 of MRS, MSR and SYS. */
#define SYSREG(op0, op1, crn, crm, op2) \
    ((op0) << 14 | (op1) << 11 | (crn) << 7 | (crm) << 3 | (op2))

enum {
    BRB_IALL = SYSREG(1, 1, 7, 2, 4),
    BRB_INJ = SYSREG(1, 1, 7, 2, 5),
    BRBINF0_EL1 = SYSREG(2, 1, 8, 0, 0),
    BRBTGT31_EL1 = SYSREG(2, 1, 8, 15, 6),
    BRBCR_EL1 = SYSREG(2, 1, 9, 0, 0),
    BRBFCR_EL1 = SYSREG(2, 1, 9, 0, 1),
    BRBINFINJ_EL1 = SYSREG(2, 1, 9, 1, 0),
    BRBSRCINJ_EL1 = SYSREG(2, 1, 9, 1, 1),
    BRBTGTINJ_EL1 = SYSREG(2, 1, 9, 1, 2),
    BRBCR_EL2 = SYSREG(2, 4, 9, 0, 0),
    BRBCR_EL12 = SYSREG(2, 5, 9, 0, 0),
    TTBR0_EL1 = SYSREG(3, 0, 2, 0, 0),
    TTBR1_EL1 = SYSREG(3, 0, 2, 0, 1),
    SPSR_EL1 = SYSREG(3, 0, 4, 0, 0),
    PMSCR_EL1 = SYSREG(3, 0, 9, 9, 0),
    PMSIRR_EL1 = SYSREG(3, 0, 9, 9, 3),
    PMBLIMITR_EL1 = SYSREG(3, 0, 9, 10, 0),
    PMINTENSET_EL1 = SYSREG(3, 0, 9, 14, 1),
    PMINTENCLR_EL1 = SYSREG(3, 0, 9, 14, 2),
    VBAR_EL1 = SYSREG(3, 0, 12, 0, 0),
    CONTEXTIDR_EL1 = SYSREG(3, 0, 13, 0, 1),
    PMCR_EL0 = SYSREG(3, 3, 9, 12, 0),
    PMCNTENSET_EL0 = SYSREG(3, 3, 9, 12, 1),
    PMCNTENCLR_EL0 = SYSREG(3, 3, 9, 12, 2),
    PMOVSCLR_EL0 = SYSREG(3, 3, 9, 12, 3),
    PMSWINC_EL0 = SYSREG(3, 3, 9, 12, 4),
    PMCCNTR_EL0 = SYSREG(3, 3, 9, 13, 0),
    PMOVSSET_EL0 = SYSREG(3, 3, 9, 14, 3),
    PMEVCNTR0_EL0 = SYSREG(3, 3, 14, 8, 0),
    PMEVTYPER0_EL0 = SYSREG(3, 3, 14, 12, 0),
    PMCCFILTR_EL0 = SYSREG(3, 3, 14, 15, 7),
    HCR_EL2 = SYSREG(3, 4, 1, 1, 0),
    MDCR_EL2 = SYSREG(3, 4, 1, 1, 1),
    TTBR0_EL2 = SYSREG(3, 4, 2, 0, 0),
    SPSR_EL2 = SYSREG(3, 4, 4, 0, 0),
    VBAR_EL2 = SYSREG(3, 4, 12, 0, 0),
    CONTEXTIDR_EL2 = SYSREG(3, 4, 13, 0, 1),
    TTBR1_EL12 = SYSREG(3, 5, 2, 0, 1),
    CONTEXTIDR_EL12 = SYSREG(3, 5, 13, 0, 1),
    SCR_EL3 = SYSREG(3, 6, 1, 1, 0),
    MDCR_EL3 = SYSREG(3, 6, 1, 3, 1),
    SPSR_EL3 = SYSREG(3, 6, 4, 0, 0),
    VBAR_EL3 = SYSREG(3, 6, 12, 0, 0),
};

#define BRBCR_E0BRE     BIT(0)      /* E0HBRE in BRBCR_EL2 */
#define BRBCR_EXBRE     BIT(1)      /* E1BRE or E2BRE */
#define BRBCR_CC        BIT(3)
#define BRBCR_MPRED     BIT(4)
#define BRBCR_TS_VIRTUAL BIT(5)
#define BRBCR_FZP       BIT(8)
#define BRBCR_ERTN      BIT(22)
#define BRBCR_EXCEPTION BIT(23)

#define BRBFCR_PAUSED   BIT(7)
#define BRBFCR_ENI      BIT(16)
#define BRBFCR_DIRECT   BIT(17)
#define BRBFCR_INDIRECT BIT(18)
#define BRBFCR_RTN      BIT(19)
#define BRBFCR_INDCALL  BIT(20)
#define BRBFCR_DIRCALL  BIT(21)
#define BRBFCR_CONDDIR  BIT(22)
#define BRBFCR_TYPES    (0x3fULL << 17)
#define BRBFCR_BANK1    BIT(28)

#define BRBINF_TARGET   BIT(0)
#define BRBINF_SOURCE   BIT(1)
#define BRBINF_MPRED    BIT(5)
#define BRBINF_EL_SHIFT 6
#define BRBINF_EL       (3ULL << BRBINF_EL_SHIFT)
#define BRBINF_TYPE_SHIFT 8
#define BRBINF_TYPE(info) BITS(info, BRBINF_TYPE_SHIFT, 6)
#define BRBINF_CC_SHIFT 32
#define BRBINF_CC       (0x3fffULL << BRBINF_CC_SHIFT)
#define BRBINF_CCU      BIT(46)
#define BRBINF_DEFINED  0x7fff00003fe3

typedef enum RecordType {
    TYPE_DIRECT = 0x00,
    TYPE_INDIRECT = 0x01,
    TYPE_DIRECT_CALL = 0x02,
    TYPE_INDIRECT_CALL = 0x03,
    TYPE_RETURN = 0x05,
    TYPE_ERET = 0x07,
    TYPE_CONDITIONAL = 0x08,
    TYPE_CALL = 0x22,
    TYPE_TRAP = 0x23,
    TYPE_SERROR = 0x24,
    TYPE_INSN_DEBUG = 0x26,
    TYPE_ALIGNMENT = 0x2a,
    TYPE_INSN_FAULT = 0x2b,
    TYPE_DATA_FAULT = 0x2c,
    TYPE_IRQ = 0x2e,
    TYPE_FIQ = 0x2f,
} RecordType;

#define HCR_ROUTING     (7ULL << 3)     /* AMO, IMO, FMO */
#define HCR_IMO         BIT(4)
#define HCR_VI          BIT(7)
#define HCR_VIRTUAL     (7ULL << 6)     /* VSE, VI, VF */
#define HCR_TSC         BIT(19)
#define HCR_TGE         BIT(27)
#define HCR_E2H         BIT(34)

#define SPSR_I          BIT(7)

#define SCR_NS          BIT(0)
#define SCR_EEL2        BIT(18)

#define MDCR2_HPME      BIT(7)
#define MDCR2_TDE       BIT(8)
#define MDCR2_E2PB      (3ULL << 12)
#define MDCR2_HPMD      BIT(17)
#define MDCR2_HCCD      BIT(23)
#define MDCR2_HLP       BIT(26)
#define MDCR3_NSPB      (3ULL << 12)
#define MDCR3_SPME      BIT(17)
#define MDCR3_SCCD      BIT(23)
#define MDCR3_SBRBE     (3ULL << 32)
#define MDCR3_E3BREW    BIT(37)
#define MDCR3_E3BREC    BIT(38)

#define PMCR_E          BIT(0)
#define PMCR_P          BIT(1)
#define PMCR_C          BIT(2)
#define PMCR_DP         BIT(5)
#define PMCR_LC         BIT(6)
#define PMCR_LP         BIT(7)

#define PMEVTYPER_SH    BIT(24)
#define PMEVTYPER_M     BIT(26)
#define PMEVTYPER_NSH   BIT(27)
#define PMEVTYPER_NSU   BIT(28)
#define PMEVTYPER_NSK   BIT(29)
#define PMEVTYPER_U     BIT(30)
#define PMEVTYPER_P     BIT(31)
#define PMEVTYPER_FILTERS 0xfd000000

#define EVENT_COUNTERS  6
#define EVENT_COUNTER_BITS (BIT(EVENT_COUNTERS) - 1)
#define ALL_COUNTERS    (EVENT_COUNTER_BITS | BIT(31))

typedef enum Event {
    SW_INCR = 0x00,
    LD_RETIRED = 0x06,
    ST_RETIRED = 0x07,
    INST_RETIRED = 0x08,
    EXC_TAKEN = 0x09,
    EXC_RETURN = 0x0a,
    CID_WRITE_RETIRED = 0x0b,
    PC_WRITE_RETIRED = 0x0c,
    BR_IMMED_RETIRED = 0x0d,
    BR_RETURN_RETIRED = 0x0e,
    BR_MIS_PRED = 0x10,
    CPU_CYCLES = 0x11,
    BR_PRED = 0x12,
    MEM_ACCESS = 0x13,
    INST_SPEC = 0x1b,
    TTBR_WRITE_RETIRED = 0x1c,
    CHAIN = 0x1e,
    BR_RETIRED = 0x21,
    BR_MIS_PRED_RETIRED = 0x22,
    OP_RETIRED = 0x3a,
    OP_SPEC = 0x3b,
    MEM_ACCESS_RD = 0x66,
    MEM_ACCESS_WR = 0x67,
    LDREX_SPEC = 0x6c,
    STREX_PASS_SPEC = 0x6d,
    STREX_FAIL_SPEC = 0x6e,
    STREX_SPEC = 0x6f,
    LD_SPEC = 0x70,
    ST_SPEC = 0x71,
    LDST_SPEC = 0x72,
    PC_WRITE_SPEC = 0x76,
    BR_IMMED_SPEC = 0x78,
    BR_RETURN_SPEC = 0x79,
    BR_INDIRECT_SPEC = 0x7a,
    ISB_SPEC = 0x7c,
    DSB_SPEC = 0x7d,
    DMB_SPEC = 0x7e,
    CSDB_SPEC = 0x7f,
    EXC_UNDEF = 0x81,
    EXC_SVC = 0x82,
    EXC_PABORT = 0x83,
    EXC_DABORT = 0x84,
    EXC_IRQ = 0x86,
    EXC_FIQ = 0x87,
    EXC_SMC = 0x88,
    EXC_HVC = 0x8a,
    EXC_TRAP_PABORT = 0x8b,
    EXC_TRAP_DABORT = 0x8c,
    EXC_TRAP_OTHER = 0x8d,
    EXC_TRAP_IRQ = 0x8e,
    EXC_TRAP_FIQ = 0x8f,
    RC_LD_SPEC = 0x90,
    RC_ST_SPEC = 0x91,
    BR_RETURN_ANY_RETIRED = 0x810e,
    BR_IND_RETIRED = 0x811d,
    BRB_FILTRATE = 0x811f,
    CAS_SPEC = 0x8174,
    LSE_LD_SPEC = 0x8175,
    LSE_ST_SPEC = 0x8176,
    LSE_LDST_SPEC = 0x8177,
    LD_ANY_RETIRED = 0x82a8,
    ST_ANY_RETIRED = 0x82a9,
    LDST_ANY_RETIRED = 0x82aa,
} Event;

/* Programs choose these first ones more often. */
#define BASIC_EVENTS 17

static const Event all_events[] = {
    SW_INCR, LD_RETIRED, ST_RETIRED, INST_RETIRED, EXC_TAKEN, EXC_RETURN,
    PC_WRITE_RETIRED, BR_IMMED_RETIRED, BR_RETURN_RETIRED, BR_MIS_PRED,
    CPU_CYCLES, BR_PRED, MEM_ACCESS, CHAIN, BR_RETIRED, BR_MIS_PRED_RETIRED,
    BRB_FILTRATE,

    CID_WRITE_RETIRED, INST_SPEC, TTBR_WRITE_RETIRED, OP_RETIRED, OP_SPEC,
    MEM_ACCESS_RD, MEM_ACCESS_WR, LDREX_SPEC, STREX_PASS_SPEC, STREX_FAIL_SPEC,
    STREX_SPEC, LD_SPEC, ST_SPEC, LDST_SPEC, PC_WRITE_SPEC, BR_IMMED_SPEC,
    BR_RETURN_SPEC, BR_INDIRECT_SPEC, ISB_SPEC, DSB_SPEC, DMB_SPEC, CSDB_SPEC,
    RC_LD_SPEC, RC_ST_SPEC, BR_RETURN_ANY_RETIRED, BR_IND_RETIRED, CAS_SPEC,
    LSE_LD_SPEC, LSE_ST_SPEC, LSE_LDST_SPEC, LD_ANY_RETIRED, ST_ANY_RETIRED,
    LDST_ANY_RETIRED, EXC_UNDEF, EXC_SVC, EXC_PABORT, EXC_DABORT, EXC_IRQ,
    EXC_FIQ, EXC_SMC, EXC_HVC, EXC_TRAP_PABORT, EXC_TRAP_DABORT, EXC_TRAP_OTHER,
    EXC_TRAP_IRQ,
};

#define ALL_EVENTS (sizeof(all_events) / sizeof(all_events[0]))

static inline unsigned long long event_bit(Event event)
{
    unsigned index = 0;

    while (all_events[index] != event) {
        index++;
    }
    return BIT(index);
}

#endif
