/*
 * The core's state, and what every unit may ask of it
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_PROFILE_H
#define TARGET_ARM_BRBE_CORE_PROFILE_H

#include "cpu.h"
#include "internals.h"
#include "unit.h"

/* The CPU's own registers that govern the units, as they are in effect */
typedef struct ProfileControls {
    uint64_t mdcr_el2;
    uint64_t mdcr_el3;
} ProfileControls;

typedef struct ProfileCore {
    ProfileConfig config;
    /* Those that are on, and then NULL */
    const ProfileUnit *units[PROP_COUNT + 1];
    void *unit_state[PROP_COUNT];
    uint64_t random_state;
    struct IRQState *spe_interrupt;
    bool stream_has_config;

    ProfileControls effective;
    ProfilePlan plan;
    uint64_t total[EVENT_COUNT];
    uint64_t caught_up;         /* the clock's value that the totals include */
    ProfileTransfer transfer;   /* between the two EL change hooks */
} ProfileCore;

static inline ProfileCore *profile_core(CPUARMState *env)
{
    return env_archcpu(env)->profile;
}

/* Whether any unit is on. Nothing else here may be used otherwise. */
static inline bool profile_enabled(CPUARMState *env)
{
    return profile_core(env) && profile_core(env)->units[0];
}

#define CALL_UNITS(env, function, ...)                                      \
    for (const ProfileUnit **unit_ = profile_core(env)->units; *unit_;      \
         unit_++) {                                                         \
        if ((*unit_)->function) {                                           \
            (*unit_)->function(__VA_ARGS__);                                \
        }                                                                   \
    }

static inline uint32_t profile_prop(CPUARMState *env, ProfileProperty prop)
{
    return profile_core(env)->config.value[prop];
}

static inline uint64_t profile_total(CPUARMState *env, ProfileEvent event)
{
    return profile_core(env)->total[event];
}

static inline bool on_own_vcpu(CPUARMState *env)
{
    return current_cpu == env_cpu(env);
}

#define ID_BRBE_V1P1 2
#define ID_SPE_V1P2 3

/* The versions in ID_AA64DFR0_EL1; 0 for none */
static inline unsigned id_brbe(const ARMCPU *cpu)
{
    return FIELD_EX64_IDREG(&cpu->isar, ID_AA64DFR0, BRBE);
}

static inline unsigned id_spe(const ARMCPU *cpu)
{
    return FIELD_EX64_IDREG(&cpu->isar, ID_AA64DFR0, PMSVER);
}

/* It holds 0 without EL2, and applies in part even where EL2 is disabled. */
static inline uint64_t profile_mdcr_el2(CPUARMState *env)
{
    return profile_core(env)->effective.mdcr_el2;
}

static inline uint64_t profile_mdcr_el3(CPUARMState *env)
{
    return profile_core(env)->effective.mdcr_el3;
}

/* Whether one of these bits of MDCR_EL2 traps what runs now */
static inline bool profile_el2_traps(CPUARMState *env, uint64_t bits)
{
    return (profile_mdcr_el2(env) & bits) && arm_current_el(env) < 2 &&
           arm_is_el2_enabled(env);
}

#define EVENT_COUNTER_BITS MAKE_64BIT_MASK(0, 31)

/* The event counters from MDCR_EL2.HPMN up, whether or not they exist */
static inline uint64_t profile_el2_counters(CPUARMState *env)
{
    if (!arm_feature(env, ARM_FEATURE_EL2)) {
        return 0;
    }
    return EVENT_COUNTER_BITS & -BIT_ULL(profile_mdcr_el2(env) & MDCR_HPMN);
}

#endif
