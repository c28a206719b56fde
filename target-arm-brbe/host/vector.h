/*
 * 128-bit vectors in the host's registers, on x86-64 and arm64 alike
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * @esz is the size of a lane, as MO_8 to MO_64. Every function here is inlined,
 * and callers pass constants for @esz and @sign, so only one arm of each choice
 * is compiled. A mask has each lane all ones or all zeros.
 */

#ifndef TARGET_ARM_BRBE_HOST_VECTOR_H
#define TARGET_ARM_BRBE_HOST_VECTOR_H

#include "exec/memop.h"
#include "tcg/tcg-gvec-desc.h"

typedef uint8_t U8 __attribute__((vector_size(16)));
typedef uint16_t U16 __attribute__((vector_size(16)));
typedef uint32_t U32 __attribute__((vector_size(16)));
typedef uint64_t U64 __attribute__((vector_size(16)));
typedef int8_t S8 __attribute__((vector_size(16)));
typedef int16_t S16 __attribute__((vector_size(16)));
typedef int32_t S32 __attribute__((vector_size(16)));
typedef int64_t S64 __attribute__((vector_size(16)));
typedef float F32 __attribute__((vector_size(16)));
typedef double F64 __attribute__((vector_size(16)));
typedef U64 Vec;

/* Every function that handles a Vec needs VECTOR_CODE or VECTOR_INLINE. */
#define VECTOR_INLINE inline __attribute__((always_inline)) VECTOR_CODE

/*
 * Each host's header defines VECTOR_CODE and these:
 *
 * host_has_vectors()   whether VECTOR_CODE can run
 * vec_any(v)           whether any bit is set
 * vec_byte_bits(mask)  a bit for each byte
 * vec_lookup(t, i)     the byte of @t for each index in @i, or 0 from 16 on
 * vec_widen(v, ...)    the lanes of the low half, at twice their size
 * vec_fma(), vec_sqrt(), and vec_round_even(), _down(), _up() and _to_zero()
 */
#ifdef HOST_X86_64
#include "vector-x86_64.h"
#else
#include "vector-aarch64.h"
#endif

#define BY_SIZE(esz, b, h, s, d)                                        \
    ((esz) == MO_8 ? (Vec)(b) : (esz) == MO_16 ? (Vec)(h) :             \
     (esz) == MO_32 ? (Vec)(s) : (Vec)(d))

