/*
 * What a CPU says that it has, in its ID registers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu.h"
#include "internals.h"
#include "system/tcg.h"
#include "identity.h"
#include "../hooks.h"

/*
 * Under KVM the ID field is the host's, and the board must wire no interrupt.
 */
bool arm_cpu_has_ete(const ARMCPU *cpu)
{
    return tcg_enabled() && id_trace(cpu);
}

bool arm_cpu_has_spe(const ARMCPU *cpu)
{
    return tcg_enabled() && id_spe(cpu);
}

bool arm_cpu_has_brbe(const ARMCPU *cpu)
{
    return tcg_enabled() && id_brbe(cpu);
}

bool config_is_second_kind(const ProfileConfig *config, ARMCPU *cpu)
{
    uint64_t mask = config->value[PROP_BRBE_CPUS];
    unsigned index = CPU(cpu)->cpu_index;

    return mask != ALL_CPUS && (index >= 64 || !(mask & BIT_ULL(index)));
}

bool config_turns_on(const ProfileConfig *config, ProfileProperty feature,
                     ARMCPU *cpu)
{
    return config->value[feature] &&
           !(feature == PROP_BRBE && config_is_second_kind(config, cpu));
}

void config_set_identity(const ProfileConfig *config, ARMCPU *cpu)
{
    uint64_t *pmcr = &cpu->isar.reset_pmcr_el0;

    if (config->given & BIT(PROP_PMU_COUNTERS)) {
        *pmcr = (*pmcr & ~PMCRN_MASK) |
                config->value[PROP_PMU_COUNTERS] << PMCRN_SHIFT;
    }
    /* With ACPI, only the part number tells one kind of PMU from another. */
    if (config_is_second_kind(config, cpu)) {
        cpu->midr ^= BIT(R_MIDR_EL1_PARTNUM_SHIFT);
    }
}
