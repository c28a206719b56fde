/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Seeded choices. They depend on nothing that the machine draws. */
#ifndef RIGHT_DRIVERS_RANDOM_H
#define RIGHT_DRIVERS_RANDOM_H

#include "runtime.h"

extern uint64_t random_state;

/* SplitMix64's finaliser */
static inline uint64_t scramble(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static inline uint64_t any_bits(void)
{
    return scramble(random_state += 0x9e3779b97f4a7c15);
}

static inline unsigned below(unsigned limit)
{
    return any_bits() % limit;
}

static inline bool one_in(unsigned times)
{
    return below(times) == 0;
}

/* Fills @order with 0 to @count - 1. */
static inline void shuffle(uint8_t *order, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        unsigned place = below(i + 1);

        order[i] = order[place];
        order[place] = i;
    }
}

#endif
