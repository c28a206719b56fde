/*
 * Joining the halves of a register that has just been loaded
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * QEMU loads a Q register through two of the host's integer registers, and
 * stores each to the CPU's state. If a vector op then reads all 16 bytes, the
 * host cannot forward the stores, and stalls until both reach its cache. So
 * read the halves apart, and store them as one vector first.
 *
 * A wrong guess at an instruction costs only time, so the decoding is rough.
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "halves.h"

/* A bit for each register that the TB has loaded and not yet joined */
static __thread uint32_t in_halves;

static uint32_t field_bit(uint32_t insn, int position)
{
    return 1u << extract32(insn, position, 5);
}

static uint32_t registers_loaded(uint32_t insn)
{
    uint32_t rt = field_bit(insn, 0);

    if ((insn & 0xfec00000) == 0x3cc00000 || insn >> 24 == 0x9c) {
        return rt;                              /* LDR and LDUR */
    }
    if ((insn & 0xfe400000) == 0xac400000) {
        return rt | field_bit(insn, 10);        /* LDP and LDNP */
    }
    if ((insn & 0xff602000) == 0x4c402000) {
        static const uint8_t lists[16] = { [7] = 1, [10] = 3, [6] = 7,
                                           [2] = 15 };

        return rol32(lists[extract32(insn, 12, 4)], ctz32(rt));     /* LD1 */
    }
    return 0;
}

/* What an integer operation on 16 bytes reads. Helpers read halves anyway. */
static uint32_t registers_read(uint32_t insn)
{
    uint32_t rn = field_bit(insn, 5);

    if ((insn & 0xdf200400) == 0x4e200400 && extract32(insn, 14, 2) != 3) {
        return rn | field_bit(insn, 16);        /* three of the same size */
    }
    if ((insn & 0xdf3f0c00) == 0x4e200800 ||    /* two registers */
        (insn & 0xdf808400) == 0x4f000400) {    /* shift by an immediate */
        return rn;
    }
    return 0;
}

static void gen_join(int number)
{
    static const uint64_t low_half[2] QEMU_ALIGNED(16) = { UINT64_MAX, 0 };
    int offset = offsetof(CPUARMState, vfp.zregs) +
                 number * sizeof(ARMVectorReg);
    TCGv_vec mask = tcg_temp_new_vec(TCG_TYPE_V128);
    TCGv_vec low = tcg_temp_new_vec(TCG_TYPE_V128);
    TCGv_vec high = tcg_temp_new_vec(TCG_TYPE_V128);

    tcg_gen_ld_vec(mask, tcg_constant_ptr(low_half), 0);
    tcg_gen_dup_mem_vec(MO_64, low, tcg_env, offset);
    tcg_gen_dup_mem_vec(MO_64, high, tcg_env, offset + 8);
    tcg_gen_and_vec(MO_64, low, low, mask);
    tcg_gen_andc_vec(MO_64, high, high, mask);
    tcg_gen_or_vec(MO_64, low, low, high);
    tcg_gen_st_vec(low, tcg_env, offset);
}

void gen_join_halves(DisasContext *s)
{
    uint32_t due;

    if (s->base.num_insns == 1) {
        in_halves = 0;
    }
    due = in_halves ? in_halves & registers_read(s->insn) : 0;
    in_halves = (in_halves & ~due) | registers_loaded(s->insn);
    for (; due; due &= due - 1) {
        gen_join(ctz32(due));
    }
}
