/*
 * When the host's floating point gives Arm's result and flags
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * IEEE 754 fixes the result unless a NaN, a denormal, an overflow or an
 * underflow is involved, and so no control in FPCR matters but the rounding
 * mode. The only flag that can then be raised is Inexact. Reading the host's
 * flags is slow, so arithmetic is done here only once Inexact is set.
 *
 * @esz is MO_32 or MO_64. A scalar is handled as a vector of equal lanes.
 */

#ifndef TARGET_ARM_BRBE_HOST_FP_H
#define TARGET_ARM_BRBE_HOST_FP_H

#include <float.h>
#include "fpu/softfloat.h"
#include "vector.h"

typedef enum FloatOp {
    /* These round. FP_FMA is a * b + c, and FP_FMS is -a * b + c. */
    FP_ADD, FP_SUB, FP_ABD, FP_MUL, FP_DIV, FP_FMA, FP_FMS, FP_SQRT,
    /* These are exact. A comparison gives a mask. */
    FP_MAX, FP_MIN, FP_EQ, FP_GE, FP_GT,
} FloatOp;

typedef struct FloatResult {
    Vec value;
    Vec doubt;                  /* the mask of lanes that need softfloat */
} FloatResult;

#define FLOATS(esz, a, op, b) \
    ((esz) == MO_32 ? (Vec)((F32)(a) op(F32)(b)) : (Vec)((F64)(a) op(F64)(b)))

static inline bool fp_is_inexact(const float_status *status)
{
    return get_float_exception_flags(status) & float_flag_inexact;
}

/* Whether the host rounds as the guest does, with no flag left to raise */
static inline bool fp_may_round(const float_status *status)
{
    return fp_is_inexact(status) &&
           get_float_rounding_mode(status) == float_round_nearest_even;
}

static inline bool fp_may_do(FloatOp op, const float_status *status)
{
    return op >= FP_MAX || fp_may_round(status);
}

static VECTOR_INLINE Vec fp_dup(double x, MemOp esz)
{
    return esz == MO_32 ? (Vec)((F32) { x, x, x, x }) : (Vec)((F64) { x, x });
}

static VECTOR_INLINE Vec fp_abs(Vec a, MemOp esz)
{
    return a & ~fp_dup(-0.0, esz);
}

static VECTOR_INLINE Vec fp_is_zero(Vec a, MemOp esz)
{
    return FLOATS(esz, a, ==, fp_dup(0, esz));
}

static VECTOR_INLINE Vec fp_least_normal(MemOp esz)
{
    return fp_dup(esz == MO_32 ? FLT_MIN : DBL_MIN, esz);
}

/* The lanes that are neither a NaN nor a denormal */
static VECTOR_INLINE Vec fp_is_plain(Vec a, MemOp esz)
{
    return FLOATS(esz, fp_abs(a, esz), >=, fp_least_normal(esz)) |
           fp_is_zero(a, esz);
}

/* The lanes of a result that can have neither overflowed nor underflowed */
static VECTOR_INLINE Vec fp_is_in_range(Vec a, MemOp esz)
{
    Vec greatest = fp_dup(esz == MO_32 ? FLT_MAX : DBL_MAX, esz);

    return FLOATS(esz, fp_abs(a, esz), >, fp_least_normal(esz)) &
           FLOATS(esz, fp_abs(a, esz), <=, greatest);
}

/* Needs fp_may_do(). For an operand that @op lacks, pass @a again. */
static VECTOR_INLINE FloatResult fp_do(FloatOp op, Vec a, Vec b, Vec c,
                                       MemOp esz)
{
    Vec plain = fp_is_plain(a, esz) & fp_is_plain(b, esz) & fp_is_plain(c, esz);
    Vec zero_is_exact = ~(Vec) {};
    Vec r;

    switch (op) {
    case FP_ADD:
        r = FLOATS(esz, a, +, b);
        break;
    case FP_SUB:
        r = FLOATS(esz, a, -, b);
        break;
    case FP_ABD:
        r = fp_abs(FLOATS(esz, a, -, b), esz);
        break;
    case FP_MUL:
        r = FLOATS(esz, a, *, b);
        zero_is_exact = fp_is_zero(a, esz) | fp_is_zero(b, esz);
        break;
    case FP_DIV:
        r = FLOATS(esz, a, /, b);
        zero_is_exact = fp_is_zero(a, esz);
        break;
    case FP_FMA:
    case FP_FMS:
        r = vec_fma(op == FP_FMS ? a ^ fp_dup(-0.0, esz) : a, b, c, esz);
        zero_is_exact = fp_is_zero(a, esz) | fp_is_zero(b, esz);
        break;
    case FP_SQRT:
        r = vec_sqrt(a, esz);
        break;
    case FP_MAX:
        /* Equal lanes differ at most in the sign of a zero. */
        r = (a | FLOATS(esz, a, <, b)) & (b | FLOATS(esz, b, <, a));
        break;
    case FP_MIN:
        r = (a & FLOATS(esz, a, <=, b)) | (b & FLOATS(esz, b, <=, a));
        break;
    case FP_EQ:
        r = FLOATS(esz, a, ==, b);
        break;
    case FP_GE:
        r = FLOATS(esz, a, >=, b);
        break;
    default:
        r = FLOATS(esz, a, >, b);
        break;
    }
    if (op < FP_MAX) {
        plain &= fp_is_in_range(r, esz) | (fp_is_zero(r, esz) & zero_is_exact);
    }
    return (FloatResult) { r, ~plain };
}

/* Round to integers. The caller has to see to Inexact. */
static VECTOR_INLINE FloatResult fp_round(Vec a, FloatRoundMode mode, MemOp esz)
{
    Vec doubt = ~fp_is_plain(a, esz);
    Vec whole = vec_round_to_zero(a, esz);
    Vec step, is_far;

    switch (mode) {
    case float_round_to_zero:
        return (FloatResult) { whole, doubt };
    case float_round_nearest_even:
        return (FloatResult) { vec_round_even(a, esz), doubt };
    case float_round_down:
        return (FloatResult) { vec_round_down(a, esz), doubt };
    case float_round_up:
        return (FloatResult) { vec_round_up(a, esz), doubt };
    case float_round_ties_away:
        step = fp_dup(1, esz) | (a & fp_dup(-0.0, esz));
        is_far = FLOATS(esz, fp_abs(FLOATS(esz, a, -, whole), esz), >=,
                        fp_dup(0.5, esz));
        return (FloatResult) {
            vec_select(is_far, FLOATS(esz, whole, +, step), whole), doubt
        };
    default:
        return (FloatResult) { a, ~(Vec) {} };
    }
}

/*
 * fp_round(), ahead of a conversion to an integer of the size @to. Unsigned
 * integers with the top bit set are left in doubt, so the host can always
 * convert to signed ones.
 */
static VECTOR_INLINE FloatResult fp_round_to_fit(Vec a, FloatRoundMode mode,
                                                 MemOp esz, MemOp to, bool sign,
                                                 const float_status *status)
{
    FloatResult r = fp_round(a, mode, esz);
    double limit = to == MO_32 ? 0x1p31 : 0x1p63;

    r.doubt |= FLOATS(esz, r.value, >=, fp_dup(limit, esz)) |
               FLOATS(esz, r.value, <, fp_dup(sign ? -limit : 0, esz));
    if (!fp_is_inexact(status)) {
        r.doubt |= FLOATS(esz, r.value, !=, a);
    }
    return r;
}

#endif
