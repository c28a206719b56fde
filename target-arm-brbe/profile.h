/*
 * What BRBE, the exact PMU and SPE share
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_PROFILE_H
#define TARGET_ARM_BRBE_PROFILE_H

#include "hooks.h"
#include "target/arm/internals.h"

static inline unsigned profile_prop(CPUARMState *env, ProfileProperty prop)
{
    return env_archcpu(env)->profile.prop[prop];
}

static inline bool profile_enabled(CPUARMState *env)
{
    return profile_prop(env, PROP_BRBE) || pmu_is_exact(env);
}

static inline bool on_own_vcpu(CPUARMState *env)
{
    return current_cpu == env_cpu(env);
}

/* The first event counter that is EL2's, whether or not EL2 is enabled */
static inline unsigned profile_hpmn(CPUARMState *env)
{
    return arm_feature(env, ARM_FEATURE_EL2) ? env->cp15.mdcr_el2 & MDCR_HPMN :
                                               31;
}

/* "name=value", for messages; the caller frees it */
char *profile_describe_property(ProfileProperty prop, unsigned value);

/* Follows -seed, and is migrated */
uint64_t profile_random(CPUARMState *env);

/* Account for all that has retired, then plan for the current state. */
void profile_update(CPUARMState *env);

/* Pass the three units' plans on to generated code. */
void profile_publish(CPUARMState *env);

typedef enum TimestampSource {
    TIMESTAMP_VIRTUAL,
    TIMESTAMP_OFFSET_PHYSICAL,
    TIMESTAMP_PHYSICAL,
} TimestampSource;

uint64_t profile_timestamp(CPUARMState *env, TimestampSource source);

/* The translation regime of @el in the current Security state */
ARMMMUIdx profile_regime(CPUARMState *env, int el);

/* ProfileClock.hazard_site: where an instruction is, in its page and its TB */
#define HAZARD_PC_MASK 0xfffU
#define HAZARD_UNRETIRED_SHIFT 12

#endif
