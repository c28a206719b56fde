/*
 * Integer Advanced SIMD operations that QEMU's ops do lane by lane
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu.h"
#include "lanes.h"
#include "shuffles.h"
#include "vector.h"

/* The arguments of a LanesFn, and the constants that it is compiled for */
typedef struct Args {
    const void *d, *n, *m;
    uintptr_t extra;
    CPUARMState *env;
    MemOp esz, wide;
    bool u;
} Args;

#define VARIANT(name, is_u, size, result)                               \
    static VECTOR_CODE void name##_##is_u##_##size(                     \
        void *d, const void *n, const void *m, uintptr_t extra,         \
        CPUARMState *env)                                               \
    {                                                                   \
        const Args a = { d, n, m, extra, env, size, (size) + 1, is_u }; \
                                                                        \
        vec_store(d, result);                                           \
    }

/* Define a LanesOp for lanes of up to 32 bits. @result may use the Args a. */
#define OP(name, result)                                                \
    VARIANT(name, 0, 0, result) VARIANT(name, 1, 0, result)             \
    VARIANT(name, 0, 1, result) VARIANT(name, 1, 1, result)             \
    VARIANT(name, 0, 2, result) VARIANT(name, 1, 2, result)             \
    LanesOp lanes_##name = {                                            \
        { name##_0_0, name##_0_1, name##_0_2 },                         \
        { name##_1_0, name##_1_1, name##_1_2 },                         \
    };

#define D vec_load_halves(a.d)
#define N vec_load_halves(a.n)
#define M vec_load_halves(a.m)
#define M_LANE vec_load_dup(a.m, a.esz)
#define LONG_N vec_widen(vec_load_half(a.n), a.esz, !a.u)
#define LONG_M vec_widen(vec_load_half(a.m), a.esz, !a.u)
#define LONG_M_LANE vec_widen(M_LANE, a.esz, !a.u)

OP(addl, vec_add(LONG_N, LONG_M, a.wide))
OP(subl, vec_sub(LONG_N, LONG_M, a.wide))
OP(addw, vec_add(N, LONG_M, a.wide))
OP(subw, vec_sub(N, LONG_M, a.wide))
OP(abdl, vec_distance(LONG_N, LONG_M, a.wide, true))
OP(abal, vec_add(D, vec_distance(LONG_N, LONG_M, a.wide, true), a.wide))
OP(mull, vec_mul(LONG_N, LONG_M, a.wide))
OP(mlal, vec_add(D, vec_mul(LONG_N, LONG_M, a.wide), a.wide))
OP(mlsl, vec_sub(D, vec_mul(LONG_N, LONG_M, a.wide), a.wide))
OP(mull_by, vec_mul(LONG_N, LONG_M_LANE, a.wide))
OP(mlal_by, vec_add(D, vec_mul(LONG_N, LONG_M_LANE, a.wide), a.wide))
OP(mlsl_by, vec_sub(D, vec_mul(LONG_N, LONG_M_LANE, a.wide), a.wide))
OP(shll, vec_shl(LONG_N, a.extra, a.wide))

/* Zero the high half unless the Q bit is set. */
static VECTOR_INLINE Vec by_q(Args a, Vec v)
{
    return a.extra ? v : (Vec) { v[0], 0 };
}

OP(mul_by, by_q(a, vec_mul(N, M_LANE, a.esz)))
OP(mla_by, by_q(a, vec_add(D, vec_mul(N, M_LANE, a.esz), a.esz)))
OP(mls_by, by_q(a, vec_sub(D, vec_mul(N, M_LANE, a.esz), a.esz)))

static VECTOR_INLINE Vec count_ones(Vec v, MemOp esz)
{
    const Vec ones = (Vec)(U8) { 0, 1, 1, 2, 1, 2, 2, 3,
                                 1, 2, 2, 3, 2, 3, 3, 4 };
    const Vec nibble = vec_dup(15, MO_8);

    v = vec_lookup(ones, v & nibble) + vec_lookup(ones, v >> 4 & nibble);
    /* The product's top byte is the sum of the lane's bytes. */
    return vec_shr(vec_mul(v, vec_dup(1, MO_8), esz), (8 << esz) - 8, esz,
                   false);
}

static VECTOR_INLINE Vec count_leading_zeros(Vec v, MemOp esz)
{
    const int bits = 8 << esz;

#pragma GCC unroll 5
    for (int shift = 1; shift < bits; shift *= 2) {
        v |= vec_shr(v, shift, esz, false);
    }
    return count_ones(~v, esz);
}

OP(cnt, by_q(a, count_ones(N, a.esz)))
OP(clz, by_q(a, count_leading_zeros(N, a.esz)))

static VECTOR_INLINE void note_saturation(Args a, Vec saturated)
{
    /* Whether a lane saturates depends on the data, so do not branch. */
    a.env->vfp.qc[0] |= vec_any(saturated);
}

static VECTOR_INLINE Vec shift_right(Vec v, int shift, MemOp esz, bool sign,
                                     bool rounds)
{
    Vec half = {};

    if (rounds) {
        half = vec_shr(v, shift - 1, esz, false) & vec_dup(1, esz);
    }
    return vec_add(vec_shr(v, shift, esz, sign), half, esz);
}

/* SQDMULH of the even or the odd lanes, in the low halves of wide lanes */
static VECTOR_INLINE Vec doubled_high(Args a, Vec n, Vec m, int part)
{
    Vec product = vec_mul(vec_part(n, part, a.esz, a.wide, true),
                          vec_part(m, part, a.esz, a.wide, true), a.wide);

    return shift_right(product, (8 << a.esz) - 1, a.wide, false, a.u);
}

static VECTOR_INLINE Vec sqdmulh(Args a, Vec n, Vec m)
{
    int bits = 8 << a.esz;
    Vec least = vec_dup(1u << (bits - 1), a.esz);
    Vec saturated = vec_equal(n, least, a.esz) & vec_equal(m, least, a.esz);

    note_saturation(a, saturated);
    return (vec_part(doubled_high(a, n, m, 0), 0, a.esz, a.wide, false) |
            vec_shl(doubled_high(a, n, m, 1), bits, a.wide)) ^ saturated;
}

OP(sqdmulh, sqdmulh(a, by_q(a, N), M))
OP(sqdmulh_by, sqdmulh(a, by_q(a, N), M_LANE))

/* Narrow @v into the half of the destination that the Q bit names. */
static VECTOR_INLINE Vec narrow(Args a, Vec v)
{
    v = vec_narrow(v, a.esz);
    return a.extra & 1 ? (Vec) { ldq_he_p(a.d), v[0] } : v;
}

static VECTOR_INLINE Vec high_halves(Args a, Vec v)
{
    return narrow(a, shift_right(v, 8 << a.esz, a.wide, false, a.u));
}

OP(addhn, high_halves(a, vec_add(N, M, a.wide)))
OP(subhn, high_halves(a, vec_sub(N, M, a.wide)))

static VECTOR_INLINE Vec saturating_shift(Args a, bool from_signed,
                                          bool to_signed, bool rounds)
{
    uint64_t greatest = MAKE_64BIT_MASK(0, (8 << a.esz) - to_signed);
    Vec v = shift_right(N, a.extra >> 1, a.wide, from_signed, rounds);
    Vec r = vec_min(v, vec_dup(greatest, a.wide), a.wide, from_signed);

    if (from_signed) {
        r = vec_max(r, vec_dup(to_signed ? ~greatest : 0, a.wide), a.wide,
                    true);
    }
    note_saturation(a, r ^ v);
    return narrow(a, r);
}

static VECTOR_INLINE Vec narrowing_shift(Args a, bool rounds)
{
    return a.u ? saturating_shift(a, true, false, rounds) :
           narrow(a, shift_right(N, a.extra >> 1, a.wide, false, rounds));
}

OP(shrn, narrowing_shift(a, false))
OP(rshrn, narrowing_shift(a, true))
OP(qshrn, saturating_shift(a, !a.u, !a.u, false))
OP(qrshrn, saturating_shift(a, !a.u, !a.u, true))

typedef enum { SUM, GREATEST, LEAST } Fold;

static VECTOR_INLINE Vec fold(Args a, Fold how, Vec x, Vec y)
{
    return how == SUM ? vec_add(x, y, a.esz) :
           how == GREATEST ? vec_max(x, y, a.esz, !a.u) :
           vec_min(x, y, a.esz, !a.u);
}

static VECTOR_INLINE Vec across(Args a, Fold how)
{
    const int bits = 8 << a.esz;
    Vec v = N;

    v = fold(a, how, v, (Vec) { v[1], v[0] });
#pragma GCC unroll 3
    for (int shift = 32; shift >= bits; shift /= 2) {
        v = fold(a, how, v, v >> shift);
    }
    return v & (Vec) { MAKE_64BIT_MASK(0, bits), 0 };
}

OP(addv, across(a, SUM))
OP(maxv, across(a, GREATEST))
OP(minv, across(a, LEAST))

static VECTOR_INLINE Vec shuffle(Vec n, Vec m, const Shuffle *how)
{
    Vec indices = vec_load(how);

    return vec_lookup(n, indices) | vec_lookup_part(m, 1, indices);
}

static VECTOR_INLINE Vec pairwise(Args a, Fold how)
{
    const Shuffle *uzp = (const Shuffle *)a.extra;
    Vec n = N, m = M;

    return fold(a, how, shuffle(n, m, &uzp[0]), shuffle(n, m, &uzp[1]));
}

OP(addp, pairwise(a, SUM))
OP(maxp, pairwise(a, GREATEST))
OP(minp, pairwise(a, LEAST))

VECTOR_CODE void lanes_shuffle(void *d, const void *n, const void *m,
                               uintptr_t extra, CPUARMState *env)
{
    vec_store(d, shuffle(vec_load_halves(n), vec_load_halves(m),
                         (const Shuffle *)extra));
}
