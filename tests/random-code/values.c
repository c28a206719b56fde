/*
 * Seeded choices, and values that are likely to lie on an edge
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "random.h"
#include "values.h"

#define SCTLR_SA_SA0    BITS(3, 3)
#define SCTLR_NAA       BIT(6)
#define SCTLR_ENDB      BIT(13)
#define SCTLR_BT0_BT1   BITS(3, 35)
#define SCTLR_KEYS      (SCTLR_ENIA | SCTLR_ENIB | SCTLR_ENDA | SCTLR_ENDB)

#define TCR_4K_CACHED   (BITS(0x35, 8) | BITS(0x35, 24) | BIT(31))
#define TCR_TBI         BITS(3, 37)
#define TCR_TBID        BITS(3, 51)

#define FPCR_FIZ_AH_NEP BITS(7, 0)
#define FPCR_FZ16       BIT(19)
#define FPCR_RMODE      BITS(3, 22)
#define FPCR_FZ_DN_AHP  BITS(7, 24)

static uint64_t state;

void seed_choices(uint64_t seed)
{
    state = seed;
    state = next_random(&state);
}

uint64_t random_bits(void)
{
    return next_random(&state);
}

unsigned below(unsigned limit)
{
    return (random_bits() >> 32) * limit >> 32;
}

static uint64_t random_integer(void)
{
    switch (below(6)) {
    case 0:
        return random_bits();
    case 1:
        return below(5) - 2l;
    case 2:
        return BIT(below(64)) - below(2);
    case 3:
        /* The upper half must not leak into a 32-bit result. */
        return random_bits() << 32 |
               ONE_OF(0, 1, 0x7fffffff, 0x80000000, 0xffffffff);
    default:
        return ONE_OF(0, 0, BIT(31), BIT(32), BIT(63), -BIT(31)) + below(3) - 1;
    }
}

static uint64_t random_float(int exponent_bits, int fraction_bits)
{
    uint64_t top = BIT(exponent_bits) - 1, bias = top / 2;
    uint64_t ones = BIT(fraction_bits) - 1;
    uint64_t fraction = random_bits() & ones, exponent;

    switch (below(8)) {
    case 0:
    case 1:
        fraction = 0;
        break;
    case 2:
        fraction = one_in(2) ? ones - below(2) : 1;
        break;
    case 3:
        /* Short fractions give exact results and ties. */
        fraction &= ~(ones >> below(fraction_bits));
        break;
    }

    switch (below(16)) {
    case 0:
    case 1:
        exponent = 0;
        break;
    case 2:
        exponent = top;
        break;
    case 3:
        exponent = 1 + below(2);
        break;
    case 4:
        exponent = top - 1 - below(2);
        break;
    case 5:
        /* A product of two such values is near underflow or overflow. */
        exponent = bias / 2 + below(2) * bias + below(3);
        break;
    case 6:
        /* The limits of integers and of narrower formats */
        exponent = bias + ONE_OF(15, 23, 30, 31, 32, 52, 62, 63, 64, 127, -14,
                                 -24, -126, -127, -149);
        break;
    default:
        exponent = bias - 3 + below(8);
    }
    return (below(2) << exponent_bits | (exponent & top)) << fraction_bits |
           fraction;
}

uint64_t random_value(ValueKind kind)
{
    uint64_t value = 0;

    switch (kind) {
    case HALF:
        for (int i = 0; i < 4; i++) {
            value = value << 16 | random_float(5, 10);
        }
        return value;
    case SINGLE:
        value = random_float(8, 23);
        return value << 32 | random_float(8, 23);
    case DOUBLE:
        return random_float(11, 52);
    default:
        return random_integer();
    }
}

uint64_t random_window(void)
{
    return one_in(2) ? LOW_WINDOW : HIGH_WINDOW;
}

uint64_t random_data_address(void)
{
    uint64_t address = random_window() + PAGE_DATA * PAGE_SIZE;

    if (one_in(2)) {
        /* Within the first two pages, where few accesses fault */
        address += PAGE_SIZE / 4 + below(PAGE_SIZE * 3 / 2);
    } else {
        address += below(DATA_PAGES + 2) * PAGE_SIZE + below(56) - 40;
    }
    address &= ONE_OF(-1, -4, -8, -8, -16, -16);
    return one_in(10) ? address ^ random_bits() << 56 : address;
}

uint64_t random_fpcr(void)
{
    /* The default has the most fast paths. */
    return random_bits() &
           ONE_OF(0, 0, 0, FPCR_RMODE, FPCR_FZ16 | FPCR_FZ_DN_AHP,
                  FPCR_FIZ_AH_NEP,
                  FPCR_FIZ_AH_NEP | FPCR_FZ16 | FPCR_RMODE | FPCR_FZ_DN_AHP);
}

uint64_t random_fpsr(void)
{
    /* Bit 4 is Inexact. */
    return one_in(4) ? random_bits() & 0x0800009f : below(2) << 4;
}

uint64_t random_sctlr(void)
{
    uint64_t usual = SCTLR_M | SCTLR_C | SCTLR_I | SCTLR_DZE | SCTLR_SPAN |
                     SCTLR_UCI | SCTLR_KEYS;
    uint64_t flips = SCTLR_SA_SA0 | SCTLR_NAA | SCTLR_BT0_BT1;

    flips |= ONE_OF(0, 0, 0, 0, SCTLR_KEYS, SCTLR_KEYS, SCTLR_A | SCTLR_DZE);
    return usual ^ (random_bits() & flips);
}

uint64_t random_tcr(void)
{
    uint64_t sizes = ONE_OF(16, 16, 25, 28, 32) | ONE_OF(16, 25) << 16;
    uint64_t tags = random_bits() & (TCR_TBI | TCR_TBID);

    return TCR_4K_CACHED | sizes | tags | (one_in(2) ? TCR_TBI : 0);
}
