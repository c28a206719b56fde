/*
 * The CPU properties for profiling
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CONFIG_PROPS_H
#define TARGET_ARM_BRBE_CONFIG_PROPS_H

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

typedef enum PMUVersion {
    PMU_V3P5,
    PMU_V3P7,
    PMU_V3P8,
    PMU_V3P9,
} PMUVersion;

typedef enum SPEVersion {
    SPE_V1P2,
    SPE_V1P4,
} SPEVersion;

typedef enum CodeCountsMode {
    CODE_COUNTS_OFF,
    CODE_COUNTS_COVERAGE,
    CODE_COUNTS_PROFILE,
} CodeCountsMode;

#define ALL_CPUS UINT64_MAX

typedef enum ProfileProperty {
    PROP_BRBE,
    PROP_BRBE_RECORDS,
    PROP_BRBE_V1P1,
    PROP_BRBE_CPUS,
    PROP_SPE,
    PROP_SPE_VERSION,
    PROP_ETE,
    PROP_PMU_EXACT,
    PROP_PMU_VERSION,
    PROP_PMU_COUNTERS,
    PROP_MEMORY,
    PROP_PREDICTOR,
    PROP_CHECK,
    PROP_UNKNOWN,
    PROP_SYNC,
    PROP_POWER_DOWN,
    PROP_SKID,
    PROP_HISTORY,
    PROP_CODE_COUNTS,
    PROP_COUNTS_LIMIT,
    PROP_SPEED_UPS,
    PROP_HOT_RUNS,
    PROP_QUICK_PAUTH,
    PROP_COUNT,
} ProfileProperty;

/* What a property needs once it differs from its default */
enum {
    NEEDS_MAX = 1 << 0,         /* -cpu max */
    NEEDS_TCG = 1 << 1,         /* an emulated CPU that has AArch64 */
    NEEDS_PMU = 1 << 2,         /* pmu=on */
    NEEDS_EXACT_PMU = 1 << 3,
    NEEDS_OBSERVER = 1 << 4,    /* BRBE or the exact PMU, to have any effect */
};

typedef struct PropertyRow {
    const char *name;
    const char *type;
    const char *description;
    /* The names of the values 0, 1 and so on, and then NULL */
    const char *choices[5];
    uint64_t default_value;
    uint32_t most;              /* a number's upper limit, or 0 for none */
    unsigned needs;
    /* The feature that this property tunes, and which has to be on */
    const struct PropertyRow *adjusts;
    /* Any value but 0 turns pmu-exact on, unless the user has set pmu-exact. */
    bool implies_exact_pmu;
    /* No stream depends on the property, so a migration's ends may differ. */
    bool local;
} PropertyRow;

extern const PropertyRow property_rows[PROP_COUNT];

/* One CPU's properties */
typedef struct ProfileConfig {
    uint64_t value[PROP_COUNT];
    uint64_t defaults[PROP_COUNT];  /* for this CPU model */
    uint32_t given;             /* a bit for each property that the user set */
} ProfileConfig;

static inline bool config_is_changed(const ProfileConfig *config,
                                     ProfileProperty prop)
{
    return config->value[prop] != config->defaults[prop];
}

/*
 * Set @config to the defaults, and add to @cpu the QOM properties that change
 * it. @config must last as long as @cpu.
 */
void config_add_properties(ProfileConfig *config, ARMCPU *cpu);

/* Whether @prop needs -cpu max, and @cpu is another model */
bool config_needs_max(ProfileProperty prop, ARMCPU *cpu);

/* Return "name=value", as on the command line. The caller frees the text. */
char *config_setting(ProfileProperty prop, uint64_t value);

/*
 * Return the settings that both ends of a migration must share, joined by
 * commas. Defaults are left out, so a new property changes no stream. The
 * caller frees the text.
 */
char *config_describe(const ProfileConfig *config);

/*
 * Whether @config agrees with @described, which config_describe() made at the
 * stream's source. If not, sets @errp to name a setting that differs.
 */
bool config_matches(const ProfileConfig *config, const char *described,
                    Error **errp);

#endif
