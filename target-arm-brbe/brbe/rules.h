/*
 * BRBE's register fields and rules, over plain integers so that they can be
 * tested without QEMU. D24.8 describes the registers.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_BRBE_RULES_H
#define TARGET_ARM_BRBE_BRBE_RULES_H

#include "../isa/insn.h"

#define BRBCR_E0BRE         (1ULL << 0)     /* E0HBRE in BRBCR_EL2 */
#define BRBCR_EXBRE         (1ULL << 1)     /* E1BRE or E2BRE */
#define BRBCR_CC            (1ULL << 3)
#define BRBCR_MPRED         (1ULL << 4)
#define BRBCR_TS_SHIFT      5
#define BRBCR_TS            (3ULL << BRBCR_TS_SHIFT)
#define BRBCR_FZP           (1ULL << 8)
#define BRBCR_ERTN          (1ULL << 22)
#define BRBCR_EXCEPTION     (1ULL << 23)
#define BRBCR_DEFINED       0x00c0017bULL

#define BRBFCR_PAUSED       (1ULL << 7)
#define BRBFCR_ENI          (1ULL << 16)
#define BRBFCR_TYPES_SHIFT  17
#define BRBFCR_TYPES        (0x3fULL << BRBFCR_TYPES_SHIFT)
#define BRBFCR_BANK_SHIFT   28
#define BRBFCR_BANK         (3ULL << BRBFCR_BANK_SHIFT)
#define BRBFCR_DEFINED      0x307f0080ULL
#define BRBE_BANK_RECORDS   32

#define BRBINF_TARGET_VALID (1ULL << 0)
#define BRBINF_SOURCE_VALID (1ULL << 1)
#define BRBINF_VALID        (BRBINF_TARGET_VALID | BRBINF_SOURCE_VALID)
#define BRBINF_MPRED        (1ULL << 5)
#define BRBINF_EL_SHIFT     6
#define BRBINF_EL           (3ULL << BRBINF_EL_SHIFT)
#define BRBINF_TYPE_SHIFT   8
#define BRBINF_CC_SHIFT     32
#define BRBINF_CC           (0x3fffULL << BRBINF_CC_SHIFT)
#define BRBINF_CCU          (1ULL << 46)
#define BRBINF_DEFINED      0x00007fff00003fe3ULL

#define MDCR_SBRBE_SHIFT    32
#define MDCR_SBRBE          (3ULL << MDCR_SBRBE_SHIFT)
#define MDCR_E3BREW         (1ULL << 37)
#define MDCR_E3BREC         (1ULL << 38)

/* The values of BRBINF.TYPE */
typedef enum BRBEType {
    BRBE_DIRECT = 0x00,
    BRBE_INDIRECT = 0x01,
    BRBE_DIRECT_CALL = 0x02,
    BRBE_INDIRECT_CALL = 0x03,
    BRBE_RETURN = 0x05,
    BRBE_ERET = 0x07,
    BRBE_CONDITIONAL = 0x08,
    BRBE_DEBUG_HALT = 0x21,
    BRBE_CALL = 0x22,
    BRBE_TRAP = 0x23,
    BRBE_SERROR = 0x24,
    BRBE_INSN_DEBUG = 0x26,
    BRBE_DATA_DEBUG = 0x27,
    BRBE_ALIGNMENT = 0x2a,
    BRBE_INSN_FAULT = 0x2b,
    BRBE_DATA_FAULT = 0x2c,
    BRBE_IRQ = 0x2e,
    BRBE_FIQ = 0x2f,
    BRBE_IMPDEF_EL3 = 0x30,
    BRBE_DEBUG_EXIT = 0x39,
} BRBEType;
#define BRBE_TYPE_IS_EXCEPTION 0x20

/* The source_el of an injected record */
#define BRBE_EL_UNKNOWN 4

/* BRBINF, BRBSRC and BRBTGT of one record */
typedef struct BRBERecord {
    uint64_t inf;
    uint64_t source;
    uint64_t target;
    uint8_t source_el;          /* not architectural: for monitor and checks */
} BRBERecord;

