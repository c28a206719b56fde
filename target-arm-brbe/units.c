/*
 * The table of units, and the hook that starts them
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "hooks.h"
#include "vmstate.h"
#include "core/lifecycle.h"
#include "core/profile.h"
#include "brbe/unit.h"
#include "counts/unit.h"
#include "ete/unit.h"
#include "history/unit.h"
#include "memory/unit.h"
#include "model/unit.h"
#include "pmu/unit.h"
#include "spe/unit.h"
#include "speed/switch.h"

/*
 * Units plan in this order: the memory model feeds SPE, which feeds and stops
 * the counters, whose overflow freezes BRBE. Trace feeds the counters too. The
 * predictor follows the units that ask for it. Units that are outside the guest
 * come last, which profile_needed() in vmstate.c relies on.
 */
static const ProfileUnit *const units[] = {
    &memory_unit,
    &spe_unit,
    &ete_unit,
    &pmu_unit,
    &brbe_unit,
    &predictor_unit,
    &history_unit,
    &counts_unit,
};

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
