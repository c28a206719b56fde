/*
 * What a CPU says that it has, in its ID registers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CONFIG_IDENTITY_H
#define TARGET_ARM_BRBE_CONFIG_IDENTITY_H

#include "cpu-features.h"
#include "props.h"

/* Values of ID_AA64DFR0_EL1's fields BRBE, PMSVer and PMUVer */
#define ID_BRBE_V1P1 2
#define ID_SPE_V1P2 3
#define ID_SPE_V1P4 5
#define ID_PMU_V3P7 7
#define ID_PMU_V3P9 9

FIELD(ID_AA64DFR1, PMICNTR, 36, 4)
FIELD(ID_AA64DFR1, DPFZS, 52, 4)

/* The versions in ID_AA64DFR0_EL1; 0 for none */
static inline unsigned id_brbe(const ARMCPU *cpu)
{
    return FIELD_EX64_IDREG(&cpu->isar, ID_AA64DFR0, BRBE);
}

static inline unsigned id_spe(const ARMCPU *cpu)
{
    return FIELD_EX64_IDREG(&cpu->isar, ID_AA64DFR0, PMSVER);
}

static inline unsigned id_trace(const ARMCPU *cpu)
{
    return FIELD_EX64_IDREG(&cpu->isar, ID_AA64DFR0, TRACEBUFFER);
}

static inline unsigned id_pmu(const ARMCPU *cpu)
{
    return FIELD_EX64_IDREG(&cpu->isar, ID_AA64DFR0, PMUVER);
}

/*
 * At realize: set the fields that no unit owns, PMCR_EL0.N and the part number.
 */
void config_set_identity(const ProfileConfig *config, ARMCPU *cpu);

/* Whether brbe-cpu-mask leaves @cpu out, making it a second kind of CPU */
bool config_is_second_kind(const ProfileConfig *config, ARMCPU *cpu);

/* Whether @cpu has the feature that the property @feature stands for */
bool config_turns_on(const ProfileConfig *config, ProfileProperty feature,
                     ARMCPU *cpu);

#endif
