/*
 * What kind of operation an A64 instruction is, for the PMU and SPE
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_OPERATION_H
#define TARGET_ARM_BRBE_OPERATION_H

/* The low byte is the payload of SPE's operation packet. */
enum {
    OP_CONDITIONAL = 0x01,      /* with OP_BRANCH, or alone */
    OP_INDIRECT = 0x02,

    OP_WRITES = 0x01,
    OP_EXTENDED = 0x02,
    OP_ATOMIC = OP_EXTENDED | 0x04,
    OP_EXCLUSIVE = OP_EXTENDED | 0x08,
    OP_ORDERED = OP_EXTENDED | 0x10,
    OP_SIMD = 0x04,
    OP_UNSPECIFIED = 0x10,
    OP_TAG = 0x14,
    OP_MEMCPY = 0x20,
    OP_MEMSET = 0x25,
    OP_PAYLOAD = 0xff,

    OP_BRANCH = 1 << 8,
    OP_LOAD = 1 << 9,
    OP_STORE = 1 << 10,
    OP_MEMORY = OP_LOAD | OP_STORE,
};

static inline unsigned insn_bits(uint32_t insn, int low, int count)
{
    return (insn >> low) & ((1U << count) - 1);
}

static inline unsigned op_access(bool is_load, unsigned detail)
{
    return detail | (is_load ? OP_LOAD : OP_STORE | OP_WRITES);
}

static inline unsigned op_atomic(bool ordered)
{
    return OP_MEMORY | OP_ATOMIC | (ordered ? OP_ORDERED : 0);
}

static inline unsigned a64_exclusive_group(uint32_t insn)
{
    bool not_exclusive = insn_bits(insn, 23, 1);
    bool is_load = insn_bits(insn, 22, 1);
    bool ordered = insn_bits(insn, 15, 1);

    if (insn_bits(insn, 21, 1) && (not_exclusive || !insn_bits(insn, 31, 1))) {
        return op_atomic(is_load || ordered);               /* CAS, CASP */
    }
    if (not_exclusive) {
        return op_access(is_load, OP_ORDERED);
    }
    return op_access(is_load, OP_EXCLUSIVE | (ordered ? OP_ORDERED : 0));
}

static inline bool a64_is_memcpy_or_memset(uint32_t insn)
{
    return (insn & 0xfb200c00) == 0x19000400;
}

static inline unsigned a64_literal_group(uint32_t insn, unsigned simd)
{
    unsigned opc = insn_bits(insn, 22, 2);
    unsigned op2 = insn_bits(insn, 10, 2);

    if (!insn_bits(insn, 24, 1)) {
        return op_access(true, simd);
    }
    if (a64_is_memcpy_or_memset(insn)) {
        return opc == 3 ? OP_STORE | OP_MEMSET : OP_MEMORY | OP_MEMCPY;
    }
    if (!insn_bits(insn, 21, 1)) {                  /* LDAPUR, STLUR, GCSSTR */
        return op_access(opc != 0, op2 ? 0 : OP_ORDERED);
    }
    if (insn_bits(insn, 30, 2) == 3) {
        return op_access(op2 == 0 && (opc & 1), OP_TAG);
    }
    return op_atomic(opc != 0);                     /* the 128-bit ones */
}

static inline unsigned a64_register_group(uint32_t insn, unsigned simd)
{
    unsigned opc = insn_bits(insn, 22, 2);

    if (simd) {
        return op_access(opc & 1, simd);
    }
    if ((insn & 0x01200c00) == 0x00200000) {
        return insn_bits(insn, 12, 4) == 0xc ? op_access(true, OP_ORDERED) :
                                               op_atomic(opc != 0);
    }
    /* LDRAA and LDRAB have other uses for opc. */
    return op_access(opc != 0 || (insn & 0x01200400) == 0x00200400, 0);
}

/*
 * For a defined instruction other than a branch. A prefetch comes out as an
 * access, so the caller must check that memory is really touched.
 */
static inline unsigned a64_operation(uint32_t insn)
{
    if ((insn & 0x0a000000) == 0x08000000) {
        unsigned simd = insn_bits(insn, 26, 1) ? OP_SIMD : 0;
        bool is_load = insn_bits(insn, 22, 1);

        switch (insn_bits(insn, 28, 2)) {
        case 0:
            return simd ? op_access(is_load, simd) : a64_exclusive_group(insn);
        case 1:
            return a64_literal_group(insn, simd);
        case 2:
            return op_access(is_load, simd);
        default:
            return a64_register_group(insn, simd);
        }
    }
    if ((insn & 0x9e000000) == 0x84000000) {                /* SVE */
        return op_access(insn_bits(insn, 29, 2) != 3, OP_UNSPECIFIED);
    }
    if ((insn & 0xfe000000) == 0xe0000000 ||                /* SME */
        (insn & 0xfe800000) == 0xa0000000) {                /* multi-vector */
        return op_access(!insn_bits(insn, 21, 1), OP_UNSPECIFIED);
    }
    if ((insn & 0xffffffe0) == 0xd50b7420 ||                /* DC ZVA */
        (insn & 0xffffffe0) == 0xd50b7480) {                /* DC GZVA */
        return op_access(false, OP_UNSPECIFIED);
    }
    if ((insn & 0x1fe00000) == 0x1a800000 ||                /* CSEL and kin */
        (insn & 0x1fe00000) == 0x1a400000) {                /* CCMP, CCMN */
        return OP_CONDITIONAL;
    }
    return 0;
}

#endif
