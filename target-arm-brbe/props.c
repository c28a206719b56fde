/*
 * The CPU properties for BRBE, the exact PMU and SPE
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qapi/error.h"
#include "qapi/visitor.h"
#include "system/tcg.h"
#include "cpu.h"
#include "profile.h"

typedef struct PropertyRow {
    const char *name;
    const char *type;
    const char *description;
    uint8_t default_value;
    const char *choices[4];
} PropertyRow;

static const PropertyRow properties[PROP_COUNT] = {
    [PROP_BRBE] = {
        "brbe", "bool", "Branch Record Buffer Extension (FEAT_BRBE)",
    },
    [PROP_BRBE_RECORDS] = {
        "brbe-records", "uint32", "Branch records: 8, 16, 32 or 64",
        BRBE_MAX_RECORDS,
    },
    [PROP_BRBE_V1P1] = {
        "brbe-v1p1", "bool", "Branch recording at EL3 (FEAT_BRBEv1p1)", true,
    },
    [PROP_BRBE_UNKNOWN] = {
        "brbe-unknown", "str", "What BRBE's UNKNOWN values hold",
        BRBE_UNKNOWN_ZERO, { "zero", "ones", "random" },
    },
    [PROP_BRBE_CHECK] = {
        "brbe-check", "bool", "Report doubtful use of BRBE",
    },
    [PROP_PMU_EXACT] = {
        "pmu-exact", "bool", "Count retired instructions, not host time",
    },
    [PROP_PREDICTOR] = {
        "branch-predictor", "str", "The model behind mispredictions",
        PREDICTOR_STATIC, { "static", "dynamic" },
    },
    [PROP_SPE] = {
        "spe", "bool", "Statistical Profiling Extension (FEAT_SPEv1p2)",
    },
};

char *profile_describe_property(ProfileProperty prop, unsigned value)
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

static bool visit_record_count(Visitor *v, const char *name, uint8_t *value,
                               Error **errp)
{
    uint32_t count = *value;

    if (!visit_type_uint32(v, name, &count, errp)) {
        return false;
    }
    if (count < 8 || count > BRBE_MAX_RECORDS || !is_power_of_2(count)) {
        error_setg(errp, "%s must be 8, 16, 32 or 64", name);
        return false;
    }
    *value = count;
    return true;
}

static bool visit_choice(Visitor *v, const PropertyRow *row, uint8_t *value,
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
                           uint8_t *value, Error **errp)
{
    bool flag = *value;

    if (row->choices[0]) {
        return visit_choice(v, row, value, errp);
    }
    if (row == &properties[PROP_BRBE_RECORDS]) {
        return visit_record_count(v, row->name, value, errp);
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
    const PropertyRow *row = opaque;
    uint8_t value = ARM_CPU(obj)->profile.prop[row - properties];

    visit_property(v, row, &value, errp);
}

static void set_property(Object *obj, Visitor *v, const char *name,
                         void *opaque, Error **errp)
{
    const PropertyRow *row = opaque;
    ProfileConfig *config = &ARM_CPU(obj)->profile;

    if (qdev_is_realized(DEVICE(obj))) {
        error_setg(errp, "%s can only be set at start-up, with -cpu", name);
    } else if (visit_property(v, row, &config->prop[row - properties], errp)) {
        config->given |= BIT(row - properties);
    }
}

void profile_add_properties(Object *obj)
{
    ARMCPU *cpu = ARM_CPU(obj);

    for (int i = 0; i < PROP_COUNT; i++) {
        const PropertyRow *row = &properties[i];

        cpu->profile.prop[i] = row->default_value;
        object_property_add(obj, row->name, row->type, get_property,
                            set_property, NULL, (void *)row);
        object_property_set_description(obj, row->name, row->description);
    }
    qdev_init_gpio_out_named(DEVICE(obj), &cpu->profile.spe_interrupt,
                             "spe-interrupt", 1);
}

static bool check_brbe_settings(const ProfileConfig *config, Error **errp)
{
    for (int i = PROP_BRBE_RECORDS; i <= PROP_BRBE_CHECK; i++) {
        /* query-cpu-model-expansion gives brbe=off with every default. */
        bool restates_default = (config->given & BIT(PROP_BRBE)) &&
                                config->prop[i] == properties[i].default_value;

        if (!config->prop[PROP_BRBE] && (config->given & BIT(i)) &&
            !restates_default) {
            error_setg(errp, "%s needs brbe=on: add that, or remove %s",
                       properties[i].name, properties[i].name);
            return false;
        }
    }
    return true;
}

static bool check_cpu_supports(ARMCPU *cpu, ProfileProperty prop, Error **errp)
{
    const char *need = NULL;

    if (!cpu->profile.prop[prop]) {
        return true;
    }
    if (!tcg_enabled()) {
        need = "an emulated CPU: use -accel tcg";
    } else if (!arm_feature(&cpu->env, ARM_FEATURE_AARCH64)) {
        need = "AArch64: remove aarch64=off";
    } else if (!cpu->has_pmu) {
        need = "the PMU: remove pmu=off";
    }
    if (need) {
        error_setg(errp, "%s=on needs %s", properties[prop].name, need);
    }
    return !need;
}

bool profile_finalize(ARMCPU *cpu, Error **errp)
{
    uint8_t *prop = cpu->profile.prop;

    if (!(cpu->profile.given & BIT(PROP_PMU_EXACT))) {
        prop[PROP_PMU_EXACT] = prop[PROP_BRBE] || prop[PROP_SPE];
    }
    if (prop[PROP_SPE] && !prop[PROP_PMU_EXACT]) {
        error_setg(errp, "spe=on needs the exact PMU: remove pmu-exact=off");
        return false;
    }
    if (prop[PROP_PREDICTOR] != PREDICTOR_STATIC &&
        !profile_enabled(&cpu->env)) {
        error_setg(errp, "branch-predictor=dynamic needs something to show it: "
                   "add brbe=on, pmu-exact=on or spe=on");
        return false;
    }
    return check_brbe_settings(&cpu->profile, errp) &&
           check_cpu_supports(cpu, PROP_BRBE, errp) &&
           check_cpu_supports(cpu, PROP_SPE, errp) &&
           check_cpu_supports(cpu, PROP_PMU_EXACT, errp);
}
