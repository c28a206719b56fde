/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Seeded choices. They depend on nothing that the machine draws. */
#ifndef RIGHT_DRIVERS_CHOICES_H
#define RIGHT_DRIVERS_CHOICES_H

#include "random.h"
#include "runtime.h"

extern uint64_t random_state;

static inline uint64_t any_bits(void)
{
    return next_random(&random_state);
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
