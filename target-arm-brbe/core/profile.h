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

#define FGT2_REGISTERS 5

/* The core's own block of registers: the higher ELs' controls over all units */
typedef struct ProfileControls {
    uint64_t mdcr_el2, mdcr_el3;
    uint64_t fgt2[FGT2_REGISTERS];
} ProfileControls;

#define CONTROLS_NAME "controls"

/* The most words that all blocks of registers may have together */
#define MAX_REGISTER_WORDS 1024

/* One CPU's profiling state, but for the part in CPUARMState (state.h) */
typedef struct ProfileCore {
    ProfileConfig config;
    /* The units that are on, and then NULL */
    const ProfileUnit *units[PROP_COUNT + 1];
    /* Indexed by the property that turns a unit on; NULL if the unit is off */
    void *unit_state[PROP_COUNT];
    void *unit_registers[PROP_COUNT];
    /* The generator behind the strict machine's random choices (random.h) */
    uint64_t strict_random;
    /* The bits that each FGT2 register implements */
    uint64_t fgt2_defined[FGT2_REGISTERS];
    /* The stream being loaded has brought its properties, and they match. */
    bool stream_has_config;

    /*
     * The registers in effect: the controls, and then each unit's block. As
     * they form one array, a write is just a change to a numbered word. NULL
     * unless profile_enabled().
     */
    union {
        uint64_t *live;
        ProfileControls *controls;
    };
    unsigned register_words;
    struct ProfileSync *sync;   /* NULL unless writes are late or checked */
    ProfilePlan plan;
    uint64_t total[EVENT_COUNT];
    uint64_t caught_up;         /* the clock's value that the totals include */
    uint64_t tallied[TALLY_WORDS];  /* the tally that the totals include */
    /* The plan's deadline only guards the tally, so planning early is safe. */
    bool limit_is_for_tally;
    /* The instruction that QEMU is unwinding to has done its work. */
    bool unwinds_past_insn;
    ProfileTransfer transfer;   /* between the two EL change hooks */
} ProfileCore;

/* NULL for a CPU that lacks our properties, as one without AArch64 does */
static inline ProfileCore *profile_core(CPUARMState *env)
{
    return env_archcpu(env)->profile;
}

/*
 * Whether any unit is on, or the CPUs take turns. The core's other functions
 * may be called only if so, unless they say otherwise.
 */
static inline bool profile_enabled(CPUARMState *env)
{
    return profile_core(env) && profile_core(env)->live;
}

/* In the body, *@unit is each unit that is on, in the order of planning. */
#define FOR_EACH_UNIT(unit, env)                                            \
    for (const ProfileUnit **(unit) = profile_core(env)->units; *(unit);    \
         (unit)++)

/* Call @function of each unit that is on and has one. */
#define CALL_UNITS(env, function, ...)                                      \
    FOR_EACH_UNIT(unit_, env) {                                             \
        if ((*unit_)->function) {                                           \
            (*unit_)->function(__VA_ARGS__);                                \
        }                                                                   \
    }

static inline uint64_t profile_prop(CPUARMState *env, ProfileProperty prop)
{
    return profile_core(env)->config.value[prop];
}

static inline size_t profile_registers_size(CPUARMState *env)
{
    return profile_core(env)->register_words * sizeof(uint64_t);
}

/*
 * The total of @event. Clocked and tallied events lag until the next account.
 */
static inline uint64_t profile_total(CPUARMState *env, ProfileEvent event)
{
    return profile_core(env)->total[event];
}

static inline bool profile_checking(CPUARMState *env)
{
    return unlikely(profile_prop(env, PROP_CHECK));
}

/* Whether profile-sync may delay writes, and what reads see */
static inline bool profile_is_late(CPUARMState *env)
{
    return unlikely(profile_prop(env, PROP_SYNC) != SYNC_EARLY);
}

/* Whether any property that makes the machine less forgiving is set */
static inline bool profile_is_strict(CPUARMState *env)
{
    return profile_core(env)->sync || profile_prop(env, PROP_SKID) ||
           profile_prop(env, PROP_UNKNOWN);
}

static inline uint64_t profile_pc(CPUARMState *env)
{
    return is_a64(env) ? env->pc : env->regs[15];
}

/* Whether the caller is this CPU itself, and not migration or the monitor */
static inline bool on_own_vcpu(CPUARMState *env)
{
    return current_cpu == env_cpu(env);
}

/*
 * MDCR_EL2 in effect, or 0 without EL2, whatever a stream has brought. Part of
 * the register applies even where EL2 is disabled.
 */
static inline uint64_t profile_mdcr_el2(CPUARMState *env)
{
    return arm_feature(env, ARM_FEATURE_EL2) ?
           profile_core(env)->controls->mdcr_el2 : 0;
}

/* MDCR_EL3 in effect, or 0 without EL3 */
static inline uint64_t profile_mdcr_el3(CPUARMState *env)
{
    return arm_feature(env, ARM_FEATURE_EL3) ?
           profile_core(env)->controls->mdcr_el3 : 0;
}

/* Whether the CPU is at EL0 or EL1 with EL2 enabled */
static inline bool profile_under_el2(CPUARMState *env)
{
    return arm_current_el(env) < 2 && arm_is_el2_enabled(env);
}

/* Whether any of @bits is set in MDCR_EL2, and traps the current EL */
static inline bool profile_el2_traps(CPUARMState *env, uint64_t bits)
{
    return (profile_mdcr_el2(env) & bits) && profile_under_el2(env);
}

#endif
