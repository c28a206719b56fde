/*
 * Items that load and store
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "generate.h"

#define VECTOR          BIT(26)
#define LOAD            BIT(22)
#define SIZES           0xc0000000

/* Bits 11:10 of a single access, and bits 24:23 of a pair */
enum { UNSCALED, POST_INDEX, UNPRIVILEGED, PRE_INDEX };
enum { PAIR_NO_ALLOCATE, PAIR_OFFSET = 2 };

/* A locked register that holds a new address, with the @low_bits clear */
static unsigned new_base(uint64_t low_bits)
{
    unsigned base = scratch();

    emit_constant(base, random_data_address() & ~low_bits);
    return base;
}

/* A base that must not be written back */
static unsigned any_base(void)
{
    return one_in(3) ? new_base(0) : X_BASE + below(2);
}

/* A signed field of @bits, mostly near 0 so that accesses are neighbours */
static uint32_t offset(int bits, unsigned near)
{
    return (one_in(6) ? random_bits() : below(2 * near + 1) - near) &
           (BIT(bits) - 1);
}

/* The size, V, opc and Rt fields of a single access */
static uint32_t single_kind(bool may_be_vector)
{
    if (may_be_vector && one_in(4)) {
        return vary(VECTOR, LOAD) | source() |
               (one_in(2) ? BIT(23) : vary(0, SIZES));
    }
    if (one_in(5)) {
        /* Loads that extend the sign */
        return ONE_OF(0x00800000, 0x00c00000, 0x40800000, 0x40c00000,
                      0x80800000) | destination();
    }
    return vary(one_in(2) ? BIT(31) : 0, SIZES | LOAD) |
           (one_in(16) ? X_ZERO : destination());
}

static void emit_transfer(uint32_t word)
{
    emit(word);
    if (word & VECTOR) {
        emit_vector_sum(word & 31, false);
    } else {
        emit_sum(word & 31);
    }
}

static void emit_pair(unsigned base, unsigned mode)
{
    /* W, X, S, D and Q, and then LDPSW */
    uint32_t kind = ONE_OF(0, BIT(31), BIT(31), BIT(31), VECTOR,
                           VECTOR | BIT(30), VECTOR | BIT(31),
                           VECTOR | BIT(31), BIT(30) | LOAD);
    unsigned first = scratch(), second = destination();

    unlock(first);
    if (kind & LOAD && mode == PAIR_NO_ALLOCATE) {
        mode = PAIR_OFFSET;
    }
    emit_transfer(vary(0x28000000, LOAD) | kind | mode << 23 |
                  offset(7, 2) << 15 | RA(second) | RN(base) | first);
    emit_sum(second);
}

static void emit_at_offset(unsigned base)
{
    switch (below(8)) {
    case 0:
    case 1:
    case 2:
        emit_transfer(0x39000000 | single_kind(true) |
                      below(one_in(8) ? 512 : 5) << 10 | RN(base));
        break;
    case 3:
        emit_transfer(0x38000000 | single_kind(true) | offset(9, 16) << 12 |
                      RN(base));
        break;
    case 4:
        emit_transfer(0x38000000 | single_kind(false) | offset(9, 16) << 12 |
                      UNPRIVILEGED << 10 | RN(base));
        break;
    default:
        emit_pair(base, one_in(8) ? PAIR_NO_ALLOCATE : PAIR_OFFSET);
    }
}

void emit_walk(unsigned base)
{
    unsigned mode = one_in(2) ? POST_INDEX : PRE_INDEX;

    switch (below(6)) {
    case 0:
        /* LD1 to LD4 and ST1 to ST4 */
        emit_transfer(vary(0x4c9f0000, LOAD | 0xc00) | RN(base) | source() |
                      ONE_OF(0, 2, 4, 6, 7, 8, 10) << 12);
        break;
    case 1:
    case 2:
        emit_pair(base, mode);
        break;
    default:
        emit_transfer(0x38000000 | single_kind(true) | offset(9, 16) << 12 |
                      mode << 10 | RN(base));
    }
}

static void emit_indexed(unsigned base)
{
    unsigned index = scratch();

    /* SBFX keeps 5 bits, and the index is then LSL, SXTW or SXTX. */
    emit(0x93401000 | RN(source()) | index);
    emit_transfer(vary(0x38200800, BIT(12)) | single_kind(true) | RM(index) |
                  ONE_OF(3, 6, 7) << 13 | RN(base));
}

