/*
 * Settings that imply or rule out others
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qapi/error.h"
#include "accel/tcg/brbe/turns.h"
#include "hw/core/boards.h"
#include "system/tcg.h"
#include "validate.h"

/*
 * Check one need of @prop. Returns false and sets @errp if the need is unmet.
 */
typedef bool PropertyCheck(const ProfileConfig *config, ProfileProperty prop,
                           ARMCPU *cpu, Error **errp);

/* Whether the user changed @prop, and its row has one of @needs */
static bool asks_for(const ProfileConfig *config, ProfileProperty prop,
                     unsigned needs)
{
    return (config->given & BIT(prop)) && config_is_changed(config, prop) &&
           (property_rows[prop].needs & needs);
}

/* Set @errp to say that @prop's setting needs @need. Always returns false. */
static bool refuse(const ProfileConfig *config, ProfileProperty prop,
                   const char *need, Error **errp)
{
    g_autofree char *setting = config_setting(prop, config->value[prop]);

    error_setg(errp, "%s needs %s", setting, need);
    return false;
}

static bool check_model(const ProfileConfig *config, ProfileProperty prop,
                        ARMCPU *cpu, Error **errp)
{
    /* Refuse even pmu-version's default: another model has another version. */
    bool is_asked = prop == PROP_PMU_VERSION ? config->given & BIT(prop) :
                                               config_is_changed(config, prop);

    return !is_asked || !config_needs_max(prop, cpu) ||
           refuse(config, prop, tcg_enabled() ?
                  "another CPU model: use -cpu max" :
                  "an emulated CPU: use -accel tcg -cpu max", errp);
}

/* A property that tunes a feature needs the feature to be on. */
static bool check_adjustment(const ProfileConfig *config, ProfileProperty prop,
                             ARMCPU *cpu, Error **errp)
{
    const PropertyRow *row = &property_rows[prop];
    ProfileProperty feature;

    if (!row->adjusts || !(config->given & BIT(prop))) {
        return true;
    }
    feature = row->adjusts - property_rows;
    /* Accept what query-cpu-model-expansion gives: brbe=off, and defaults. */
    if (config->value[feature] ||
        ((config->given & BIT(feature)) && !config_is_changed(config, prop))) {
        return true;
    }
    error_setg(errp, "%s needs %s=on: add that, or remove %s",
               row->name, row->adjusts->name, row->name);
    return false;
}

static bool check_observer(const ProfileConfig *config, ProfileProperty prop,
                           ARMCPU *cpu, Error **errp)
{
    return !asks_for(config, prop, NEEDS_OBSERVER) ||
           config->value[PROP_PMU_EXACT] || config->value[PROP_BRBE] ||
           refuse(config, prop, "something to show it: add brbe=on, "
                  "pmu-exact=on or spe=on", errp);
}

static bool check_exact_pmu(const ProfileConfig *config, ProfileProperty prop,
                            ARMCPU *cpu, Error **errp)
{
    return !asks_for(config, prop, NEEDS_EXACT_PMU) ||
           config->value[PROP_PMU_EXACT] ||
           refuse(config, prop, "the exact PMU: remove pmu-exact=off", errp);
}

static bool check_cpu(const ProfileConfig *config, ProfileProperty prop,
                      ARMCPU *cpu, Error **errp)
{
    if (asks_for(config, prop, NEEDS_TCG) && !tcg_enabled()) {
        return refuse(config, prop, "an emulated CPU: use -accel tcg", errp);
    }
    if (asks_for(config, prop, NEEDS_TCG) &&
        !arm_feature(&cpu->env, ARM_FEATURE_AARCH64)) {
        return refuse(config, prop, "AArch64: remove aarch64=off", errp);
    }
    return !asks_for(config, prop, NEEDS_PMU) || cpu->has_pmu ||
           refuse(config, prop, "the PMU: remove pmu=off", errp);
}

/* brbe-cpu-mask may name only CPUs that the machine has. */
static bool check_cpu_mask(const ProfileConfig *config, Error **errp)
{
    unsigned needed = 64 - clz64(config->value[PROP_BRBE_CPUS]);
    g_autofree char *need = g_strdup_printf(
        "%u CPUs, and the machine has %u: add more, or clear its higher bits",
        needed, current_machine->smp.cpus);

    return !config_is_changed(config, PROP_BRBE_CPUS) ||
           needed <= current_machine->smp.cpus ||
           refuse(config, PROP_BRBE_CPUS, need, errp);
}

/* Give a switch that the user has left alone the value that others imply. */
static void imply(ProfileConfig *config, ProfileProperty prop, bool value)
{
    if (!(config->given & BIT(prop))) {
        config->value[prop] = value;
    }
}

static void fill_in_implied(ProfileConfig *config)
{
    bool exact_pmu = false, any_is_changed = false;

    for (int i = 0; i < PROP_COUNT; i++) {
        exact_pmu |= property_rows[i].implies_exact_pmu && config->value[i];
        any_is_changed |= config_is_changed(config, i);
    }
    imply(config, PROP_PMU_EXACT, exact_pmu);
    imply(config, PROP_SPEED_UPS, any_is_changed || turns_enabled);
}

bool config_validate(ProfileConfig *config, ARMCPU *cpu, Error **errp)
{
    /* The most basic check comes first, since only one mistake is reported. */
    static PropertyCheck *const checks[] = {
        check_model, check_adjustment, check_observer, check_exact_pmu,
        check_cpu,
    };

    fill_in_implied(config);
    for (size_t i = 0; i < ARRAY_SIZE(checks); i++) {
        for (int prop = 0; prop < PROP_COUNT; prop++) {
            if (!checks[i](config, prop, cpu, errp)) {
                return false;
            }
        }
    }
    return check_cpu_mask(config, errp);
}
