/*
 * The CPU properties for profiling
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_PROPS_H
#define TARGET_ARM_BRBE_CORE_PROPS_H

#include "cpu.h"

typedef enum ProfileUnknown {
    UNKNOWN_ZERO,
    UNKNOWN_ONES,
    UNKNOWN_RANDOM,
} ProfileUnknown;

typedef enum ProfileSyncMode {
    SYNC_EARLY,
    SYNC_LATE,
    SYNC_RANDOM,
} ProfileSyncMode;

typedef enum BranchPredictorKind {
    PREDICTOR_STATIC,
    PREDICTOR_DYNAMIC,
} BranchPredictorKind;

typedef enum ProfileProperty {
    PROP_BRBE,
    PROP_BRBE_RECORDS,
    PROP_BRBE_V1P1,
    PROP_BRBE_UNKNOWN,
    PROP_BRBE_CHECK,
    PROP_SPE,
    PROP_PMU_EXACT,
    PROP_PREDICTOR,
    PROP_CHECK,
    PROP_UNKNOWN,
    PROP_SYNC,
    PROP_POWER_DOWN,
    PROP_PMU_SKID,
    PROP_HISTORY,
    PROP_COUNT,
} ProfileProperty;

typedef struct ProfileConfig {
    uint32_t value[PROP_COUNT];
    uint32_t given;             /* a bit for each property that the user set */
} ProfileConfig;

void config_init(ProfileConfig *config);

/* Those of every AArch64 CPU if @common, and else those of "max" alone */
void config_add_properties(Object *obj, ProfileConfig *config, bool common);
bool config_finalize(ProfileConfig *config, ARMCPU *cpu, Error **errp);

/* "name=value", as on the command line; the caller frees it */
char *config_setting(ProfileProperty prop, uint32_t value);

/*
 * The settings that both ends of a migration must share, joined by commas.
 * Defaults are left out, so a new property changes no stream. The caller
 * frees it.
 */
char *config_describe(const ProfileConfig *config);
bool config_matches(const ProfileConfig *config, const char *described,
                    Error **errp);

#endif
