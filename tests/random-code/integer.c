/*
 * Items of integer arithmetic, of the flags, and of deliberate traps
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "generate.h"

static const Pattern arithmetic[] = {
    { 0x11000000, 0xc07ffc00, DN },     /* ADD, SUB immediate */
    { 0x0b000000, 0xc0407c00, DNM },    /* ADD, SUB shifted */
    { 0x0b000000, 0xc0000000, DNM },
    { 0x0b200000, 0xc000ec00, DNM },    /* ADD, SUB extended */
    { 0x0a000000, 0xc0e07c00, DNM },    /* AND, BIC, EOR, EON */
    { 0x2a000000, 0x80e07c00, DNM },    /* ORR, ORN */
    { 0x2a0003e0, 0x80000000, D | M },  /* MOV */
    { 0x12000000, 0xc01f3c00, DN },     /* AND, EOR immediate */
    { 0x13000000, 0x401f7c00, DN },     /* SBFM, UBFM */
    { 0x93400000, 0x403ffc00, DN },
    { 0x33000000, 0x001f7c00, DN },     /* BFM */
    { 0xb3400000, 0x003ffc00, DN },
    { 0x93c00000, 0x0000fc00, DNM },    /* EXTR */
    { 0x1ac00800, 0x80000400, DNM },    /* UDIV, SDIV */
    { 0x1ac02000, 0x80000c00, DNM },    /* shifts by a register */
    { 0x1b000000, 0x8000fc00, DNM },    /* MADD, MSUB */
    { 0x9b200000, 0x0080fc00, DNM },    /* SMADDL and its relatives */
    { 0x9b407c00, 0x00800000, DNM },    /* SMULH, UMULH */
    { 0x5ac00000, 0x80001400, DN },     /* RBIT, REV16, CLZ, CLS */
    { 0xf2800000, 0x007fffe0, D },      /* MOVK */
    { 0x10000000, 0xe0ffffe0, D },      /* ADR, ADRP */
};

/* Each has a form that discards its result. */
static const Pattern comparisons[] = {
    { 0x6b000000, 0x80000000, DNM },    /* SUBS */
    { 0x6b000000, 0x80000000, DNM },
    { 0x2b000000, 0x80000000, DNM },    /* ADDS */
    { 0x2b000000, 0xc0407c00, DNM },    /* ADDS, SUBS shifted */
    { 0x2b200000, 0xc000ec00, DNM },    /* ADDS, SUBS extended */
    { 0x6b0003e0, 0x80000000, D | M },  /* NEGS */
    { 0x31000000, 0xc0000400, DN },     /* ADDS, SUBS with 0 or 1 */
    { 0x31000000, 0xc0000400, DN },
    { 0x31000000, 0xc07ffc00, DN },
    { 0x6a000000, 0x80200000, DNM },    /* ANDS, BICS */
    { 0x6a000000, 0x80e07c00, DNM },
    { 0x72000000, 0x801f3c00, DN },     /* ANDS immediate */
    { 0xf2400000, 0x003f7c00, DN },
    { 0x3a000000, 0xc0000000, DNM },    /* ADCS, SBCS */
};

static const Pattern flag_changes[] = {
    { 0x3a400000, 0xc000f00f, NM },     /* CCMN, CCMP */
    { 0x3a400000, 0xc000f00f, NM },
    { 0x3a400800, 0xc001f00f, N },
    { 0x3a400800, 0xc01ff00f, N },
    { 0xba000400, 0x001f800f, N },      /* RMIF */
    { 0x3a00080d, 0x00004000, N },      /* SETF8, SETF16 */
    { 0xd500401f, 0x00000020, 0 },      /* CFINV, XAFLAG */
    { 0xd500401f, 0x00000040, 0 },      /* CFINV, AXFLAG */
    { 0xd51b4200, 0, D },               /* MSR NZCV */
    { 0x1e202000, 0x00400010, NM },     /* FCMP, FCMPE */
    { 0x1e200400, 0x0040f01f, NM },     /* FCCMP, FCCMPE */
};

static const Pattern flag_users[] = {
    { 0x1a800000, 0xc000f400, DNM },    /* CSEL, CSINC, CSINV, CSNEG */
    { 0x1a800000, 0xc000f400, DNM },
    { 0x1a9f03e0, 0xc000f400, D },      /* CSET, CSETM */
    { 0x1a000000, 0xe0000000, DNM },    /* ADC, SBC */
    { 0xd53b4200, 0, D },               /* MRS NZCV */
};

static void emit_summed(const Pattern *pattern)
{
    uint32_t word = instance(pattern);

    emit(word);
    emit_sum(word & 31);
}

void emit_integer(void)
{
    switch (below(6)) {
    case 0:
        emit_constant(destination(), random_value(INTEGER));
        break;
    case 1:
        emit_mutable();
        break;
    default:
        emit_summed(ANY(arithmetic));
    }
}

void emit_flag_setter(void)
{
    uint32_t word = instance(ANY(comparisons));
    unsigned compared = word >> 5 & 31;

    if (one_in(4)) {
        emit(instance(ANY(flag_changes)));
        return;
    }
    if (compared >= FREE_REGISTERS || program.locked & BIT(compared)) {
        emit(word);
        return;
    }
    if (one_in(3)) {
        /* LDR of an edge value, which the translator cannot fold */
        emit(0xf9400000 | RN(X_POOL) | compared |
             (INTEGER * 2 * POOL_QUADS + below(2 * POOL_QUADS)) << 10);
    }
    emit(one_in(2) ? word | X_ZERO : word);
    if (one_in(4)) {
        /* The flags must outlive the register that they came from. */
        emit((instance(ANY(arithmetic)) & ~31) | compared);
    }
}

void emit_flag_user(void)
{
    if (one_in(2)) {
        emit_flag_setter();
    }
    emit_summed(ANY(flag_users));
}

void emit_trap(void)
{
    static const Pattern traps[] = {
        { SVC(0), 0x1fe0, 0 },
        { 0xd4200000, 0x1fffe0, 0 },    /* BRK */
        { 0x00000000, 0xffff, 0 },      /* UDF */
        { 0xd53c1100, 0, D },           /* MRS HCR_EL2 */
        /* These end a block, or take a path of their own, with no trap. */
        { ISB, 0, 0 },
        { 0xd5033bbf, 0, 0 },           /* DMB ISH */
        { 0xd51bd040, 0, D },           /* MSR TPIDR_EL0 */
        { 0xd53bd040, 0, D },           /* MRS TPIDR_EL0 */
    };

    emit(instance(ANY(traps)));
}
