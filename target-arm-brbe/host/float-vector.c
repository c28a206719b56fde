/*
 * Substitutes for the floating-point helpers of Advanced SIMD and SVE
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "substitute.h"
#include "fp.h"

/* One instruction. All but the pointers and @desc are constants. */
typedef struct Operation {
    enum {
        PLAIN,
        INDEXED,                /* one lane of each 16 bytes of @m */
        PAIRWISE,
        FROM_INTEGER,
        TO_INTEGER,
    } form;
    FloatOp op;
    MemOp esz;
    bool sign;                  /* of the integers in a conversion */
    FloatRoundMode mode;        /* of TO_INTEGER */
    void *d, *n, *m, *addend;
    void *predicate;            /* or NULL */
    float_status *status;
    uint32_t desc;
} Operation;

/* The 16 bytes at @p, or if @size is 8, those 8 bytes twice */
static VECTOR_INLINE Vec operand(const void *p, intptr_t size)
{
    return size == 8 ? vec_load_dup(p, MO_64) :
           size == 16 ? vec_load_halves(p) : vec_load(p);
}

static VECTOR_INLINE FloatResult pairwise(const Operation *o, Vec n, Vec m,
                                          intptr_t size)
{
    Vec even, odd;

    if (o->esz == MO_64) {
        even = (Vec) { n[0], m[0] };
        odd = (Vec) { n[1], m[1] };
    } else {
        if (size == 8) {
            n = m = (Vec) { n[0], m[0] };
        }
        even = (Vec)__builtin_shufflevector((U32)n, (U32)m, 0, 2, 4, 6);
        odd = (Vec)__builtin_shufflevector((U32)n, (U32)m, 1, 3, 5, 7);
    }
    return fp_do(o->op, even, odd, even, o->esz, o->status);
}

static VECTOR_INLINE FloatResult from_integer(const Operation *o, Vec n)
{
    return fp_result(
        o->esz == MO_32 ? (Vec)__builtin_convertvector((S32)n, F32)
                        : (Vec)__builtin_convertvector((S64)n, F64),
        o->sign ? (Vec) {} : vec_greater((Vec) {}, n, o->esz, true));
}

static VECTOR_INLINE FloatResult to_integer(const Operation *o, Vec n)
{
    FloatResult r = fp_round_to_fit(n, o->mode, o->esz, o->esz, o->sign,
                                    o->status);
    Vec fits = r.value & ~r.doubt;

    r.value = o->esz == MO_32 ? (Vec)__builtin_convertvector((F32)fits, S32)
                              : (Vec)__builtin_convertvector((F64)fits, S64);
    return r;
}

/* The result's 16 bytes from offset @i on, for registers of @size bytes */
static VECTOR_INLINE FloatResult segment(const Operation *o, intptr_t i,
                                         intptr_t size)
{
    Vec n = operand(o->n + i, size), m;

    switch (o->form) {
    case FROM_INTEGER:
        return from_integer(o, n);
    case TO_INTEGER:
        return to_integer(o, n);
    case PAIRWISE:
        return pairwise(o, n, operand(o->m + i, size), size);
    case INDEXED:
        m = vec_load_dup(o->m + i + (simd_data(o->desc) << o->esz), o->esz);
        break;
    default:
        m = operand(o->m + i, size);
        break;
    }
    return fp_do(o->op, n, m,
                 o->op == FP_FMA || o->op == FP_FMS ?
                 operand(o->addend + i, size) : n, o->esz, o->status);
}

/* A register of 8 or 16 bytes, with no predicate */
static VECTOR_INLINE bool short_vector(const Operation *o, intptr_t size)
{
    FloatResult r = segment(o, 0, size);
    intptr_t end = simd_maxsz(o->desc);

    if (unlikely(r.has_doubt)) {
        return false;
    }
    if (size == 16) {
        vec_store(o->d, r.value);
    } else if (end > 8) {
        vec_store(o->d, (Vec) { r.value[0], 0 });
    } else {
        /* In AArch32 the next 8 bytes are another register. */
        stq_he_p(o->d, r.value[0]);
    }
    vec_clear(o->d, 16, end);
    return true;
}

static VECTOR_INLINE bool scalable_vector(const Operation *o, intptr_t size)
{
    /* Softfloat needs the operands whole, and the destination may be one. */
    QEMU_UNINITIALIZED Vec results[ARM_MAX_VQ];

    for (intptr_t i = 0; i < size; i += 16) {
        FloatResult r = segment(o, i, 0);

        if (o->predicate) {
            Vec active = vec_active(o->predicate, i, o->esz);

            r.value = vec_select(active, r.value, vec_load(o->d + i));
            r.has_doubt = r.has_doubt && vec_any(r.doubt & active);
        }
        if (unlikely(r.has_doubt)) {
            return false;
        }
        vec_store((void *)results + i, r.value);
    }
    for (intptr_t i = 0; i < size; i += 16) {
        vec_store(o->d + i, vec_load((void *)results + i));
        /* A call to memcpy() would take longer than these few stores. */
        barrier();
    }
    return true;
}

