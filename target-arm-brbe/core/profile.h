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

#define REGISTER_WORDS 112

/*
 * Every register that governs a unit, in one block, so that a write is just a
 * change to a word. Streams hold these positions: a unit may only add to the
 * end of its own part.
 */
typedef union ProfileRegisters {
    struct {
        uint64_t mdcr_el2, mdcr_el3;
        uint64_t brbe[6], spe[16], pmu[83], fgt2[5];
    };
    uint64_t word[REGISTER_WORDS];
} ProfileRegisters;

/* What the memory model adds to; SPE clears it for the sampled instruction. */
typedef struct ProfileAccess {
    uint64_t events;            /* a bit for each ProfileEvent */
    uint64_t stall;             /* in the backend, which includes */
    uint64_t translation_stall;
    bool is_uncached;
} ProfileAccess;

typedef struct ProfileCore {
    ProfileConfig config;
    /* Those that are on, and then NULL */
    const ProfileUnit *units[PROP_COUNT + 1];
    void *unit_state[PROP_COUNT];
    uint64_t sampling_random, strict_random;
    struct IRQState *spe_interrupt;
    bool is_enabled;
    bool stream_has_config;
    bool spe_loaded_plain_size; /* the loaded PMSIDR_EL1 promised 64 bytes */

    ProfileRegisters live;      /* as they are in effect */
    struct ProfileSync *sync;   /* NULL unless effects are late or checked */
    ProfilePlan plan;
    uint64_t total[EVENT_COUNT];
    uint64_t caught_up;         /* the clock's value that the totals include */
    uint64_t tallied[TALLY_WORDS];  /* and the tally's */
    bool limit_is_for_tally;
    ProfileTransfer transfer;   /* between the two EL change hooks */
    ProfileAccess access;
} ProfileCore;

static inline ProfileCore *profile_core(CPUARMState *env)
{
    return env_archcpu(env)->profile;
}

/*
 * Whether any unit is on, or the CPUs take turns. Nothing else here may be used
 * otherwise.
 */
static inline bool profile_enabled(CPUARMState *env)
{
    return profile_core(env) && profile_core(env)->is_enabled;
}

#define CALL_UNITS(env, function, ...)                                      \
    for (const ProfileUnit **unit_ = profile_core(env)->units; *unit_;      \
         unit_++) {                                                         \
        if ((*unit_)->function) {                                           \
            (*unit_)->function(__VA_ARGS__);                                \
        }                                                                   \
    }

static inline uint64_t profile_prop(CPUARMState *env, ProfileProperty prop)
{
    return profile_core(env)->config.value[prop];
}

static inline uint64_t profile_total(CPUARMState *env, ProfileEvent event)
{
    return profile_core(env)->total[event];
}

static inline bool profile_models_memory(const ARMCPU *cpu)
{
    return cpu->profile->config.value[PROP_MEMORY];
}

static inline bool profile_checking(CPUARMState *env)
{
    return unlikely(profile_prop(env, PROP_CHECK));
}

static inline bool profile_is_late(CPUARMState *env)
{
    return unlikely(profile_prop(env, PROP_SYNC) != SYNC_EARLY);
}

/* Whether any property that makes the machine less forgiving is set */
static inline bool profile_is_strict(CPUARMState *env)
{
    return profile_core(env)->sync || profile_prop(env, PROP_PMU_SKID) ||
           profile_prop(env, PROP_UNKNOWN);
}

static inline uint64_t profile_pc(CPUARMState *env)
{
    return is_a64(env) ? env->pc : env->regs[15];
}

static inline bool on_own_vcpu(CPUARMState *env)
{
    return current_cpu == env_cpu(env);
}

#define ID_BRBE_V1P1 2
#define ID_SPE_V1P2 3
#define ID_SPE_V1P4 5
#define ID_PMU_V3P7 7
#define ID_PMU_V3P9 9

FIELD(ID_AA64DFR1, PMICNTR, 36, 4)
FIELD(ID_AA64DFR1, DPFZS, 52, 4)

/* The versions in ID_AA64DFR0_EL1; 0 for none */
static inline unsigned id_brbe(const ARMCPU *cpu)
{
    return FIELD_EX64_IDREG(&cpu->isar, ID_AA64DFR0, BRBE);
}

static inline unsigned id_spe(const ARMCPU *cpu)
{
    return FIELD_EX64_IDREG(&cpu->isar, ID_AA64DFR0, PMSVER);
}

/* FEAT_SPE_FDS */
static inline bool has_source_filter(const ARMCPU *cpu)
{
    return id_spe(cpu) >= ID_SPE_V1P4 && profile_models_memory(cpu);
}

static inline unsigned id_pmu(const ARMCPU *cpu)
{
    return FIELD_EX64_IDREG(&cpu->isar, ID_AA64DFR0, PMUVER);
}

/*
 * These two are 0 without their EL, whatever a stream has brought. MDCR_EL2
 * applies in part even where EL2 is disabled.
 */
static inline uint64_t profile_mdcr_el2(CPUARMState *env)
{
    return arm_feature(env, ARM_FEATURE_EL2) ?
           profile_core(env)->live.mdcr_el2 : 0;
}

static inline uint64_t profile_mdcr_el3(CPUARMState *env)
{
    return arm_feature(env, ARM_FEATURE_EL3) ?
           profile_core(env)->live.mdcr_el3 : 0;
}

static inline bool profile_under_el2(CPUARMState *env)
{
    return arm_current_el(env) < 2 && arm_is_el2_enabled(env);
}

/* Whether one of these bits of MDCR_EL2 traps what runs now */
static inline bool profile_el2_traps(CPUARMState *env, uint64_t bits)
{
    return (profile_mdcr_el2(env) & bits) && profile_under_el2(env);
}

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
