/*
 * The CPU properties for profiling
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qapi/error.h"
#include "qapi/visitor.h"
#include "system/tcg.h"
#include "props.h"

typedef struct PropertyRow {
    const char *name;
    const char *type;
    const char *description;
    const char *choices[4];
    uint32_t default_value;
    /* It changes nothing that a stream holds, so the two ends may differ. */
    bool local;
    bool common;
    uint32_t most;              /* of a number, unless it is 0 */
} PropertyRow;

static const PropertyRow properties[PROP_COUNT] = {
    [PROP_BRBE] = {
        .name = "brbe", .type = "bool",
        .description = "Branch Record Buffer Extension (FEAT_BRBE)",
    },
    [PROP_BRBE_RECORDS] = {
        .name = "brbe-records", .type = "uint32", .default_value = 64,
        .description = "Branch records: 8, 16, 32 or 64",
    },
    [PROP_BRBE_V1P1] = {
        .name = "brbe-v1p1", .type = "bool", .default_value = true,
        .description = "Branch recording at EL3 (FEAT_BRBEv1p1)",
    },
    [PROP_BRBE_UNKNOWN] = {
        .name = "brbe-unknown", .type = "str", .local = true,
        .choices = { "zero", "ones", "random" },
        .description = "What BRBE's UNKNOWN values hold",
    },
    [PROP_BRBE_CHECK] = {
        .name = "brbe-check", .type = "bool", .local = true,
        .description = "Report doubtful use of BRBE",
    },
    [PROP_SPE] = {
        .name = "spe", .type = "bool",
        .description = "Statistical Profiling Extension (FEAT_SPEv1p2)",
    },
    [PROP_PMU_EXACT] = {
        .name = "pmu-exact", .type = "bool",
        .description = "Count retired instructions, not host time",
    },
    [PROP_PREDICTOR] = {
        .name = "branch-predictor", .type = "str",
        .choices = { "static", "dynamic" },
        .description = "The model behind mispredictions",
    },
    [PROP_CHECK] = {
        .name = "profile-check", .type = "bool", .local = true,
        .description = "Report doubtful use of BRBE, the PMU and SPE",
    },
    [PROP_UNKNOWN] = {
        .name = "profile-unknown", .type = "str", .local = true,
        .choices = { "zero", "ones", "random" },
        .description = "What UNKNOWN values hold in BRBE, the PMU and SPE",
    },
    [PROP_SYNC] = {
        .name = "profile-sync", .type = "str",
        .choices = { "early", "late", "random" },
        .description = "When an effect that needs a barrier comes",
    },
    [PROP_POWER_DOWN] = {
        .name = "profile-power-down", .type = "bool",
        .description = "An idle state that resets BRBE, the PMU and SPE",
    },
    [PROP_PMU_SKID] = {
        .name = "pmu-skid", .type = "uint32", .most = 1000000,
        .description = "The most instructions by which an overflow acts late",
    },
    [PROP_HISTORY] = {
        .name = "branch-history", .type = "size", .most = 16 << 20,
        .local = true, .common = true,
        .description = "How many branches to keep on the host",
    },
};

static int find_property(const char *name)
{
    for (int i = 0; i < PROP_COUNT; i++) {
        if (g_str_equal(name, properties[i].name)) {
            return i;
        }
    }
    return -1;
}

char *config_setting(ProfileProperty prop, uint32_t value)
{
    const PropertyRow *row = &properties[prop];
    const char *text = NULL;

    if (g_str_equal(row->type, "bool")) {
        text = value ? "on" : "off";
    } else if (value < ARRAY_SIZE(row->choices)) {
        text = row->choices[value];
    }
    return text ? g_strdup_printf("%s=%s", row->name, text) :
                  g_strdup_printf("%s=%u", row->name, value);
}

static bool visit_number(Visitor *v, const PropertyRow *row, uint32_t *value,
                         Error **errp)
{
    uint64_t number = *value;

    if (!visit_type_size(v, row->name, &number, errp)) {
        return false;
    }
    if (row == &properties[PROP_BRBE_RECORDS] &&
        (number < 8 || number > 64 || !is_power_of_2(number))) {
        error_setg(errp, "%s must be 8, 16, 32 or 64", row->name);
        return false;
    }
    if (row->most && number > row->most) {
        error_setg(errp, "%s must be from 0 to %u", row->name, row->most);
        return false;
    }
    *value = number;
    return true;
}

static bool visit_choice(Visitor *v, const PropertyRow *row, uint32_t *value,
                         Error **errp)
{
    g_autofree char *current = g_strdup(row->choices[*value]);
    g_autofree char *all = NULL;
    char *text = current;
    bool found = false;

    if (!visit_type_str(v, row->name, &text, errp)) {
        return false;
    }
    for (int i = 0; row->choices[i]; i++) {
        if (g_str_equal(text, row->choices[i])) {
            *value = i;
            found = true;
        }
    }
    if (text != current) {
        g_free(text);
    }
    if (!found) {
        all = g_strjoinv(", ", (char **)row->choices);
        error_setg(errp, "%s must be one of: %s", row->name, all);
    }
    return found;
}

static bool visit_property(Visitor *v, const PropertyRow *row,
                           uint32_t *value, Error **errp)
{
    bool flag = *value;

    if (row->choices[0]) {
        return visit_choice(v, row, value, errp);
    }
    if (!g_str_equal(row->type, "bool")) {
        return visit_number(v, row, value, errp);
    }
    if (!visit_type_bool(v, row->name, &flag, errp)) {
        return false;
    }
    *value = flag;
    return true;
}

static void get_property(Object *obj, Visitor *v, const char *name,
                         void *opaque, Error **errp)
{
    const ProfileConfig *config = opaque;
    int prop = find_property(name);
    uint32_t value = config->value[prop];

    visit_property(v, &properties[prop], &value, errp);
}

