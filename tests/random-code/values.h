/*
 * Seeded choices, and values that are likely to lie on an edge
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef RANDOM_CODE_VALUES_H
#define RANDOM_CODE_VALUES_H

#include "layout.h"

typedef enum { HALF, SINGLE, DOUBLE, INTEGER, VALUE_KINDS } ValueKind;

/* Every later choice follows from @seed. */
void seed_choices(uint64_t seed);
uint64_t random_bits(void);
/* A number from 0 to @limit - 1 */
unsigned below(unsigned limit);

#define one_in(n) (below(n) == 0)
#define ONE_OF(...) ({                                                      \
    static const uint64_t choices_[] = { __VA_ARGS__ };                     \
    choices_[below(ARRAY_SIZE(choices_))];                                  \
})

/* 64 bits that are filled with values of @kind */
uint64_t random_value(ValueKind kind);
/* LOW_WINDOW or HIGH_WINDOW */
uint64_t random_window(void);
/* An address in the data, often near a page's edge and at times with a tag */
uint64_t random_data_address(void);

/* Values for control registers, under which the harness can run too */
uint64_t random_fpcr(void);
uint64_t random_fpsr(void);
uint64_t random_sctlr(void);
uint64_t random_tcr(void);

#endif
