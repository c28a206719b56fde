/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the architecture says of each register and instruction. */
#ifndef BRBE_QTEST_REGISTERS_H
#define BRBE_QTEST_REGISTERS_H

#include "sysregs.h"

typedef enum RegisterKind {
    READ_WRITE,
    READ_ONLY,
    RECORD,         /* read-only, and one of BRBE_BANK_SIZE */
    INSTRUCTION,
    EL1_CONTROL,    /* has a twin for EL2, and an _EL12 alias */
    EL2_CONTROL,
    EL12_ALIAS,
    WRITE_ONLY,
    EL2_TRAPS,      /* holds fine-grained traps */
    ABSENT,
} RegisterKind;

/* Trap controls, besides the fine-grained ones. */
enum {
    BY_SBRBE = 1 << 0,
    BY_NSPB = 1 << 1,
    BY_ENPMSN = 1 << 2,
    BY_TPMS = 1 << 3,
    BY_E2PB = 1 << 4,
    BY_TPM = 1 << 5,
    BY_ENPM2 = 1 << 6,
    BY_FGTEN2 = 1 << 7,
    BY_TTRF_EL2 = 1 << 8,
    BY_TTRF_EL3 = 1 << 9,
    BY_E2TB = 1 << 10,
    BY_NSTB = 1 << 11,
    BY_TTA = 1 << 12,
};

/* The fine-grained trap bits that trap when they are 0. */
#define HDFGXTR_NEGATIVE    MAKE_64BIT_MASK(59, 4)
#define HFGITR_NEGATIVE     MAKE_64BIT_MASK(55, 2)

typedef struct Register {
    const char *name;
    uint32_t encoding;
    RegisterKind kind;
    unsigned trapped_by;
    int fgt_bit;        /* in HDFGxTR_EL2 or HFGITR_EL2; 0 for none */
    int vncr_offset;    /* 0 for none */
    uint64_t fields;    /* bits that must hold what is written */
    uint64_t optional;  /* bits that may; the rest are RES0 */
    uint64_t inert;     /* bits that take any value, and start nothing */
    uint64_t base;      /* bits without which other fields are RES0 */
    int fgt2_bit;       /* in HDFGxTR2_EL2; 0 for none */
    /* The PMUSERENR bits that let EL0 read, let it write, and trap it */
    uint8_t el0_reads, el0_writes, el0_traps;
    bool needs_el2;
    bool fgt_spares_reads;
} Register;

/* The tables of BRBE, SPE and TRBE start with these three registers. */
enum { INDEX_EL1_CONTROL, INDEX_EL2_CONTROL, INDEX_EL12_ALIAS };

/* The index in the PMU's table of the first register that PMUv3p8 has too */
#define PMU_OLDER_REGISTERS 9

typedef struct Feature {
    const char *name;
    const char *on;         /* CPU options with only this feature */
    const char *off;        /* CPU options without it */
    const Register *registers;
    size_t count;
} Feature;

#define NEWEST "brbe=on,spe=on,spe-version=v1p4,pmu-version=v3p9"

extern const Feature feature_brbe, feature_spe, feature_spe_v1p4, feature_pmu;
/* FEAT_TRF with FEAT_TRBE, and the trace unit */
extern const Feature feature_trbe, feature_ete;

/* The encoding of @reg; of its @n-th instance, if it is a record register. */
uint32_t register_encoding(const Register *reg, unsigned n);

static inline bool register_has_storage(const Register *reg)
{
    return reg->fields != 0;
}

#endif
