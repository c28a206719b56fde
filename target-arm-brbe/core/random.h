/*
 * Random numbers that follow -seed, and are migrated
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_RANDOM_H
#define TARGET_ARM_BRBE_CORE_RANDOM_H

#include "profile.h"

/* SplitMix64, since all of its state is one word to migrate */
#define SPLITMIX_STEP 0x9e3779b97f4a7c15ULL

/* What profile_random() will give. A plan may be made any number of times. */
static inline uint64_t profile_peek_random(CPUARMState *env)
{
    uint64_t bits = profile_core(env)->random_state + SPLITMIX_STEP;

    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ULL;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebULL;
    return bits ^ bits >> 31;
}

static inline uint64_t profile_random(CPUARMState *env)
{
    uint64_t bits = profile_peek_random(env);

    profile_core(env)->random_state += SPLITMIX_STEP;
    return bits;
}

#endif