/* A C operator on each pair of lanes. @T is U or S. */
#define LANES(T, esz, a, op, b)                                         \
    BY_SIZE(esz, (T##8)(a) op(T##8)(b), (T##16)(a) op(T##16)(b),        \
            (T##32)(a) op(T##32)(b), (T##64)(a) op(T##64)(b))

/* The lane at @p, in every lane */
static VECTOR_INLINE Vec vec_load_dup(const void *p, MemOp esz)
{
    return BY_SIZE(esz, (U8) {} + (uint8_t)ldub_p(p),
                   (U16) {} + (uint16_t)lduw_he_p(p),
                   (U32) {} + (uint32_t)ldl_he_p(p), (U64) {} + ldq_he_p(p));
}

static VECTOR_INLINE Vec vec_dup(uint64_t x, MemOp esz)
{
    return BY_SIZE(esz, (U8) {} + (uint8_t)x, (U16) {} + (uint16_t)x,
                   (U32) {} + (uint32_t)x, (U64) {} + x);
}

static VECTOR_INLINE Vec vec_load(const void *p)
{
    Vec v;

    memcpy(&v, p, sizeof(v));
    return v;
}

static VECTOR_INLINE void vec_store(void *p, Vec v)
{
    memcpy(p, &v, sizeof(v));
}

static VECTOR_INLINE Vec vec_load_half(const void *p)
{
    return (Vec) { ldq_he_p(p), 0 };
}

/*
 * Load an Advanced SIMD register. Generated code often stores one in halves,
 * and a load that spans two recent stores stalls until both reach the cache.
 */
static VECTOR_INLINE Vec vec_load_halves(const void *p)
{
    const void *high = p + 8;

    /* Keep the compiler from merging the loads. */
    asm("" : "+r"(high));
    return (Vec) { ldq_he_p(p), ldq_he_p(high) };
}

/* Zero the register at @d from byte @from to byte @to, both multiples of 16. */
static VECTOR_INLINE void vec_clear(void *d, intptr_t from, intptr_t to)
{
    for (intptr_t i = from; i < to; i += 16) {
        vec_store(d + i, (Vec) {});
        /* A call to memset() would take longer than these few stores. */
        barrier();
    }
}

static VECTOR_INLINE Vec vec_select(Vec mask, Vec if_set, Vec if_clear)
{
    return (if_set & mask) | (if_clear & ~mask);
}

static VECTOR_INLINE Vec vec_add(Vec a, Vec b, MemOp esz)
{
    return LANES(U, esz, a, +, b);
}

static VECTOR_INLINE Vec vec_sub(Vec a, Vec b, MemOp esz)
{
    return LANES(U, esz, a, -, b);
}

static VECTOR_INLINE Vec vec_mul(Vec a, Vec b, MemOp esz)
{
    return LANES(U, esz, a, *, b);
}

static VECTOR_INLINE Vec vec_equal(Vec a, Vec b, MemOp esz)
{
    return LANES(U, esz, a, ==, b);
}

static VECTOR_INLINE Vec vec_greater(Vec a, Vec b, MemOp esz, bool sign)
{
    return sign ? LANES(S, esz, a, >, b) : LANES(U, esz, a, >, b);
}

static VECTOR_INLINE Vec vec_max(Vec a, Vec b, MemOp esz, bool sign)
{
    return vec_select(vec_greater(a, b, esz, sign), a, b);
}

static VECTOR_INLINE Vec vec_min(Vec a, Vec b, MemOp esz, bool sign)
{
    return vec_select(vec_greater(a, b, esz, sign), b, a);
}

/* The absolute difference */
static VECTOR_INLINE Vec vec_distance(Vec a, Vec b, MemOp esz, bool sign)
{
    return vec_sub(vec_max(a, b, esz, sign), vec_min(a, b, esz, sign), esz);
}

static VECTOR_INLINE Vec vec_shl(Vec a, int n, MemOp esz)
{
    return BY_SIZE(esz, (U8)a << n, (U16)a << n, (U32)a << n, a << n);
}

static VECTOR_INLINE Vec vec_shr(Vec a, int n, MemOp esz, bool sign)
{
    return sign ?
        BY_SIZE(esz, (S8)a >> n, (S16)a >> n, (S32)a >> n, (S64)a >> n) :
        BY_SIZE(esz, (U8)a >> n, (U16)a >> n, (U32)a >> n, a >> n);
}

/* Part @i of each lane, where parts have the size @part, extended to @esz */
static VECTOR_INLINE Vec vec_part(Vec a, int i, MemOp part, MemOp esz,
                                  bool sign)
{
    int spare = (8 << esz) - (8 << part);

    return vec_shr(vec_shl(a, spare - i * (8 << part), esz), spare, esz, sign);
}

#define BYTE_NUMBERS \
    ((U8) { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 })

/* The low half of each lane of twice the size @esz, and then 8 bytes of 0 */
static VECTOR_INLINE Vec vec_narrow(Vec a, MemOp esz)
{
    uint8_t lane_start = -(1 << esz);

    return vec_lookup(a, (Vec)(BYTE_NUMBERS + (BYTE_NUMBERS & lane_start)));
}

/* vec_lookup() in part @i of a table of several vectors */
static VECTOR_INLINE Vec vec_lookup_part(Vec part, int i, Vec indices)
{
    return vec_lookup(part, (Vec)((U8)indices - (uint8_t)(16 * i)));
}

/* The mask of the active lanes in the 16 bytes from @offset on, in SVE */
static VECTOR_INLINE Vec vec_active(const void *predicate, intptr_t offset,
                                    MemOp esz)
{
    const U8 bytes = { 1, 2, 4, 8, 16, 32, 64, 128,
                       1, 2, 4, 8, 16, 32, 64, 128 };
    Vec bits = vec_load_dup(predicate + offset / 8, MO_16);
    Vec own = BY_SIZE(esz, bytes,
                      ((U16) { 1, 4, 16, 64, 256, 1024, 4096, 16384 }),
                      ((U32) { 1, 16, 256, 4096 }), ((U64) { 1, 256 }));

    if (esz == MO_8) {
        bits = vec_lookup(bits, (Vec) { 0, 0x0101010101010101 });
    }
    return vec_equal(bits & own, own, esz);
}

/* The bits of a predicate's word that govern lanes */
static inline uint64_t governing_bits(MemOp esz)
{
    return UINT64_MAX / ((1 << (1 << esz)) - 1);
}

#endif
