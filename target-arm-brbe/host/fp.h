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
    bool has_doubt;             /* whether any lane does */
} FloatResult;

static VECTOR_INLINE FloatResult fp_result(Vec value, Vec doubt)
{
    return (FloatResult) { value, doubt, vec_any(doubt) };
}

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

/* Whether a denormal operand is like any other: FPCR has no FZ, FIZ or AH. */
static inline bool fp_takes_denormals(const float_status *status)
{
    return !status->flush_inputs_to_zero && status->tininess_before_rounding;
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

/* The lanes of a result that may have overflowed or underflowed, or are 0 */
static VECTOR_INLINE Vec fp_is_extreme(Vec a, MemOp esz)
{
    uint64_t least = esz == MO_32 ? 0x00800001 : 0x0010000000000001;
    uint64_t greatest = esz == MO_32 ? 0x7f7fffff : 0x7fefffffffffffff;
    uint64_t bias = (1ull << ((8 << esz) - 1)) - 2 * least;

    /* Shift the sign out, and move @least to the lowest signed integer. */
    return vec_greater(vec_add(vec_add(a, a, esz), vec_dup(bias, esz), esz),
                       vec_dup(2 * greatest + bias, esz), esz, true);
}

static VECTOR_INLINE Vec fp_value(FloatOp op, Vec a, Vec b, Vec c, MemOp esz)
{
    switch (op) {
    case FP_ADD:
        return FLOATS(esz, a, +, b);
    case FP_SUB:
        return FLOATS(esz, a, -, b);
    case FP_ABD:
        return fp_abs(FLOATS(esz, a, -, b), esz);
    case FP_MUL:
        return FLOATS(esz, a, *, b);
    case FP_DIV:
        return FLOATS(esz, a, /, b);
    case FP_FMA:
        return vec_fma(a, b, c, esz);
    case FP_FMS:
        return vec_fma(a ^ fp_dup(-0.0, esz), b, c, esz);
    case FP_SQRT:
        return vec_sqrt(a, esz);
    case FP_MAX:
        /* Equal lanes differ at most in the sign of a zero. */
        return (a | FLOATS(esz, a, <, b)) & (b | FLOATS(esz, b, <, a));
    case FP_MIN:
        return (a & FLOATS(esz, a, <=, b)) | (b & FLOATS(esz, b, <=, a));
    case FP_EQ:
        return FLOATS(esz, a, ==, b);
    case FP_GE:
        return FLOATS(esz, a, >=, b);
    default:
        return FLOATS(esz, a, >, b);
    }
}

/* The lanes in which a result of 0 cannot come from an underflow */
static VECTOR_INLINE Vec fp_zero_is_exact(FloatOp op, Vec a, Vec b, MemOp esz)
{
    switch (op) {
    case FP_MUL:
    case FP_FMA:
    case FP_FMS:
        return fp_is_zero(a, esz) | fp_is_zero(b, esz);
    case FP_DIV:
        return fp_is_zero(a, esz);
    default:
        return ~(Vec) {};
    }
}

/* Needs fp_may_do(). For an operand that @op lacks, pass @a again. */
static VECTOR_INLINE FloatResult fp_do(FloatOp op, Vec a, Vec b, Vec c,
                                       MemOp esz, const float_status *status)
{
    Vec r = fp_value(op, a, b, c, esz);
    /* Arithmetic on a NaN gives a NaN, so the result tells all. */
    Vec doubt = op < FP_MAX ? fp_is_extreme(r, esz) :
                FLOATS(esz, a, !=, a) | FLOATS(esz, b, !=, b);

    if (likely(fp_takes_denormals(status) && !vec_any(doubt))) {
        return (FloatResult) { r, {}, false };
    }
    if (op < FP_MAX) {
        doubt &= ~(fp_is_zero(r, esz) & fp_zero_is_exact(op, a, b, esz));
    }
    return fp_result(r, doubt | ~(fp_is_plain(a, esz) & fp_is_plain(b, esz) &
                                  fp_is_plain(c, esz)));
}

/* Round to integers. The caller has to see to Inexact. */
static VECTOR_INLINE FloatResult fp_round(Vec a, FloatRoundMode mode, MemOp esz)
{
    Vec doubt = ~fp_is_plain(a, esz);
    Vec whole = vec_round_to_zero(a, esz);
    Vec step, is_far;

    switch (mode) {
    case float_round_to_zero:
        return fp_result(whole, doubt);
    case float_round_nearest_even:
        return fp_result(vec_round_even(a, esz), doubt);
    case float_round_down:
        return fp_result(vec_round_down(a, esz), doubt);
    case float_round_up:
        return fp_result(vec_round_up(a, esz), doubt);
    case float_round_ties_away:
        step = fp_dup(1, esz) | (a & fp_dup(-0.0, esz));
        is_far = FLOATS(esz, fp_abs(FLOATS(esz, a, -, whole), esz), >=,
                        fp_dup(0.5, esz));
        return fp_result(vec_select(is_far, FLOATS(esz, whole, +, step), whole),
                         doubt);
    default:
        return fp_result(a, ~(Vec) {});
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
    return fp_result(r.value, r.doubt);
}

#endif
