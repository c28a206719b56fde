/*
 * What vector.h needs of an x86-64 host
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_HOST_VECTOR_X86_64_H
#define TARGET_ARM_BRBE_HOST_VECTOR_X86_64_H

#include <immintrin.h>

#define VECTOR_CODE __attribute__((target("avx2,fma")))

static inline bool host_has_vectors(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

static VECTOR_INLINE bool vec_any(Vec v)
{
    return !_mm_testz_si128((__m128i)v, (__m128i)v);
}

static VECTOR_INLINE unsigned vec_byte_bits(Vec mask)
{
    return _mm_movemask_epi8((__m128i)mask);
}

static VECTOR_INLINE Vec vec_lookup(Vec table, Vec indices)
{
    /* PSHUFB gives 0 only for an index with its top bit set. */
    __m128i clamped = _mm_adds_epu8((__m128i)indices, _mm_set1_epi8(0x70));

    return (Vec)_mm_shuffle_epi8((__m128i)table, clamped);
}

static VECTOR_INLINE Vec vec_widen(Vec v, MemOp esz, bool sign)
{
    __m128i x = (__m128i)v;

    switch (esz) {
    case MO_8:
        return (Vec)(sign ? _mm_cvtepi8_epi16(x) : _mm_cvtepu8_epi16(x));
    case MO_16:
        return (Vec)(sign ? _mm_cvtepi16_epi32(x) : _mm_cvtepu16_epi32(x));
    default:
        return (Vec)(sign ? _mm_cvtepi32_epi64(x) : _mm_cvtepu32_epi64(x));
    }
}

static VECTOR_INLINE Vec vec_fma(Vec a, Vec b, Vec addend, MemOp esz)
{
    return esz == MO_32 ? (Vec)_mm_fmadd_ps((F32)a, (F32)b, (F32)addend)
                        : (Vec)_mm_fmadd_pd((F64)a, (F64)b, (F64)addend);
}

static VECTOR_INLINE Vec vec_sqrt(Vec a, MemOp esz)
{
    return esz == MO_32 ? (Vec)_mm_sqrt_ps((F32)a) : (Vec)_mm_sqrt_pd((F64)a);
}

#define ROUNDING(name, mode)                                            \
    static VECTOR_INLINE Vec name(Vec a, MemOp esz)                     \
    {                                                                   \
        return esz == MO_32 ? (Vec)_mm_round_ps((F32)a, mode)           \
                            : (Vec)_mm_round_pd((F64)a, mode);          \
    }

ROUNDING(vec_round_even, _MM_FROUND_TO_NEAREST_INT)
ROUNDING(vec_round_down, _MM_FROUND_TO_NEG_INF)
ROUNDING(vec_round_up, _MM_FROUND_TO_POS_INF)
ROUNDING(vec_round_to_zero, _MM_FROUND_TO_ZERO)

#endif