/* Carry @o out, or return false having changed nothing. */
static VECTOR_INLINE bool attempt(const Operation *o, bool is_predicated)
{
    intptr_t size = simd_oprsz(o->desc);

    if (o->form != TO_INTEGER && unlikely(!fp_may_do(o->op, o->status))) {
        return false;
    }
    if (!is_predicated && size == 16) {
        return short_vector(o, 16);
    }
    if (!is_predicated && size == 8) {
        return short_vector(o, 8);
    }
    return o->form != PAIRWISE && scalable_vector(o, size);
}

#define COMMON_FIELDS(p) \
    .esz = ESZ_##p, .d = d, .n = n, .status = status, .desc = desc

/* A fused multiply-add of this shape adds to its destination. */
#define THREE(name, p, how, what)                                       \
    static VECTOR_CODE void host_##name(void *d, void *n, void *m,      \
                                        float_status *status, uint32_t desc) \
    {                                                                   \
        const Operation o = {                                           \
            COMMON_FIELDS(p),                                           \
            .form = (how), .op = (what), .m = m, .addend = d,           \
        };                                                              \
                                                                        \
        if (!attempt(&o, false)) {                                      \
            helper_##name(d, n, m, status, desc);                       \
        }                                                               \
    }

#define FOUR_INDEXED(name, p, what)                                     \
    static VECTOR_CODE void host_##name(void *d, void *n, void *m, void *a, \
                                        float_status *status, uint32_t desc) \
    {                                                                   \
        const Operation o = {                                           \
            COMMON_FIELDS(p),                                           \
            .form = INDEXED, .op = (what), .m = m, .addend = a,         \
        };                                                              \
                                                                        \
        if (!attempt(&o, false)) {                                      \
            helper_##name(d, n, m, a, status, desc);                    \
        }                                                               \
    }

#define THREE_PREDICATED(name, p, what)                                 \
    static VECTOR_CODE void host_##name(void *d, void *n, void *m, void *g, \
                                        float_status *status, uint32_t desc) \
    {                                                                   \
        const Operation o = {                                           \
            COMMON_FIELDS(p),                                           \
            .op = (what), .m = m, .predicate = g,                       \
        };                                                              \
                                                                        \
        if (!attempt(&o, true)) {                                       \
            helper_##name(d, n, m, g, status, desc);                    \
        }                                                               \
    }

#define FOUR_PREDICATED(name, p, what)                                  \
    static VECTOR_CODE void host_##name(void *d, void *n, void *m, void *a, \
                                        void *g, float_status *status,  \
                                        uint32_t desc)                  \
    {                                                                   \
        const Operation o = {                                           \
            COMMON_FIELDS(p),                                           \
            .op = (what), .m = m, .addend = a, .predicate = g,          \
        };                                                              \
                                                                        \
        if (!attempt(&o, true)) {                                       \
            helper_##name(d, n, m, a, g, status, desc);                 \
        }                                                               \
    }

/* Data in the descriptor asks for inactive lanes to be zeroed. */
#define TWO_PREDICATED(name, p, ...)                                    \
    static VECTOR_CODE void host_##name(void *d, void *n, void *g,      \
                                        float_status *status, uint32_t desc) \
    {                                                                   \
        const Operation o = {                                           \
            COMMON_FIELDS(p),                                           \
            .m = n, .predicate = g, __VA_ARGS__                         \
        };                                                              \
                                                                        \
        if (simd_data(desc) || !attempt(&o, true)) {                    \
            helper_##name(d, n, g, status, desc);                       \
        }                                                               \
    }

/* The descriptor's data is the number of bits after the binary point. */
#define FIXED_POINT(name, p, how, is_signed)                            \
    static VECTOR_CODE void host_##name(void *d, void *n,               \
                                        float_status *status, uint32_t desc) \
    {                                                                   \
        const Operation o = {                                           \
            COMMON_FIELDS(p),                                           \
            .form = (how), .sign = (is_signed),                         \
            .mode = float_round_to_zero,                                \
        };                                                              \
                                                                        \
        if (simd_data(desc) || !attempt(&o, false)) {                   \
            helper_##name(d, n, status, desc);                          \
        }                                                               \
    }

/* The descriptor's data is the rounding mode. */
#define ROUNDED(name, p, is_signed)                                     \
    static VECTOR_CODE void host_##name(void *d, void *n,               \
                                        float_status *status, uint32_t desc) \
    {                                                                   \
        const Operation o = {                                           \
            COMMON_FIELDS(p),                                           \
            .form = TO_INTEGER, .sign = (is_signed),                    \
            .mode = simd_data(desc),                                    \
        };                                                              \
                                                                        \
        if (!attempt(&o, false)) {                                      \
            helper_##name(d, n, status, desc);                          \
        }                                                               \
    }

