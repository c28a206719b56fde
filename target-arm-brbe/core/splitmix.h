/*
 * SplitMix64, a generator whose whole state is one word to migrate
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_SPLITMIX_H
#define TARGET_ARM_BRBE_CORE_SPLITMIX_H

#define SPLITMIX_STEP 0x9e3779b97f4a7c15ULL

/*
 * What random_next() will return, without advancing @state. A plan uses this,
 * since a plan may be made any number of times.
 */
static inline uint64_t random_peek(uint64_t state)
{
    uint64_t bits = state + SPLITMIX_STEP;

    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ULL;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebULL;
    return bits ^ bits >> 31;
}

/* Return 64 random bits, and advance @state. */
static inline uint64_t random_next(uint64_t *state)
{
    uint64_t bits = random_peek(*state);

    *state += SPLITMIX_STEP;
    return bits;
}

#endif
