/*
 * Which bits of the exact PMU's registers are writable, or UNKNOWN at reset
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu-features.h"
#include "fields.h"
#include "state.h"
#include "../core/unknown.h"

#define EVTCOUNT_FROM_V3P1 0xfc00

uint64_t pmcr_bits(CPUARMState *env, unsigned counter)
{
    ARMCPU *cpu = env_archcpu(env);

    /* Without AArch32, LC is RES1 and D is RES0 (D24.5.8). */
    return (PMCR_WRITABLE_MASK & ~(PMCRLP | PMCRLC | PMCRD)) |
           (cpu_isar_feature(aa64_aa32, cpu) ? PMCRLC | PMCRD : 0) |
           (cpu_isar_feature(any_pmuv3p5, cpu) ? PMCRLP : 0) |
           (id_pmu(cpu) >= ID_PMU_V3P7 ? PMCR_FZO : 0) |
           (id_spe(cpu) >= ID_SPE_V1P2 ? PMCR_FZS : 0);
}

uint64_t pmselr_bits(CPUARMState *env, unsigned counter)
{
    return PMSELR_SEL;
}

uint64_t pmuserenr_bits(CPUARMState *env, unsigned counter)
{
    return R_PMUSERENR_EN_MASK | R_PMUSERENR_SW_MASK | R_PMUSERENR_CR_MASK |
           R_PMUSERENR_ER_MASK |
           (pmu_is_at_least(env, ID_PMU_V3P9) ?
            R_PMUSERENR_UEN_MASK | R_PMUSERENR_TID_MASK : 0) |
           (pmu_has_insn_counter(env) ? R_PMUSERENR_IR_MASK : 0);
}

uint64_t pmu_mask_bits(CPUARMState *env, unsigned counter)
{
    return pmu_all_counters(env);
}

uint64_t pmu_fixed_count_bits(CPUARMState *env, unsigned counter)
{
    return UINT64_MAX;
}

/* Without FEAT_FGT, PMSELR may select a counter that is not there. */
uint64_t pmu_event_count_bits(CPUARMState *env, unsigned counter)
{
    if (counter >= pmu_num_counters(env)) {
        return 0;
    }
    return cpu_isar_feature(any_pmuv3p5, env_archcpu(env)) ? UINT64_MAX :
                                                             UINT32_MAX;
}

static uint64_t event_type_bits(CPUARMState *env)
{
    bool v3p1 = cpu_isar_feature(aa64_pmuv3p1, env_archcpu(env));

    return (PMXEVTYPER_MASK & ~(v3p1 ? 0 : EVTCOUNT_FROM_V3P1)) |
           (pmu_has_thresholds(env) ?
            R_PMEVTYPER_TC_MASK | R_PMEVTYPER_TH_MASK : 0);
}

uint64_t pmu_type_bits(CPUARMState *env, unsigned counter)
{
    ARMCPU *cpu = env_archcpu(env);
    uint64_t bits = counter < CYCLE_COUNTER ? event_type_bits(env) :
                                              PMCCFILTR_EL0;

    if (arm_feature(env, ARM_FEATURE_EL3) &&
        arm_feature(env, ARM_FEATURE_EL2) && cpu_isar_feature(aa64_sel2, cpu)) {
        bits |= PMXEVTYPER_SH;
    }
    if (cpu_isar_feature(aa64_rme, cpu)) {
        bits |= PMXEVTYPER_RLK | PMXEVTYPER_RLU | PMXEVTYPER_RLH;
    }
    return pmu_all_counters(env) & BIT_ULL(counter) ? bits : 0;
}

/* The bits of PMCR that are UNKNOWN after a reset (D24.5.8) */
static uint64_t unknown_in_pmcr(CPUARMState *env)
{
    bool has_aarch32 = cpu_isar_feature(aa64_aa32, env_archcpu(env));

    return pmcr_bits(env, 0) &
           ~(PMCRE | (has_aarch32 ? PMCR_FZS : PMCRLC | PMCRD));
}

/*
 * The bits of @counter's type that are UNKNOWN after a reset. The other
 * writable bits are RES0 on this CPU, or reset to 0.
 */
static uint64_t unknown_in_type(CPUARMState *env, unsigned counter)
{
    uint64_t zero = PMXEVTYPER_MT;

    if (cpu_isar_feature(aa64_aa32_el1, env_archcpu(env))) {
        zero |= R_PMEVTYPER_TC_MASK | R_PMEVTYPER_TH_MASK;
    }
    if (!arm_feature(env, ARM_FEATURE_EL2)) {
        zero |= PMXEVTYPER_NSH;
    }
    if (!arm_feature(env, ARM_FEATURE_EL3)) {
        zero |= PMXEVTYPER_NSK | PMXEVTYPER_NSU | PMXEVTYPER_M;
    }
    return pmu_type_bits(env, counter) & ~zero;
}

/* The checks assume that an UNKNOWN filter lets every EL count. */
static void forget_counter(CPUARMState *env, unsigned counter)
{
    PMURegisters *live = pmu_state(env)->live;

    profile_reset_bits(env, &live->type[counter], unknown_in_type(env, counter),
                       PMXEVTYPER_NSH);
    profile_reset_bits(env, &live->count[counter],
                       counter < CYCLE_COUNTER ?
                       pmu_event_count_bits(env, counter) : UINT64_MAX, 0);
}

/* This follows each field's reset behaviour in D24.5. */
void pmu_reset_registers(CPUARMState *env)
{
    PMURegisters *live = pmu_state(env)->live;
    uint64_t counters = pmu_all_counters(env);
    uint64_t but_f0 = counters & ~INSN_COUNTER_BIT;

    profile_reset_bits(env, &live->pmcr, unknown_in_pmcr(env), 0);
    profile_reset_bits(env, &live->pmselr, pmselr_bits(env, 0), 0);
    profile_reset_bits(env, &live->pmuserenr, pmuserenr_bits(env, 0), 0);
    profile_reset_bits(env, &live->enabled, but_f0, UINT64_MAX);
    profile_reset_bits(env, &live->interrupts, but_f0, UINT64_MAX);
    profile_reset_bits(env, &live->overflowed, but_f0, UINT64_MAX);
    FOR_EACH_COUNTER(counter, counters) {
        forget_counter(env, counter);
    }
    if (pmu_is_at_least(env, ID_PMU_V3P9)) {
        profile_reset_bits(env, &live->pmuacr, counters, 0);
    }
}
