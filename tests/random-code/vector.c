/*
 * Items of floating point, cryptography, Advanced SIMD and SVE
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "generate.h"

#define MSR_FPCR    0xd51b4400
#define MSR_FPSR    0xd51b4420
#define MRS_FPSR    0xd53b4420

/* Bits 23:22 are left for the size. */
static const Pattern scalar_floats[] = {
    { 0x1e200800, 0x00003000, DNM },    /* FMUL, FDIV, FADD, FSUB */
    { 0x1e200800, 0x00003000, DNM },
    { 0x1e200800, 0x00003000, DNM },
    { 0x1e204800, 0x00003000, DNM },    /* FMAX, FMIN, FMAXNM, FMINNM */
    { 0x1e208800, 0, DNM },             /* FNMUL */
    { 0x1f000000, 0x00208000, DNM | A },    /* FMADD and its relatives */
    { 0x1f000000, 0x00208000, DNM | A },
    { 0x1e204000, 0x00018000, DN },     /* FMOV, FABS, FNEG, FSQRT */
    { 0x1e21c000, 0, DN },              /* FSQRT */
    { 0x1e224000, 0x00018000, DN },     /* FCVT */
    { 0x1e244000, 0x00038000, DN },     /* FRINT */
    { 0x1e284000, 0x00018000, DN },     /* FRINT32, FRINT64 */
    { 0x1e202000, 0x00000010, NM },     /* FCMP, FCMPE */
    { 0x1e202008, 0x00000010, N },
    { 0x1e200400, 0x0000f01f, NM },     /* FCCMP, FCCMPE */
    { 0x1e200c00, 0x0000f000, DNM },    /* FCSEL */
    { 0x1e380000, 0x80010000, DN },     /* FCVTZS, FCVTZU */
    { 0x1e200000, 0x80190000, DN },     /* and with the other roundings */
    { 0x1e240000, 0x80010000, DN },
    { 0x1e188000, 0x80017c00, DN },     /* to fixed point */
    { 0x1e220000, 0x80010000, DN },     /* SCVTF, UCVTF */
    { 0x1e028000, 0x80017c00, DN },     /* from fixed point */
};

/* Bit 22 is left for the size. */
static const Pattern vector_floats[] = {
    { 0x0e20d400, 0x40800000, DNM },    /* FADD, FSUB */
    { 0x2e20dc00, 0x40002000, DNM },    /* FMUL, FDIV */
    { 0x0e20cc00, 0x40800000, DNM },    /* FMLA, FMLS */
    { 0x0e20c400, 0x60803800, DNM },    /* the rest with three operands */
    { 0x0e218800, 0x60807000, DN },     /* roundings, conversions, roots */
    { 0x0e216800, 0x40001000, DN },     /* FCVTN, FCVTL */
    { 0x0f801000, 0x4000c800, DNM },    /* by an element */
    { 0x5e218800, 0x20807000, DN },     /* conversions of one element */
};

static const Pattern vector_halves[] = {
    { 0x0e400400, 0x60803800, DNM },
    { 0x0e798800, 0x60807000, DN },
};

/* Bits 23:22 are left for the size. */
static const Pattern sve_floats[] = {
    { 0x65000000, 0x00000c00, DNM },    /* FADD, FSUB, FMUL, FTSMUL */
    { 0x65008000, 0x000f1c00, DN },     /* with a predicate */
    { 0x65200000, 0x0000fc00, DNM },    /* FMLA and its relatives */
};

static const Pattern crypto[] = {
    { 0x4e284800, 0x00003000, DN },     /* AES */
    { 0x4e284800, 0x00003000, DN },
    { 0x5e000000, 0x00003000, DNM },    /* SHA1C, SHA1P, SHA1M, SHA1SU0 */
    { 0x5e280800, 0x00001000, DN },     /* SHA1H, SHA1SU1 */
    { 0x5e004000, 0x00001000, DNM },    /* SHA256H, SHA256H2 */
    { 0x5e282800, 0, DN },              /* SHA256SU0 */
    { 0x5e006000, 0, DNM },             /* SHA256SU1 */
    { 0xce608000, 0x00000c00, DNM },    /* SHA512H, H2, SU1 and RAX1 */
    { 0xcec08000, 0, DN },              /* SHA512SU0 */
    { 0xce000000, 0x00200000, DNM | A },    /* EOR3, BCAX */
    { 0x0ee0e000, 0x40000000, DNM },    /* PMULL */
    { 0x1ac04000, 0x00001400, DNM },    /* CRC32 and CRC32C */
    { 0x1ac04800, 0x00001000, DNM },
    { 0x9ac04c00, 0x00001000, DNM },
};

