/*
 * Settings that imply or rule out others
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qapi/error.h"
#include "hw/core/boards.h"
#include "system/tcg.h"
#include "settle.h"

static bool is_changed(const ProfileConfig *config, ProfileProperty prop)
{
    return config->value[prop] != config->usual[prop];
}

static bool refuse(const ProfileConfig *config, ProfileProperty prop,
                   const char *need, Error **errp)
{
    g_autofree char *setting = config_setting(prop, config->value[prop]);

    error_setg(errp, "%s needs %s", setting, need);
    return false;
}

static bool check_model(const ProfileConfig *config, ARMCPU *cpu, Error **errp)
{
    for (int i = 0; i < PROP_COUNT; i++) {
        /* Another model's PMU is not of the default version. */
        bool is_asked = i == PROP_PMU_VERSION ? config->given & BIT(i) :
                                                is_changed(config, i);

        if (is_asked && config_needs_max(i, cpu)) {
            return refuse(config, i, tcg_enabled() ?
                          "another CPU model: use -cpu max" :
                          "an emulated CPU: use -accel tcg -cpu max", errp);
        }
    }
    return true;
}

/* The properties after @feature, up to @last, only adjust it. */
static bool check_adjustments(const ProfileConfig *config,
                              ProfileProperty feature, ProfileProperty last,
                              Error **errp)
{
    for (int i = feature + 1; i <= last; i++) {
        /* query-cpu-model-expansion gives brbe=off with every default. */
        bool restates_default = (config->given & BIT(feature)) &&
                                !is_changed(config, i);

        if (!config->value[feature] && (config->given & BIT(i)) &&
            !restates_default) {
            error_setg(errp, "%s needs %s=on: add that, or remove %s",
                       config_name(i), config_name(feature), config_name(i));
            return false;
        }
    }
    return true;
}

static bool check_without_exact_pmu(const ProfileConfig *config, Error **errp)
{
    static const ProfileProperty dependent[] = {
        PROP_SPE, PROP_PMU_VERSION, PROP_MEMORY, PROP_POWER_DOWN, PROP_PMU_SKID,
    };

    for (int i = PROP_PREDICTOR; i <= PROP_PMU_SKID; i++) {
        if (config->value[i] && !config->value[PROP_BRBE]) {
            return refuse(config, i, "something to show it: add brbe=on, "
                          "pmu-exact=on or spe=on", errp);
        }
    }
    for (size_t i = 0; i < ARRAY_SIZE(dependent); i++) {
        if (config->value[dependent[i]]) {
            return refuse(config, dependent[i],
                          "the exact PMU: remove pmu-exact=off", errp);
        }
    }
    return true;
}

static bool check_cpu(const ProfileConfig *config, ARMCPU *cpu, Error **errp)
{
    static const ProfileProperty features[] = {
        PROP_BRBE, PROP_SPE, PROP_PMU_VERSION, PROP_MEMORY, PROP_PMU_EXACT,
        PROP_PMU_COUNTERS, PROP_HISTORY,
    };

    for (size_t i = 0; i < ARRAY_SIZE(features); i++) {
        ProfileProperty prop = features[i];

        if (!is_changed(config, prop)) {
            continue;
        }
        if (!tcg_enabled()) {
            return refuse(config, prop, "an emulated CPU: use -accel tcg",
                          errp);
        }
        if (!arm_feature(&cpu->env, ARM_FEATURE_AARCH64)) {
            return refuse(config, prop, "AArch64: remove aarch64=off", errp);
        }
        if (!cpu->has_pmu && prop != PROP_HISTORY) {
            return refuse(config, prop, "the PMU: remove pmu=off", errp);
        }
    }
    return true;
}

static bool check_cpu_mask(const ProfileConfig *config, Error **errp)
{
    unsigned needed = 64 - clz64(config->value[PROP_BRBE_CPUS]);
    g_autofree char *need = g_strdup_printf(
        "%u CPUs, and the machine has %u: add more, or clear its higher bits",
        needed, current_machine->smp.cpus);

    return !is_changed(config, PROP_BRBE_CPUS) ||
           needed <= current_machine->smp.cpus ||
           refuse(config, PROP_BRBE_CPUS, need, errp);
}

bool config_settle(ProfileConfig *config, ARMCPU *cpu, Error **errp)
{
    uint64_t *value = config->value;

    if (!(config->given & BIT(PROP_PMU_EXACT))) {
        value[PROP_PMU_EXACT] = value[PROP_BRBE] || value[PROP_SPE] ||
                                value[PROP_PMU_VERSION] || value[PROP_MEMORY];
    }
    return check_model(config, cpu, errp) &&
           check_adjustments(config, PROP_BRBE, PROP_BRBE_CPUS, errp) &&
           check_adjustments(config, PROP_SPE, PROP_SPE_VERSION, errp) &&
           (value[PROP_PMU_EXACT] || check_without_exact_pmu(config, errp)) &&
           check_cpu(config, cpu, errp) && check_cpu_mask(config, errp);
}
