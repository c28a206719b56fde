/*
 * Random numbers that follow -seed, and are migrated
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_RANDOM_H
#define TARGET_ARM_BRBE_CORE_RANDOM_H

#include "profile.h"
#include "splitmix.h"

/* Start the strict machine's random numbers afresh, and each unit's own. */
static inline void profile_seed(CPUARMState *env, uint64_t seed)
{
    CALL_UNITS(env, seed, env, seed);
    profile_core(env)->strict_random = random_peek(~seed);
}

/* A random number from 0 to @choices - 1 */
static inline uint64_t profile_choose(CPUARMState *env, uint64_t choices)
{
    return random_next(&profile_core(env)->strict_random) % choices;
}

/* True one time in @choices, and only with profile-sync=random */
static inline bool profile_comes_early(CPUARMState *env, uint64_t choices)
{
    return profile_prop(env, PROP_SYNC) == SYNC_RANDOM &&
           !profile_choose(env, choices);
}

/* How many instructions late an overflow acts: a random 0 to pmu-skid */
static inline uint64_t profile_skid(CPUARMState *env)
{
    uint32_t most = profile_prop(env, PROP_SKID);

    return most ? profile_choose(env, most + 1) : 0;
}

/* A value for the UNKNOWN @bits, as profile-unknown says; the rest are 0. */
static inline uint64_t profile_unknown(CPUARMState *env, uint64_t bits)
{
    ProfileUnknown how = profile_prop(env, PROP_UNKNOWN);

    if (how == UNKNOWN_RANDOM) {
        return random_next(&profile_core(env)->strict_random) & bits;
    }
    return how == UNKNOWN_ONES ? bits : 0;
}

#endif