static void set_property(Object *obj, Visitor *v, const char *name,
                         void *opaque, Error **errp)
{
    ProfileConfig *config = opaque;
    int prop = find_property(name);

    if (qdev_is_realized(DEVICE(obj))) {
        error_setg(errp, "%s can only be set at start-up, with -cpu", name);
    } else if (visit_property(v, &properties[prop], &config->value[prop],
                              errp)) {
        config->given |= BIT(prop);
    }
}

void config_init(ProfileConfig *config)
{
    for (int i = 0; i < PROP_COUNT; i++) {
        config->value[i] = properties[i].default_value;
    }
}

void config_add_properties(Object *obj, ProfileConfig *config, bool common)
{
    for (int i = 0; i < PROP_COUNT; i++) {
        const PropertyRow *row = &properties[i];

        if (row->common != common) {
            continue;
        }
        object_property_add(obj, row->name, row->type, get_property,
                            set_property, NULL, config);
        object_property_set_description(obj, row->name, row->description);
    }
}

static bool check_brbe_settings(const ProfileConfig *config, Error **errp)
{
    for (int i = PROP_BRBE_RECORDS; i <= PROP_BRBE_CHECK; i++) {
        /* query-cpu-model-expansion gives brbe=off with every default. */
        bool restates_default = (config->given & BIT(PROP_BRBE)) &&
                                config->value[i] == properties[i].default_value;

        if (!config->value[PROP_BRBE] && (config->given & BIT(i)) &&
            !restates_default) {
            error_setg(errp, "%s needs brbe=on: add that, or remove %s",
                       properties[i].name, properties[i].name);
            return false;
        }
    }
    return true;
}

static bool check_shared_settings(const ProfileConfig *config, Error **errp)
{
    const uint32_t *value = config->value;

    for (int i = PROP_PREDICTOR; i <= PROP_PMU_SKID; i++) {
        g_autofree char *setting = config_setting(i, value[i]);

        if (!value[i] || value[PROP_PMU_EXACT]) {
            continue;
        }
        if (!value[PROP_BRBE]) {
            error_setg(errp, "%s needs something to show it: add brbe=on, "
                       "pmu-exact=on or spe=on", setting);
            return false;
        }
        if (i == PROP_PMU_SKID || i == PROP_POWER_DOWN) {
            error_setg(errp, "%s needs the exact PMU: remove pmu-exact=off",
                       setting);
            return false;
        }
    }
    return true;
}

static bool check_cpu_supports(const ProfileConfig *config, ARMCPU *cpu,
                               ProfileProperty prop, Error **errp)
{
    const char *need = NULL;

    if (!config->value[prop]) {
        return true;
    }
    if (!tcg_enabled()) {
        need = "an emulated CPU: use -accel tcg";
    } else if (!arm_feature(&cpu->env, ARM_FEATURE_AARCH64)) {
        need = "AArch64: remove aarch64=off";
    } else if (!cpu->has_pmu && prop != PROP_HISTORY) {
        need = "the PMU: remove pmu=off";
    }
    if (need) {
        g_autofree char *setting = config_setting(prop, config->value[prop]);

        error_setg(errp, "%s needs %s", setting, need);
    }
    return !need;
}

bool config_finalize(ProfileConfig *config, ARMCPU *cpu, Error **errp)
{
    uint32_t *value = config->value;

    if (!(config->given & BIT(PROP_PMU_EXACT))) {
        value[PROP_PMU_EXACT] = value[PROP_BRBE] || value[PROP_SPE];
    }
    if (value[PROP_SPE] && !value[PROP_PMU_EXACT]) {
        error_setg(errp, "spe=on needs the exact PMU: remove pmu-exact=off");
        return false;
    }
    return check_brbe_settings(config, errp) &&
           check_shared_settings(config, errp) &&
           check_cpu_supports(config, cpu, PROP_BRBE, errp) &&
           check_cpu_supports(config, cpu, PROP_SPE, errp) &&
           check_cpu_supports(config, cpu, PROP_PMU_EXACT, errp) &&
           check_cpu_supports(config, cpu, PROP_HISTORY, errp);
}

char *config_describe(const ProfileConfig *config)
{
    GString *text = g_string_new(NULL);

    for (int i = 0; i < PROP_COUNT; i++) {
        if (!properties[i].local &&
            config->value[i] != properties[i].default_value) {
            g_autofree char *setting = config_setting(i, config->value[i]);

            g_string_append_printf(text, "%s%s", text->len ? "," : "", setting);
        }
    }
    return g_string_free(text, false);
}

bool config_matches(const ProfileConfig *config, const char *described,
                    Error **errp)
{
    g_autofree char *printable = g_strescape(described, NULL);
    g_auto(GStrv) settings = g_strsplit(printable, ",", -1);
    const char *saved[PROP_COUNT] = {};

    for (char **setting = settings; *setting; setting++) {
        g_autofree char *name = g_strndup(*setting, strcspn(*setting, "="));
        int prop = find_property(name);

        if (prop < 0) {
            error_setg(errp, "the state was saved with %s, which this QEMU "
                       "does not have: use the release that saved it",
                       *setting);
            return false;
        }
        saved[prop] = *setting;
    }
    for (int i = 0; i < PROP_COUNT; i++) {
        g_autofree char *usual = config_setting(i, properties[i].default_value);
        g_autofree char *ours = config_setting(i, config->value[i]);

        if (!properties[i].local && !g_str_equal(saved[i] ?: usual, ours)) {
            error_setg(errp, "the state was saved with %s, but this CPU has "
                       "%s: start it with the same -cpu properties",
                       saved[i] ?: usual, ours);
            return false;
        }
    }
    return true;
}
