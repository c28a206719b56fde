/*
 * The table of units
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "hooks.h"
#include "vmstate.h"
#include "core/lifecycle.h"
#include "brbe/unit.h"
#include "history/unit.h"
#include "memory/unit.h"
#include "model/unit.h"
#include "pmu/unit.h"
#include "spe/unit.h"

/*
 * The memory model feeds SPE, which feeds and stops the counters, and their
 * overflow freezes BRBE. Those that are outside the guest come last.
 */
static const ProfileUnit *const units[] = {
    &memory_unit,
    &spe_unit,
    &pmu_unit,
    &brbe_unit,
    &predictor_unit,
    &history_unit,
};

void profile_realize(ARMCPU *cpu)
{
    profile_start_units(cpu, units, ARRAY_SIZE(units));
    profile_list_subsections(units, ARRAY_SIZE(units));
}
