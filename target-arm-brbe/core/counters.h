/*
 * The numbering of the counters, whose flags several units act on
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_COUNTERS_H
#define TARGET_ARM_BRBE_CORE_COUNTERS_H

#include "profile.h"

/* A counter's number is its bit in every mask. */
#define EVENT_COUNTER_BITS MAKE_64BIT_MASK(0, 31)
#define CYCLE_COUNTER 31
#define CYCLE_COUNTER_BIT BIT_ULL(CYCLE_COUNTER)
#define INSN_COUNTER 32
#define INSN_COUNTER_BIT BIT_ULL(INSN_COUNTER)

/* The event counters from MDCR_EL2.HPMN up, whether or not they exist */
static inline uint64_t profile_el2_counters(CPUARMState *env)
{
    if (!arm_feature(env, ARM_FEATURE_EL2)) {
        return 0;
    }
    return EVENT_COUNTER_BITS & -BIT_ULL(profile_mdcr_el2(env) & MDCR_HPMN);
}

#endif
