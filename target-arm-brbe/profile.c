/*
 * Keeps BRBE, the exact PMU and SPE in step with the CPU
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/guest-random.h"
#include "cpu.h"
#include "internals.h"
#include "exec/translation-block.h"
#include "profile.h"
#include "record.h"
#include "pmu/counters.h"
#include "spe/spe.h"
#include "tcg/profile-helper.h"

uint64_t profile_random(CPUARMState *env)
{
    /* SplitMix64, since all of its state is one word to migrate */
    uint64_t *state = &env_archcpu(env)->profile.random_state;
    uint64_t bits = *state += 0x9e3779b97f4a7c15ULL;

    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ULL;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebULL;
    return bits ^ bits >> 31;
}

static bool physical_offset_applies(CPUARMState *env)
{
    return FIELD_EX64(env->cp15.cnthctl_el2, CNTHCTL, ECV) &&
           (!arm_feature(env, ARM_FEATURE_EL3) ||
            (env->cp15.scr_el3 & SCR_ECVEN));
}

uint64_t profile_timestamp(CPUARMState *env, TimestampSource source)
{
    uint64_t count = gt_get_countervalue(env);

    if (source == TIMESTAMP_VIRTUAL) {
        return count - env->cp15.cntvoff_el2;
    }
    if (source == TIMESTAMP_OFFSET_PHYSICAL && physical_offset_applies(env)) {
        return count - env->cp15.cntpoff_el2;
    }
    return count;
}

ARMMMUIdx profile_regime(CPUARMState *env, int el)
{
    /* Unlike arm_mmu_idx_el(), take no notice of PSTATE.PAN. */
    switch (el) {
    case 1:
        return ARMMMUIdx_E10_1;
    case 2:
        return el_is_in_host(env, 2) ? ARMMMUIdx_E20_2 : ARMMMUIdx_E2;
    default:
        return arm_mmu_idx_el(env, el);
    }
}

void profile_publish(CPUARMState *env)
{
    ProfileState *p = &env->profile;
    uint32_t flags = p->brbe.tb_flags | p->pmu.tb_flags | p->spe.tb_flags;

    if (profile_prop(env, PROP_PREDICTOR) != PREDICTOR_DYNAMIC) {
        flags &= ~PROFILE_TB_PREDICT;
    }
    p->clock.limit = MIN(p->pmu.tb_flags ? p->pmu.overflow_at[PMU_INSN] :
                                           UINT64_MAX,
                         p->spe.tb_flags ? p->spe.limit : UINT64_MAX);
    p->clock.tb_flags = flags;
    DP_TBFLAG_ANY(env->hflags, PROFILE, flags);
}

void profile_update(CPUARMState *env)
{
    uint64_t now = env->profile.clock.retired;

    /* SPE feeds PMU events, and the PMU's overflow freezes BRBE. */
    if (profile_prop(env, PROP_SPE)) {
        spe_account(env);
        spe_plan(env);
    }
    if (pmu_is_exact(env)) {
        pmu_exact_account(env, now);
        pmu_exact_plan(env, now);
    }
    if (profile_prop(env, PROP_BRBE)) {
        brbe_plan(env);
    }
    profile_publish(env);
}

void profile_controls_changed(CPUARMState *env)
{
    /* Migration writes the registers too, and updates once it has them all. */
    if (profile_enabled(env) && on_own_vcpu(env)) {
        profile_update(env);
    }
}

/* A TB of @length instructions does not fit below the limit, and exits. */
void HELPER(profile_limit)(CPUARMState *env, uint32_t cflags, uint32_t length)
{
    ProfileClock *clock = &env->profile.clock;
    CPUState *cs = env_cpu(env);

    if (cflags & CF_USE_ICOUNT) {
        cs->neg.icount_decr.u16.low += length;
    }
    if (clock->retired >= clock->limit) {
        profile_update(env);
    } else {
        cs->cflags_next_tb = (cflags & ~CF_COUNT_MASK) |
                             (clock->limit - clock->retired);
    }
}

/* No TB may follow to notice the limit: the CPU may halt, or be saved. */
void profile_cpu_exec_exit(CPUState *cs)
{
    CPUARMState *env = cpu_env(cs);
    ProfileClock *clock = &env->profile.clock;

    if (!(clock->tb_flags & PROFILE_TB_COUNT)) {
        return;
    }
    if (clock->retired >= clock->limit && cs->exception_index < 0) {
        profile_update(env);
    }
    /* A shortened TB would override gdb's single-step; it is asked for anew. */
    if (!(cs->cflags_next_tb & CF_NOIRQ)) {
        cs->cflags_next_tb = -1;
    }
}

static void profile_el_changed(ARMCPU *cpu, void *opaque)
{
    profile_update(&cpu->env);
}

void profile_realize(ARMCPU *cpu)
{
    CPUARMState *env = &cpu->env;

    if (!profile_enabled(env)) {
        return;
    }
    if (profile_prop(env, PROP_BRBE)) {
        FIELD_DP64_IDREG(&cpu->isar, ID_AA64DFR0, BRBE,
                         profile_prop(env, PROP_BRBE_V1P1) ? 2 : 1);
    }
    if (profile_prop(env, PROP_SPE)) {
        FIELD_DP64_IDREG(&cpu->isar, ID_AA64DFR0, PMSVER, SPE_VERSION_V1P2);
    }
    if (pmu_is_exact(env)) {
        pmu_exact_advertise(cpu);
    }
    if (profile_prop(env, PROP_SPE) ||
        profile_prop(env, PROP_BRBE_UNKNOWN) == BRBE_UNKNOWN_RANDOM) {
        qemu_guest_getrandom_nofail(&cpu->profile.random_state,
                                    sizeof(cpu->profile.random_state));
    }
    arm_register_el_change_hook(cpu, profile_el_changed, NULL);
}

void profile_define_cpregs(ARMCPU *cpu)
{
    if (cpu->profile.prop[PROP_BRBE]) {
        brbe_define_cpregs(cpu);
    }
    if (cpu->profile.prop[PROP_SPE]) {
        spe_define_cpregs(cpu);
    }
}

void profile_reset(ARMCPU *cpu)
{
    if (cpu->profile.prop[PROP_BRBE]) {
        brbe_reset(&cpu->env);
    }
    if (cpu->profile.prop[PROP_SPE]) {
        spe_update_irq(&cpu->env);
    }
}

void profile_firmware_reset(ARMCPU *cpu, int target_el)
{
    if (cpu->profile.prop[PROP_BRBE]) {
        brbe_firmware_reset(&cpu->env, target_el);
    }
    if (cpu->profile.prop[PROP_SPE]) {
        spe_firmware_reset(&cpu->env, target_el);
    }
}
