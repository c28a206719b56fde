/*
 * The table of units
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "hooks.h"
#include "vmstate.h"
#include "core/lifecycle.h"
#include "core/profile.h"
#include "brbe/unit.h"
#include "history/unit.h"
#include "memory/unit.h"
#include "model/unit.h"
#include "pmu/unit.h"
#include "spe/unit.h"
#include "speed/switch.h"

#define UNIT_ADDRESS(unit, ...) &(unit),

static const ProfileUnit *const units[] = { PROFILE_UNITS(UNIT_ADDRESS) };

bool arm_cpu_has_exact_pmu(const ARMCPU *cpu)
{
    return cpu->profile && cpu->profile->config.value[PROP_PMU_EXACT];
}

void profile_realize(ARMCPU *cpu)
{
    profile_start_units(cpu, units, ARRAY_SIZE(units));
    if (cpu->profile) {
        speed_start(cpu, &cpu->profile->config);
    }
    profile_list_subsections(units, ARRAY_SIZE(units));
}
