/*
 * Timestamps and translation regimes, for the units
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu.h"
#include "internals.h"
#include "context.h"

static bool physical_offset_applies(CPUARMState *env)
{
    return FIELD_EX64(env->cp15.cnthctl_el2, CNTHCTL, ECV) &&
           (!arm_feature(env, ARM_FEATURE_EL3) ||
            (env->cp15.scr_el3 & SCR_ECVEN));
}

uint64_t profile_timestamp_offset(CPUARMState *env, TimestampSource source)
{
    if (source == TIMESTAMP_VIRTUAL) {
        return env->cp15.cntvoff_el2;
    }
    return source == TIMESTAMP_OFFSET_PHYSICAL && physical_offset_applies(env) ?
           env->cp15.cntpoff_el2 : 0;
}

uint64_t profile_timestamp(CPUARMState *env, TimestampSource source)
{
    return gt_get_countervalue(env) - profile_timestamp_offset(env, source);
}

ARMMMUIdx profile_regime(CPUARMState *env, int el)
{
    /* Unlike arm_mmu_idx_el(), ignore PSTATE.PAN, as buffers do (D17.8.3). */
    switch (el) {
    case 1:
        return ARMMMUIdx_E10_1;
    case 2:
        return el_is_in_host(env, 2) ? ARMMMUIdx_E20_2 : ARMMMUIdx_E2;
    default:
        return arm_mmu_idx_el(env, el);
    }
}
