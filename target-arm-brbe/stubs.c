/*
 * Stand-ins for builds with no system-mode TCG, which have no profiling
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "migration/vmstate.h"
#include "hooks.h"

void profile_add_properties(Object *obj)
{
}

bool profile_finalize(ARMCPU *cpu, Error **errp)
{
    return true;
}

void profile_realize(ARMCPU *cpu)
{
}

void profile_define_cpregs(ARMCPU *cpu)
{
}

void profile_reset(ARMCPU *cpu)
{
}

void profile_firmware_reset(ARMCPU *cpu, int target_el)
{
}

static bool never_needed(void *opaque)
{
    return false;
}

#define ABSENT_SUBSECTION { .name = "cpu/absent", .needed = never_needed }

const VMStateDescription vmstate_profile_config = ABSENT_SUBSECTION;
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

ProfileException profile_before_exception(CPUARMState *env, uint64_t pc)
{
    return (ProfileException) {};
}

void profile_after_exception(CPUARMState *env, const ProfileException *excp)
{
}

void profile_controls_changed(CPUARMState *env)
{
}

void brbe_poll_freeze(CPUARMState *env)
{
}

void pmu_exact_op_start(CPUARMState *env)
{
    g_assert_not_reached();
}

void pmu_exact_op_finish(CPUARMState *env)
{
    g_assert_not_reached();
}

void pmu_exact_increment(CPUARMState *env, unsigned counter)
{
    g_assert_not_reached();
}
