/*
 * Stubs of hooks.h, for builds with no system-mode TCG and so no profiling
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "migration/vmstate.h"
#include "hooks.h"

void profile_add_properties(ARMCPU *cpu)
{
}

bool profile_finalize(ARMCPU *cpu, Error **errp)
{
    return true;
}

void profile_realize(ARMCPU *cpu)
{
}

void profile_free(ARMCPU *cpu)
{
}

void profile_reset(ARMCPU *cpu)
{
}

void profile_firmware_reset(ARMCPU *cpu, int target_el)
{
}

bool arm_cpu_has_exact_pmu(const ARMCPU *cpu)
{
    return false;
}

bool arm_cpu_has_spe(const ARMCPU *cpu)
{
    return false;
}

bool arm_cpu_has_ete(const ARMCPU *cpu)
{
    return false;
}

bool arm_cpu_powers_down(const ARMCPU *cpu)
{
    return false;
}

bool arm_cpu_has_brbe(const ARMCPU *cpu)
{
    return false;
}

static bool never_needed(void *opaque)
{
    return false;
}

#define ABSENT_SUBSECTION { .name = "cpu/absent", .needed = never_needed }

const VMStateDescription vmstate_profile = ABSENT_SUBSECTION;
const VMStateDescription vmstate_brbe = ABSENT_SUBSECTION;
const VMStateDescription vmstate_predictor = ABSENT_SUBSECTION;

void profile_pre_load(ARMCPU *cpu)
{
}

bool profile_accepts_stream(ARMCPU *cpu)
{
    return true;
}

void profile_post_load(ARMCPU *cpu)
{
}

void profile_unwind(CPUARMState *env, const uint64_t *data)
{
}

void profile_mdcr_written(CPUARMState *env)
{
}

void profile_cpu_suspend(CPUARMState *env, const uint64_t *call)
{
}

bool profile_puts_off_exception(CPUARMState *env)
{
    return false;
}

void profile_poll_stock_pmu(CPUARMState *env)
{
}