void emit_access(void)
{
    unsigned base;

    switch (below(16)) {
    case 0:
    case 1:
        emit_constant(X_BASE + below(2), random_data_address());
        break;
    case 2:
    case 3:
    case 4:
        base = new_base(0);
        for (int left = below(3); left >= 0; left--) {
            emit_walk(base);
        }
        emit_sum(base);
        break;
    case 5:
    case 6:
        emit_indexed(any_base());
        break;
    case 7:
        /* The second half of the frame */
        emit_transfer(vary(0xf9000800, LOAD | BIT(10)) | RN(X_SP) |
                      destination());
        break;
    case 8:
        /* DC ZVA, LDR literal, or a structure's single element */
        emit(one_in(4) ? 0xd50b7420 | any_base() :
             one_in(2) ? vary(0x18000000, BIT(30) | 0x3e0) | destination() :
             vary(0x0d000000, 0x4060a000) | RN(any_base()) | source());
        break;
    case 9:
        /* The load overwrites its own base. */
        base = new_base(0);
        emit(one_in(2) ? vary(0x39400000, SIZES) | RN(base) | base :
             vary(0x29400000, BIT(31)) | RN(base) |
             (one_in(2) ? RA(destination()) | base : RA(base) | destination()));
        emit_sum(base);
        break;
    default:
        base = any_base();
        for (int left = below(4); left >= 0; left--) {
            emit_at_offset(base);
        }
    }
}

static void emit_exclusive(unsigned base)
{
    bool pair = one_in(4);
    uint32_t size = vary(pair ? BIT(31) : 0, SIZES | BIT(15));
    unsigned value = scratch(), other = scratch(), status = destination();
    uint32_t operands = RN(base) | value |
                        (pair ? BIT(21) | RA(other) : RA(31));

    emit(0x085f0000 | size | operands);
    /* CLREX or ADD */
    emit(one_in(8) ? 0xd5033f5f : 0x91000400 | RN(value) | value);
    emit(0x08000000 | size | operands | RM(status));
    emit_sum(status);
}

void emit_atomic(void)
{
    unsigned base = new_base(one_in(4) ? 0 : 15);
    unsigned reg = destination();
    uint32_t size = vary(0, SIZES);

    switch (below(6)) {
    case 0:
    case 1:
        emit_exclusive(base);
        break;
    case 2:
        /* CAS, at times after a load that makes it succeed */
        if (one_in(2)) {
            emit(0x39400000 | size | RN(base) | reg);
        }
        emit(vary(0x08a07c00, 0x408000) | size | RM(reg) | RN(base) | source());
        break;
    case 3:
        /* LDAR and STLR, or LDAPUR and STLUR */
        emit(vary(one_in(2) ? 0x089ffc00 : 0x19000000 | offset(9, 8) << 12,
                  LOAD) | size | RN(base) | reg);
        break;
    default:
        /* LDADD to LDUMIN, and SWP */
        emit(vary(0x38200000, 0xc00000) | size | below(9) << 12 |
             RM(source()) | RN(base) | reg);
    }
    emit_sum(reg);
}

/* There is no first-fault load, since stock QEMU gets its predicate wrong. */
void emit_sve_access(void)
{
    static const Pattern by_immediate[] = {
        { 0xa400a000, 0x01e11c00, D },  /* LD1 */
        { 0xa40fa000, 0x01e01c00, D },
        { 0xe400e000, 0x00611c00, D },  /* ST1B */
        { 0xe540e000, 0x00211c00, D },  /* ST1W */
        { 0xe5efe000, 0x00001c00, D },  /* ST1D */
        { 0xa400e000, 0x01e01c00, D },  /* LDNT1, LD2 to LD4 */
        { 0xe410e000, 0x01e01c00, D },  /* STNT1, ST2 to ST4 */
        { 0x84408000, 0x01837c00, D },  /* LD1R */
        { 0x85804000, 0x00000400, D },  /* LDR */
        { 0xe5804000, 0x00000400, D },  /* STR */
    };
    static const Pattern by_register[] = {
        { 0xa4004000, 0x01e01c00, D },  /* LD1 */
        { 0xe4004000, 0x00601c00, D },  /* ST1B */
        { 0xe5404000, 0x00201c00, D },  /* ST1W */
    };
    unsigned base = any_base(), index = scratch();
    uint32_t word;

    if (one_in(2)) {
        /* PTRUE or WHILE */
        emit(one_in(2) ? vary(0x2518e3e0, 0xc00007) :
             vary(0x25200400, 0xc01817) | RN(source()) | RM(source()));
    }
    switch (below(4)) {
    case 0:
        /* AND with 31 */
        emit(0x92401000 | RN(source()) | index);
        word = instance(ANY(by_register)) | RM(index);
        break;
    case 1:
        /* INDEX, then a gather or a scatter */
        emit(vary(0x04e04000, 0x1f03e0) | index);
        word = vary(one_in(2) ? 0xc5e0c000 : 0xe5a0a000, 0x1c00) | RM(index) |
               source();
        break;
    default:
        word = instance(ANY(by_immediate));
    }
    emit(word | RN(base));
    emit_vector_sum(word & 31, true);
}
