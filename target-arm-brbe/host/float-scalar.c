/*
 * Substitutes for the helpers of scalar floating point
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "substitute.h"
#include "fp.h"

/* By the suffix of a helper's name */
typedef float32 Bits_s;
typedef float64 Bits_d;

static VECTOR_INLINE bool scalar(FloatOp op, uint64_t *result, uint64_t a,
                                 uint64_t b, uint64_t c, MemOp esz,
                                 const float_status *status)
{
    FloatResult r;

    if (unlikely(!fp_may_do(op, status))) {
        return false;
    }
    r = fp_do(op, vec_dup(a, esz), vec_dup(b, esz), vec_dup(c, esz), esz,
              status);
    *result = r.value[0];
    return likely(!r.has_doubt);
}

#define BINARY(name, op, p)                                             \
    static VECTOR_CODE Bits_##p host_##name(Bits_##p a, Bits_##p b,     \
                                            float_status *status)       \
    {                                                                   \
        uint64_t r;                                                     \
                                                                        \
        if (scalar(op, &r, a, b, a, ESZ_##p, status)) {                 \
            return r;                                                   \
        }                                                               \
        return helper_##name(a, b, status);                             \
    }

#define MULADD(name, op, p)                                             \
    static VECTOR_CODE Bits_##p host_##name(Bits_##p a, Bits_##p b,     \
                                            Bits_##p c, float_status *status) \
    {                                                                   \
        uint64_t r;                                                     \
                                                                        \
        if (scalar(op, &r, a, b, c, ESZ_##p, status)) {                 \
            return r;                                                   \
        }                                                               \
        return helper_##name(a, b, c, status);                          \
    }

#define UNARY_OP(name, op, p)                                           \
    static VECTOR_CODE Bits_##p host_##name(Bits_##p a, float_status *status) \
    {                                                                   \
        uint64_t r;                                                     \
                                                                        \
        if (scalar(op, &r, a, a, a, ESZ_##p, status)) {                 \
            return r;                                                   \
        }                                                               \
        return helper_##name(a, status);                                \
    }

/* NZCV after a comparison, or 0 if softfloat has to say */
static VECTOR_INLINE uint32_t compare(Vec a, Vec b, MemOp esz,
                                      const float_status *status)
{
    FloatResult equal = fp_do(FP_EQ, a, b, a, esz, status);
    uint32_t less = FLOATS(esz, a, <, b)[0];

    if (equal.has_doubt) {
        return 0;
    }
    return (less & PSTATE_N) | (equal.value[0] & PSTATE_Z) | (~less & PSTATE_C);
}

#define COMPARE(name, p)                                                \
    static VECTOR_CODE uint64_t host_##name(Bits_##p a, Bits_##p b,     \
                                            float_status *status)       \
    {                                                                   \
        uint32_t nzcv = compare(vec_dup(a, ESZ_##p), vec_dup(b, ESZ_##p), \
                                ESZ_##p, status);                       \
                                                                        \
        return likely(nzcv) ? nzcv : helper_##name(a, b, status);       \
    }

/* FRINT, other than FRINTX, never raises Inexact. */
#define ROUND(name, p)                                                  \
    static VECTOR_CODE Bits_##p host_##name(Bits_##p a, float_status *status) \
    {                                                                   \
        FloatResult r = fp_round(vec_dup(a, ESZ_##p),                   \
                                 get_float_rounding_mode(status), ESZ_##p); \
                                                                        \
        return r.has_doubt ? helper_##name(a, status) : r.value[0];     \
    }

/* The helper returns a @type, which may be wider than the size @to. */
#define TO_INTEGER(name, p, type, to, sign)                             \
    static VECTOR_CODE type host_##name(Bits_##p a, uint32_t scale,     \
                                        float_status *status)           \
    {                                                                   \
        FloatResult r = fp_round_to_fit(vec_dup(a, ESZ_##p),            \
                                        get_float_rounding_mode(status), \
                                        ESZ_##p, to, sign, status);     \
                                                                        \
        if (scale || r.has_doubt) {                                     \
            return helper_##name(a, scale, status);                     \
        }                                                               \
        return ESZ_##p == MO_32 ? (int64_t)((F32)r.value)[0]            \
                                : (int64_t)((F64)r.value)[0];           \
    }

static VECTOR_CODE float64 host_vfp_fcvtds(float32 a, float_status *status)
{
    Vec v = vec_dup(a, MO_32);

    if (vec_any(~fp_is_plain(v, MO_32))) {
        return helper_vfp_fcvtds(a, status);
    }
    return fp_dup(((F32)v)[0], MO_64)[0];
}

static VECTOR_CODE float32 host_vfp_fcvtsd(float64 a, float_status *status)
{
    Vec v = vec_dup(a, MO_64);
    Vec r = fp_dup(((F64)v)[0], MO_32);

    if (!fp_may_round(status) ||
        vec_any(fp_is_extreme(r, MO_32) & ~fp_is_zero(v, MO_64))) {
        return helper_vfp_fcvtsd(a, status);
    }
    return r[0];
}

#define FROM_INTEGER(name, p, sign)                                     \
    static VECTOR_CODE Bits_##p host_##name(uint64_t a, uint32_t scale, \
                                            float_status *status)       \
    {                                                                   \
        int64_t x = a;                                                  \
                                                                        \
        if (scale || (!(sign) && x < 0) || !fp_may_round(status)) {     \
            return helper_##name(a, scale, status);                     \
        }                                                               \
        return ESZ_##p == MO_32 ? ((U32)(F32) { x })[0]                 \
                                : ((U64)(F64) { x })[0];                \
    }

#define FOR_PRECISION(X, p)                                             \
    X(BINARY, vfp_add##p, FP_ADD, p)                                    \
    X(BINARY, vfp_sub##p, FP_SUB, p)                                    \
    X(BINARY, vfp_mul##p, FP_MUL, p)                                    \
    X(BINARY, vfp_div##p, FP_DIV, p)                                    \
    X(BINARY, vfp_max##p, FP_MAX, p)                                    \
    X(BINARY, vfp_min##p, FP_MIN, p)                                    \
    X(BINARY, vfp_maxnum##p, FP_MAX, p)                                 \
    X(BINARY, vfp_minnum##p, FP_MIN, p)                                 \
    X(MULADD, vfp_muladd##p, FP_FMA, p)                                 \
    X(UNARY_OP, vfp_sqrt##p, FP_SQRT, p)                                \
    X(COMPARE, vfp_cmp##p##_a64, p)                                     \
    X(COMPARE, vfp_cmpe##p##_a64, p)                                    \
    X(ROUND, rint##p, p)                                                \
    X(TO_INTEGER, vfp_tosq##p, p, uint64_t, MO_64, true)                \
    X(TO_INTEGER, vfp_touq##p, p, uint64_t, MO_64, false)               \
    X(FROM_INTEGER, vfp_sqto##p, p, true)                               \
    X(FROM_INTEGER, vfp_uqto##p, p, false)

#define FOR_ALL(X)                                                      \
    FOR_PRECISION(X, s)                                                 \
    FOR_PRECISION(X, d)                                                 \
    X(TO_INTEGER, vfp_tosls, s, uint32_t, MO_32, true)                  \
    X(TO_INTEGER, vfp_touls, s, uint32_t, MO_32, false)                 \
    X(TO_INTEGER, vfp_tosld, d, uint64_t, MO_32, true)                  \
    X(TO_INTEGER, vfp_tould, d, uint64_t, MO_32, false)

FOR_ALL(DEFINE_SUBSTITUTE)

void substitute_float_scalar(void)
{
    FOR_ALL(INSTALL_SUBSTITUTE)
    SUBSTITUTE(vfp_fcvtds);
    SUBSTITUTE(vfp_fcvtsd);
}