/* Everything that decides whether an EL is a prohibited region */
typedef struct BRBERegionInputs {
    uint64_t brbcr_el1;
    uint64_t brbcr_el2;
    uint64_t mdcr_el3;
    bool have_el3;
    bool v1p1;
    bool secure;                /* the ELs below EL3 are in Secure state */
    bool tge;                   /* EL2 is enabled, and HCR_EL2.TGE is 1 */
} BRBERegionInputs;

/* Why a region is prohibited. The monitor prints the reason. */
typedef enum BRBEProhibition {
    BRBE_NOT_PROHIBITED,
    BRBE_PROHIBITED_E0BRE,
    BRBE_PROHIBITED_E0HBRE,
    BRBE_PROHIBITED_E1BRE,
    BRBE_PROHIBITED_E2BRE,
    BRBE_PROHIBITED_E3BRE,
    BRBE_PROHIBITED_NO_V1P1,
    BRBE_PROHIBITED_SBRBE,
    BRBE_PROHIBITED_AARCH32,
} BRBEProhibition;

static inline BRBEType brbe_branch_type(BranchKind kind)
{
    static const uint8_t types[] = {
        [BRANCH_DIRECT] = BRBE_DIRECT,
        [BRANCH_INDIRECT] = BRBE_INDIRECT,
        [BRANCH_RETURN] = BRBE_RETURN,
        [BRANCH_INDIRECT_CALL] = BRBE_INDIRECT_CALL,
        [BRANCH_DIRECT_CALL] = BRBE_DIRECT_CALL,
        [BRANCH_CONDITIONAL] = BRBE_CONDITIONAL,
    };

    return types[kind];
}

/* The monitor's name for a value of BRBINF.TYPE, or NULL if that is reserved */
static inline const char *brbe_type_name(unsigned type)
{
    static const char *const names[64] = {
        [BRBE_DIRECT] = "direct",
        [BRBE_INDIRECT] = "indirect",
        [BRBE_DIRECT_CALL] = "direct-call",
        [BRBE_INDIRECT_CALL] = "indirect-call",
        [BRBE_RETURN] = "return",
        [BRBE_ERET] = "eret",
        [BRBE_CONDITIONAL] = "cond",
        [BRBE_DEBUG_HALT] = "debug-halt",
        [BRBE_CALL] = "call",
        [BRBE_TRAP] = "trap",
        [BRBE_SERROR] = "serror",
        [BRBE_INSN_DEBUG] = "insn-debug",
        [BRBE_DATA_DEBUG] = "data-debug",
        [BRBE_ALIGNMENT] = "alignment",
        [BRBE_INSN_FAULT] = "insn-fault",
        [BRBE_DATA_FAULT] = "data-fault",
        [BRBE_IRQ] = "irq",
        [BRBE_FIQ] = "fiq",
        [BRBE_IMPDEF_EL3] = "impdef-el3",
        [BRBE_DEBUG_EXIT] = "debug-exit",
    };

    return names[type & 63];
}

static inline unsigned brbinf_type(uint64_t inf)
{
    return (inf >> BRBINF_TYPE_SHIFT) & 0x3f;
}

static inline unsigned brbinf_el(uint64_t inf)
{
    return (inf & BRBINF_EL) >> BRBINF_EL_SHIFT;
}

static inline unsigned brbfcr_bank(uint64_t brbfcr)
{
    return (brbfcr & BRBFCR_BANK) >> BRBFCR_BANK_SHIFT;
}

/*
 * A bit for each BranchKind that the filter keeps (D19.2.1). BranchKind is in
 * the order of BRBFCR's type bits.
 */
static inline unsigned brbfcr_kept_kinds(uint64_t brbfcr)
{
    uint64_t kept = brbfcr & BRBFCR_ENI ? ~brbfcr : brbfcr;

    return (kept & BRBFCR_TYPES) >> BRBFCR_TYPES_SHIFT;
}

static inline unsigned brbe_sbrbe(uint64_t mdcr_el3)
{
    return (mdcr_el3 >> MDCR_SBRBE_SHIFT) & 3;
}

/*
 * Why AArch64 code at @el is prohibited, or BRBE_NOT_PROHIBITED. The rules,
 * from EL3 down, are D19.1.4, R_GLKGW, R_SFZQD, R_YPHYG and R_DBPCP.
 */
