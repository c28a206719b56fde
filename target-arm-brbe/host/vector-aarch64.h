/*
 * What vector.h needs of an arm64 host
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_HOST_VECTOR_AARCH64_H
#define TARGET_ARM_BRBE_HOST_VECTOR_AARCH64_H

#include <arm_neon.h>

#define VECTOR_CODE

static inline bool host_has_vectors(void)
{
    return true;
}

static VECTOR_INLINE bool vec_any(Vec v)
{
    return vmaxvq_u32((uint32x4_t)v);
}

static VECTOR_INLINE unsigned vec_byte_bits(Vec mask)
{
    uint8x16_t bits = (uint8x16_t)(mask & 0x8040201008040201);

    return vaddv_u8(vget_low_u8(bits)) | vaddv_u8(vget_high_u8(bits)) << 8;
}

static VECTOR_INLINE Vec vec_lookup(Vec table, Vec indices)
{
    return (Vec)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)indices);
}

static VECTOR_INLINE Vec vec_widen(Vec v, MemOp esz, bool sign)
{
    uint64x1_t x = vget_low_u64((uint64x2_t)v);

    switch (esz) {
    case MO_8:
        return sign ? (Vec)vmovl_s8((int8x8_t)x) : (Vec)vmovl_u8((uint8x8_t)x);
    case MO_16:
        return sign ? (Vec)vmovl_s16((int16x4_t)x)
                    : (Vec)vmovl_u16((uint16x4_t)x);
    default:
        return sign ? (Vec)vmovl_s32((int32x2_t)x)
                    : (Vec)vmovl_u32((uint32x2_t)x);
    }
}

static VECTOR_INLINE Vec vec_fma(Vec a, Vec b, Vec addend, MemOp esz)
{
    return esz == MO_32 ? (Vec)vfmaq_f32((F32)addend, (F32)a, (F32)b)
                        : (Vec)vfmaq_f64((F64)addend, (F64)a, (F64)b);
}

#define UNARY(name, intrinsic)                                          \
    static VECTOR_INLINE Vec name(Vec a, MemOp esz)                     \
    {                                                                   \
        return esz == MO_32 ? (Vec)intrinsic##_f32((F32)a)              \
                            : (Vec)intrinsic##_f64((F64)a);             \
    }

UNARY(vec_sqrt, vsqrtq)
UNARY(vec_round_even, vrndnq)
UNARY(vec_round_down, vrndmq)
UNARY(vec_round_up, vrndpq)
UNARY(vec_round_to_zero, vrndq)

#endif
