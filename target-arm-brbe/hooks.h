/*
 * The profiling functions that QEMU's own files call
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_HOOKS_H
#define TARGET_ARM_BRBE_HOOKS_H

#include "target/arm/cpu.h"

/* A CPU's life */
void profile_add_properties(Object *obj);
bool profile_finalize(ARMCPU *cpu, Error **errp);
void profile_realize(ARMCPU *cpu);
void profile_define_cpregs(ARMCPU *cpu);
void profile_reset(ARMCPU *cpu);
void profile_firmware_reset(ARMCPU *cpu, int target_el);

/* Migration */
extern const VMStateDescription vmstate_profile_config;
extern const VMStateDescription vmstate_brbe;
extern const VMStateDescription vmstate_predictor;
void profile_pre_load(ARMCPU *cpu);
bool profile_accepts_stream(ARMCPU *cpu);
void profile_post_load(ARMCPU *cpu);

/* Execution */
typedef struct ProfileException {
    uint64_t source;
    uint8_t source_el;
    uint8_t type;
    bool source_recordable;
} ProfileException;

ProfileException profile_before_exception(CPUARMState *env, uint64_t pc);
void profile_after_exception(CPUARMState *env, const ProfileException *excp);
void profile_exception_return(CPUARMState *env, int from_el, uint64_t from_pc);
void profile_cpu_exec_exit(CPUState *cs);
void profile_controls_changed(CPUARMState *env);

/* The second insn_start word holds how much of its TB is yet to retire. */
#define PROFILE_UNWIND_SHIFT 32

static inline void profile_unwind(CPUARMState *env, const uint64_t *data)
{
    env->profile.clock.retired -= data[1] >> PROFILE_UNWIND_SHIFT;
}

/* The PMU */
void brbe_poll_freeze(CPUARMState *env);
void pmu_exact_op_start(CPUARMState *env);
void pmu_exact_op_finish(CPUARMState *env);
void pmu_exact_increment(CPUARMState *env, unsigned counter);

static inline bool pmu_is_exact(CPUARMState *env)
{
    return env_archcpu(env)->profile.prop[PROP_PMU_EXACT];
}

/* SPE */
static inline bool arm_cpu_has_spe(const ARMCPU *cpu)
{
    return cpu->profile.prop[PROP_SPE];
}

#define PMCR_FZS (1ULL << 32)

/* FEAT_SPEv1p2 adds a bit to PMCR_EL0, out of AArch32's reach. */
static inline void spe_write_pmcr(CPUARMState *env, uint64_t value)
{
    if (arm_cpu_has_spe(env_archcpu(env)) && is_a64(env)) {
        env->cp15.c9_pmcr &= ~PMCR_FZS;
        env->cp15.c9_pmcr |= value & PMCR_FZS;
    }
}

#endif