static inline BRBEProhibition brbe_prohibition(const BRBERegionInputs *c,
                                               int el)
{
    bool from_el2 = el == 2 || (el == 0 && c->tge);
    uint64_t brbcr = from_el2 ? c->brbcr_el2 : c->brbcr_el1;
    unsigned sbrbe = brbe_sbrbe(c->mdcr_el3);

    if (el == 3) {
        if (!c->v1p1) {
            return BRBE_PROHIBITED_NO_V1P1;
        }
        return !(c->mdcr_el3 & MDCR_E3BREC) == !(c->mdcr_el3 & MDCR_E3BREW) ?
               BRBE_PROHIBITED_E3BRE : BRBE_NOT_PROHIBITED;
    }
    if (c->have_el3 && (sbrbe == 0 || (sbrbe == 1 && c->secure))) {
        return BRBE_PROHIBITED_SBRBE;
    }
    if (brbcr & (el ? BRBCR_EXBRE : BRBCR_E0BRE)) {
        return BRBE_NOT_PROHIBITED;
    }
    if (el) {
        return from_el2 ? BRBE_PROHIBITED_E2BRE : BRBE_PROHIBITED_E1BRE;
    }
    return from_el2 ? BRBE_PROHIBITED_E0HBRE : BRBE_PROHIBITED_E0BRE;
}

/*
 * A bit for each counter whose overflow flag freezes BRBE (D19.3, R_NXCWF,
 * R_GXGWY, R_PKTXQ and R_LDMVK). The cycle counter's flag never does.
 * @el2_counters are the counters from MDCR_EL2.HPMN up.
 */
static inline uint64_t brbe_freeze_mask(uint64_t brbcr_el1, uint64_t brbcr_el2,
                                        uint64_t el2_counters)
{
    const uint64_t cycle_counter = 1ULL << 31, counters = (1ULL << 33) - 1;

    return (brbcr_el1 & BRBCR_FZP ?
            counters & ~cycle_counter & ~el2_counters : 0) |
           (brbcr_el2 & BRBCR_FZP ? el2_counters : 0);
}

#define BRBE_CC_SATURATED 0x3fffU
#define BRBE_CYCLES_LIMIT (1U << 20)

/*
 * BRBINF.CC for @cycles: a 6-bit exponent and an 8-bit mantissa (D24.8), or all
 * ones if the 20-bit counter would overflow (D19.1.2, R_XGSSZ).
 */
static inline uint32_t brbe_encode_cycles(uint64_t cycles)
{
    int halvings;

    if (cycles < 256) {
        return cycles;
    }
    if (cycles >= BRBE_CYCLES_LIMIT) {
        return BRBE_CC_SATURATED;
    }
    halvings = 23 - __builtin_clz(cycles);
    return (halvings + 1) << 8 | ((cycles >> halvings) & 0xff);
}

/* The smallest count that has this BRBINF.CC, but at most BRBE_CYCLES_LIMIT */
static inline uint32_t brbe_decode_cycles(uint32_t code)
{
    unsigned exponent = code >> 8;

    if (exponent > 12) {
        return BRBE_CYCLES_LIMIT;
    }
    return exponent ? (0x100 | (code & 0xff)) << (exponent - 1) : code;
}

/* @r without the fields that its VALID, CCU or TYPE makes RES0 (D24.8) */
static inline BRBERecord brbe_mask_record(BRBERecord r)
{
    r.inf &= r.inf & BRBINF_VALID ? BRBINF_DEFINED : 0;
    if (!(r.inf & BRBINF_SOURCE_VALID)) {
        r.source = 0;
        r.inf &= ~BRBINF_MPRED;
    }
    if (!(r.inf & BRBINF_TARGET_VALID)) {
        r.target = 0;
        r.inf &= ~BRBINF_EL;
    }
    if (r.inf & BRBINF_CCU) {
        r.inf &= ~BRBINF_CC;
    }
    if (brbinf_type(r.inf) & BRBE_TYPE_IS_EXCEPTION) {
        r.inf &= ~BRBINF_MPRED;
    }
    return r;
}

#endif