/* An instruction here writes a general register only through bits 4:0. */
static const Pattern vectors[] = {
    { 0x0e200400, 0x60c0f800, DNM },    /* three of the same size */
    { 0x0e200400, 0x60c0f800, DNM },
    { 0x0e200000, 0x60c0f000, DNM },    /* widening and narrowing */
    { 0x0e200800, 0x60d1f000, DN },     /* two registers, and across lanes */
    { 0x0f000400, 0x607ff800, DN },     /* shifts and immediates */
    { 0x0f000000, 0x60fff800, DN },     /* by an element */
    { 0x0e000000, 0x60c0fc00, DNM },    /* permutations and copies */
    { 0x0e000000, 0xf1fffc00, DN },     /* all of Advanced SIMD */
    { 0x04000000, 0x00fffc00, DN },     /* SVE's integers */
    { 0x04000000, 0x01fffc00, DN },
    { 0x04000000, 0x61fffc00, DN },     /* all of SVE but its memory accesses */
    { 0x04000000, 0x61fffc00, DN },
};

static bool is_sve(uint32_t word)
{
    return (word >> 25 & 0xf) == 2;
}

/*
 * Without fresh operands, every register would soon hold a NaN. They come from
 * the first @choices quadwords of @kind in the pool at @base.
 */
static void emit_with_operands(uint32_t word, ValueKind kind, unsigned base,
                               unsigned choices)
{
    static const unsigned fields[] = { 5, 16, 10, 0 };

    for (unsigned i = 0; i < ARRAY_SIZE(fields); i++) {
        unsigned reg = word >> fields[i] & 31;

        if (reg >= FREE_REGISTERS || below(4) < 1 + i / 2) {
            continue;
        }
        /* LDR Q, then for SVE a DUP of that quadword */
        emit(0x3dc00000 | (kind * POOL_QUADS + below(choices)) << 10 |
             RN(base) | reg);
        if (is_sve(word)) {
            emit(0x05302000 | RN(reg) | reg);
        }
    }
    emit(word);
    emit_vector_sum(word & 31, is_sve(word));
    emit_sum(word & 31);
}

static uint32_t float_word(ValueKind kind)
{
    switch (below(8)) {
    case 0:
        return instance(ANY(sve_floats)) | (kind + 1) << 22;
    case 1:
    case 2:
        return kind == HALF ? instance(ANY(vector_halves)) :
               instance(ANY(vector_floats)) | (kind == DOUBLE) << 22;
    default:
        return instance(ANY(scalar_floats)) | ((kind - 1) & 3) << 22;
    }
}

/* A flag in FPSR shows only if the flag was clear and is read soon. */
static void emit_float_from(unsigned base, unsigned choices, bool watch_fpsr)
{
    ValueKind kind = one_in(4) ? below(INTEGER) : program.float_kind;

    if (watch_fpsr || one_in(6)) {
        emit_with_value(MSR_FPSR, random_fpsr());
    }
    emit_with_operands(float_word(kind), kind, base, choices);
    if (watch_fpsr || one_in(6)) {
        unsigned reg = destination();

        emit(MRS_FPSR | reg);
        emit_sum(reg);
    }
}

void emit_float(void)
{
    if (one_in(24)) {
        emit_with_value(MSR_FPCR, random_fpcr());
    }
    emit_float_from(X_POOL, POOL_QUADS, one_in(4));
}

void emit_float_sweep(void)
{
    unsigned base = scratch(), rate = program.sum_rate, top;

    emit(0xaa0003e0 | RM(X_POOL) | base);       /* MOV */
    top = program.here;
    program.sum_rate = 4;
    emit_float_from(base, POOL_QUADS / 2, true);
    program.sum_rate = rate;
    /* ADD 16, and TBZ on bit 9: half of a kind's quadwords */
    emit(0x91004000 | RN(base) | base);
    emit(0x36480000 | ((top - program.here) & 0x3fff) << 5 | base);
}

void emit_crypto(void)
{
    emit_with_operands(instance(ANY(crypto)), below(VALUE_KINDS), X_POOL,
                       POOL_QUADS);
}

uint32_t random_vector_word(void)
{
    return instance(ANY(vectors));
}

void emit_vector(void)
{
    emit_with_operands(random_vector_word(), below(VALUE_KINDS), X_POOL,
                       POOL_QUADS);
}
