/*
 * Substitutes for the integer helpers of SVE, and for TBL and dot products
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "substitute.h"
#include "vector.h"

/* @result is an expression in the lanes n and m, of the size esz. */
#define MERGING(name, p, result)                                        \
    static VECTOR_CODE void host_##name(void *vd, void *vn, void *vm,   \
                                        void *g, uint32_t desc)         \
    {                                                                   \
        const MemOp esz = ESZ_##p;                                      \
                                                                        \
        for (intptr_t i = 0; i < simd_oprsz(desc); i += 16) {           \
            Vec n = vec_load(vn + i), m = vec_load(vm + i);             \
                                                                        \
            vec_store(vd + i, vec_select(vec_active(g, i, esz), result, \
                                         vec_load(vd + i)));            \
        }                                                               \
    }

#define MULTIPLY_ADD(name, p, combine)                                  \
    static VECTOR_CODE void host_##name(void *d, void *a, void *n, void *m, \
                                        void *g, uint32_t desc)         \
    {                                                                   \
        for (intptr_t i = 0; i < simd_oprsz(desc); i += 16) {           \
            Vec product = vec_mul(vec_load(n + i), vec_load(m + i), ESZ_##p); \
            Vec sum = combine(vec_load(a + i), product, ESZ_##p);       \
                                                                        \
            vec_store(d + i, vec_select(vec_active(g, i, ESZ_##p), sum, \
                                        vec_load(d + i)));              \
        }                                                               \
    }

#define SELECT(name, p)                                                 \
    static VECTOR_CODE void host_##name(void *d, void *n, void *m, void *g, \
                                        uint32_t desc)                  \
    {                                                                   \
        for (intptr_t i = 0; i < simd_oprsz(desc); i += 16) {           \
            vec_store(d + i, vec_select(vec_active(g, i, ESZ_##p),      \
                                        vec_load(n + i), vec_load(m + i))); \
        }                                                               \
    }

typedef enum { EQ, NE, GT, GE, LT, LE } Relation;

static VECTOR_INLINE Vec holds(Relation relation, Vec n, Vec m, MemOp esz,
                               bool sign)
{
    switch (relation) {
    case EQ:
        return vec_equal(n, m, esz);
    case NE:
        return ~vec_equal(n, m, esz);
    case GT:
        return vec_greater(n, m, esz, sign);
    case GE:
        return ~vec_greater(m, n, esz, sign);
    case LT:
        return vec_greater(m, n, esz, sign);
    default:
        return ~vec_greater(n, m, esz, sign);
    }
}

/*
 * Compare @n with @m, or with the descriptor's data if @m is NULL. Returns the
 * flags as do_pred_flags() takes them: N in bit 31, !Z in bit 1 and C in bit 0.
 */
static VECTOR_INLINE uint32_t compare(uint64_t *d, void *n, void *m,
                                      const uint64_t *g, uint32_t desc,
                                      Relation relation, MemOp esz, bool sign)
{
    Vec immediate = vec_dup(simd_data(desc), esz);
    intptr_t size = simd_oprsz(desc);
    bool seen = false, first = false, any = false, last = false;

    for (intptr_t start = 0; start < size; start += 64) {
        intptr_t bytes = MIN(size - start, 64);
        uint64_t active = g[start / 64] & governing_bits(esz);
        uint64_t bits = 0;

        for (intptr_t i = 0; i < bytes; i += 16) {
            Vec mask = holds(relation, vec_load(n + start + i),
                             m ? vec_load(m + start + i) : immediate,
                             esz, sign);

            bits |= (uint64_t)vec_byte_bits(mask) << i;
        }
        bits &= active;
        d[start / 64] = bits;
        if (active) {
            first = seen ? first : bits & -active;
            last = bits > (active ^ bits);
            any |= bits != 0;
            seen = true;
        }
    }
    return (uint32_t)first << 31 | any << 1 | !last;
}

#define COMPARE(name, p, relation, sign)                                \
    static VECTOR_CODE uint32_t host_##name(void *d, void *n, void *m,  \
                                            void *g, uint32_t desc)     \
    {                                                                   \
        return compare(d, n, m, g, desc, relation, ESZ_##p, sign);      \
    }

#define COMPARE_IMMEDIATE(name, p, relation, sign)                      \
    static VECTOR_CODE uint32_t host_##name(void *d, void *n, void *g,  \
                                            uint32_t desc)              \
    {                                                                   \
        return compare(d, n, NULL, g, desc, relation, ESZ_##p, sign);   \
    }

/* Each word of @sum plus the four products of the bytes at its place */
static VECTOR_INLINE Vec dot(Vec sum, Vec n, Vec m, bool sign)
{
    /* The product of two bytes fits in 16 bits. */
    Vec even = vec_mul(vec_part(n, 0, MO_8, MO_16, sign),
                       vec_part(m, 0, MO_8, MO_16, sign), MO_16);
    Vec odd = vec_mul(vec_part(n, 1, MO_8, MO_16, sign),
                      vec_part(m, 1, MO_8, MO_16, sign), MO_16);

    return (Vec)((U32)sum + (U32)vec_part(even, 0, MO_16, MO_32, sign) +
                 (U32)vec_part(even, 1, MO_16, MO_32, sign) +
                 (U32)vec_part(odd, 0, MO_16, MO_32, sign) +
                 (U32)vec_part(odd, 1, MO_16, MO_32, sign));
}

#define DOT(name, sign, is_indexed)                                     \
    static VECTOR_CODE void host_##name(void *d, void *n, void *m, void *a, \
                                        uint32_t desc)                  \
    {                                                                   \
        intptr_t size = simd_oprsz(desc);                               \
                                                                        \
        if (size == 8) {                                                \
            helper_##name(d, n, m, a, desc);                            \
            return;                                                     \
        }                                                               \
        for (intptr_t i = 0; i < size; i += 16) {                       \
            Vec factors = (is_indexed) ?                                \
                vec_load_dup(m + i + 4 * simd_data(desc), MO_32) :      \
                vec_load_halves(m + i);                                 \
                                                                        \
            vec_store(d + i, dot(vec_load(a + i), vec_load_halves(n + i), \
                                 factors, sign));                       \
        }                                                               \
        vec_clear(d, size, simd_maxsz(desc));                           \
    }

static VECTOR_CODE void host_simd_tblx(void *d, void *m, CPUARMState *env,
                                       uint32_t desc)
{
    unsigned first = extract32(desc, SIMD_DATA_SHIFT, 5);
    bool is_tbx = extract32(desc, SIMD_DATA_SHIFT + 5, 1);
    unsigned length = desc >> (SIMD_DATA_SHIFT + 6);
    Vec indices = vec_load_halves(m), r = {};

    if (is_tbx) {
        r = vec_load_halves(d) &
            ~vec_greater(vec_dup(length, MO_8), indices, MO_8, false);
    }
    for (unsigned i = 0; i < length / 16; i++) {
        r |= vec_lookup_part(vec_load_halves(&env->vfp.zregs[(first + i) % 32]),
                             i, indices);
    }
    vec_store(d, simd_oprsz(desc) == 8 ? (Vec) { r[0], 0 } : r);
    vec_clear(d, 16, simd_maxsz(desc));
}

#define FOR_SIZE(X, p)                                                  \
    X(MERGING, sve_and_zpzz_##p, p, n & m)                              \
    X(MERGING, sve_orr_zpzz_##p, p, n | m)                              \
    X(MERGING, sve_eor_zpzz_##p, p, n ^ m)                              \
    X(MERGING, sve_add_zpzz_##p, p, vec_add(n, m, esz))                 \
    X(MERGING, sve_sub_zpzz_##p, p, vec_sub(n, m, esz))                 \
    X(MERGING, sve_mul_zpzz_##p, p, vec_mul(n, m, esz))                 \
    X(MERGING, sve_smax_zpzz_##p, p, vec_max(n, m, esz, true))          \
    X(MERGING, sve_umax_zpzz_##p, p, vec_max(n, m, esz, false))         \
    X(MERGING, sve_smin_zpzz_##p, p, vec_min(n, m, esz, true))          \
    X(MERGING, sve_umin_zpzz_##p, p, vec_min(n, m, esz, false))         \
    X(MERGING, sve_sabd_zpzz_##p, p, vec_distance(n, m, esz, true))     \
    X(MERGING, sve_uabd_zpzz_##p, p, vec_distance(n, m, esz, false))    \
    X(MULTIPLY_ADD, sve_mla_##p, p, vec_add)                            \
    X(MULTIPLY_ADD, sve_mls_##p, p, vec_sub)                            \
    X(SELECT, sve_sel_zpzz_##p, p)                                      \
    X(COMPARE, sve_cmpeq_ppzz_##p, p, EQ, false)                        \
    X(COMPARE, sve_cmpne_ppzz_##p, p, NE, false)                        \
    X(COMPARE, sve_cmpgt_ppzz_##p, p, GT, true)                         \
    X(COMPARE, sve_cmpge_ppzz_##p, p, GE, true)                         \
    X(COMPARE, sve_cmphi_ppzz_##p, p, GT, false)                        \
    X(COMPARE, sve_cmphs_ppzz_##p, p, GE, false)                        \
    X(COMPARE_IMMEDIATE, sve_cmpeq_ppzi_##p, p, EQ, false)              \
    X(COMPARE_IMMEDIATE, sve_cmpne_ppzi_##p, p, NE, false)              \
    X(COMPARE_IMMEDIATE, sve_cmpgt_ppzi_##p, p, GT, true)               \
    X(COMPARE_IMMEDIATE, sve_cmpge_ppzi_##p, p, GE, true)               \
    X(COMPARE_IMMEDIATE, sve_cmplt_ppzi_##p, p, LT, true)               \
    X(COMPARE_IMMEDIATE, sve_cmple_ppzi_##p, p, LE, true)               \
    X(COMPARE_IMMEDIATE, sve_cmphi_ppzi_##p, p, GT, false)              \
    X(COMPARE_IMMEDIATE, sve_cmphs_ppzi_##p, p, GE, false)              \
    X(COMPARE_IMMEDIATE, sve_cmplo_ppzi_##p, p, LT, false)              \
    X(COMPARE_IMMEDIATE, sve_cmpls_ppzi_##p, p, LE, false)

#define FOR_ALL(X)                                                      \
    FOR_SIZE(X, b)                                                      \
    FOR_SIZE(X, h)                                                      \
    FOR_SIZE(X, s)                                                      \
    FOR_SIZE(X, d)                                                      \
    X(DOT, gvec_sdot_4b, true, false)                                   \
    X(DOT, gvec_udot_4b, false, false)                                  \
    X(DOT, gvec_sdot_idx_4b, true, true)                                \
    X(DOT, gvec_udot_idx_4b, false, true)

FOR_ALL(DEFINE_SUBSTITUTE)

void substitute_integer(void)
{
    FOR_ALL(INSTALL_SUBSTITUTE)
    SUBSTITUTE(simd_tblx);
}
