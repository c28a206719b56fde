/* SPDX-License-Identifier: GPL-2.0-or-later */
/* System registers as numbers, and the oracle's record types and events. */
#ifndef ORACLE_SYSREGS_H
#define ORACLE_SYSREGS_H

/* Bits 20:5 of MRS, MSR and SYS. */
#define SYSREG(op0, op1, crn, crm, op2) \
    ((op0) << 14 | (op1) << 11 | (crn) << 7 | (crm) << 3 | (op2))
#define SYSREG_IS_NUMBER

#include "../../lib/arch.h"

#define FIELD(value, low, count) (((value) >> (low)) & (BIT(count) - 1))

#define BRBCR_TS_VIRTUAL BRBCR_TS(1)

#define BRBINF_EL       BITS(3, BRBINF_EL_SHIFT)
#define BRBINF_TYPE(info) FIELD(info, BRBINF_TYPE_SHIFT, 6)
#define BRBINF_CC       BITS(0x3fff, BRBINF_CC_SHIFT)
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

#define HCR_ROUTING     (HCR_AMO | HCR_IMO | HCR_FMO)
#define HCR_VIRTUAL     (HCR_VSE | HCR_VI | HCR_VF)

#define PMEVTYPER_FILTERS 0xfd000000

#define EVENT_COUNTERS  6
#define EVENT_COUNTER_BITS (BIT(EVENT_COUNTERS) - 1)
#define ALL_COUNTERS    (EVENT_COUNTER_BITS | PMU_CYCLE_BIT)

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

/* Programs choose the first BASIC_EVENTS of all_events[] more often. */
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