#define FOR_PRECISION(X, p)                                             \
    X(THREE, gvec_fadd_##p, p, PLAIN, FP_ADD)                           \
    X(THREE, gvec_fsub_##p, p, PLAIN, FP_SUB)                           \
    X(THREE, gvec_fabd_##p, p, PLAIN, FP_ABD)                           \
    X(THREE, gvec_fmul_##p, p, PLAIN, FP_MUL)                           \
    X(THREE, gvec_fdiv_##p, p, PLAIN, FP_DIV)                           \
    X(THREE, gvec_vfma_##p, p, PLAIN, FP_FMA)                           \
    X(THREE, gvec_vfms_##p, p, PLAIN, FP_FMS)                           \
    X(THREE, gvec_fmax_##p, p, PLAIN, FP_MAX)                           \
    X(THREE, gvec_fmin_##p, p, PLAIN, FP_MIN)                           \
    X(THREE, gvec_fmaxnum_##p, p, PLAIN, FP_MAX)                        \
    X(THREE, gvec_fminnum_##p, p, PLAIN, FP_MIN)                        \
    X(THREE, gvec_fceq_##p, p, PLAIN, FP_EQ)                            \
    X(THREE, gvec_fcge_##p, p, PLAIN, FP_GE)                            \
    X(THREE, gvec_fcgt_##p, p, PLAIN, FP_GT)                            \
    X(THREE, gvec_faddp_##p, p, PAIRWISE, FP_ADD)                       \
    X(THREE, gvec_fmul_idx_##p, p, INDEXED, FP_MUL)                     \
    X(FOUR_INDEXED, gvec_fmla_idx_##p, p, FP_FMA)                       \
    X(FOUR_INDEXED, gvec_fmls_idx_##p, p, FP_FMS)                       \
    X(THREE_PREDICATED, sve_fadd_##p, p, FP_ADD)                        \
    X(THREE_PREDICATED, sve_fsub_##p, p, FP_SUB)                        \
    X(THREE_PREDICATED, sve_fabd_##p, p, FP_ABD)                        \
    X(THREE_PREDICATED, sve_fmul_##p, p, FP_MUL)                        \
    X(THREE_PREDICATED, sve_fdiv_##p, p, FP_DIV)                        \
    X(THREE_PREDICATED, sve_fmax_##p, p, FP_MAX)                        \
    X(THREE_PREDICATED, sve_fmin_##p, p, FP_MIN)                        \
    X(THREE_PREDICATED, sve_fmaxnum_##p, p, FP_MAX)                     \
    X(THREE_PREDICATED, sve_fminnum_##p, p, FP_MIN)                     \
    X(FOUR_PREDICATED, sve_fmla_zpzzz_##p, p, FP_FMA)                   \
    X(FOUR_PREDICATED, sve_fmls_zpzzz_##p, p, FP_FMS)                   \
    X(TWO_PREDICATED, sve_fsqrt_##p, p, .op = FP_SQRT)                  \
    X(TWO_PREDICATED, sve_scvt_##p##p, p, .form = FROM_INTEGER, .sign = true) \
    X(TWO_PREDICATED, sve_ucvt_##p##p, p, .form = FROM_INTEGER)         \
    X(TWO_PREDICATED, sve_fcvtzs_##p##p, p, .form = TO_INTEGER,         \
      .sign = true, .mode = float_round_to_zero)                        \
    X(TWO_PREDICATED, sve_fcvtzu_##p##p, p, .form = TO_INTEGER,         \
      .mode = float_round_to_zero)                                      \
    X(ROUNDED, gvec_vcvt_rm_s##p, p, true)                              \
    X(ROUNDED, gvec_vcvt_rm_u##p, p, false)

#define FOR_ALL(X)                                                      \
    FOR_PRECISION(X, s)                                                 \
    FOR_PRECISION(X, d)                                                 \
    X(FIXED_POINT, gvec_vcvt_sf, s, FROM_INTEGER, true)                 \
    X(FIXED_POINT, gvec_vcvt_uf, s, FROM_INTEGER, false)                \
    X(FIXED_POINT, gvec_vcvt_sd, d, FROM_INTEGER, true)                 \
    X(FIXED_POINT, gvec_vcvt_ud, d, FROM_INTEGER, false)                \
    X(FIXED_POINT, gvec_vcvt_rz_fs, s, TO_INTEGER, true)                \
    X(FIXED_POINT, gvec_vcvt_rz_fu, s, TO_INTEGER, false)               \
    X(FIXED_POINT, gvec_vcvt_rz_ds, d, TO_INTEGER, true)                \
    X(FIXED_POINT, gvec_vcvt_rz_du, d, TO_INTEGER, false)

FOR_ALL(DEFINE_SUBSTITUTE)

void substitute_float_vector(void)
{
    FOR_ALL(INSTALL_SUBSTITUTE)
}
