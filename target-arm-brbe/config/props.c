/*
 * The CPU properties for profiling
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * Each property is a row of property_rows[], and a number in a CPU's
 * ProfileConfig. A setter checks only its own value. Once all are set,
 * validate.c fills in the implied settings and refuses those that cannot work
 * together. The values never change after realize. A migration stream carries
 * them as text, which the destination compares with its own.
 */

#include "qemu/osdep.h"
#include "qemu/cutils.h"
#include "qapi/error.h"
#include "qapi/visitor.h"
#include "internals.h"
#include "props.h"

#define PMU_FEATURE (NEEDS_MAX | NEEDS_TCG | NEEDS_PMU)

const PropertyRow property_rows[PROP_COUNT] = {
    [PROP_BRBE] = {
        .name = "brbe", .type = "bool",
        .needs = PMU_FEATURE, .implies_exact_pmu = true,
        .description = "Branch Record Buffer Extension (FEAT_BRBE)",
    },
    [PROP_BRBE_RECORDS] = {
        .name = "brbe-records", .type = "uint32", .default_value = 64,
        .needs = NEEDS_MAX, .adjusts = &property_rows[PROP_BRBE],
        .description = "Branch records: 8, 16, 32 or 64",
    },
    [PROP_BRBE_V1P1] = {
        .name = "brbe-v1p1", .type = "bool", .default_value = true,
        .needs = NEEDS_MAX, .adjusts = &property_rows[PROP_BRBE],
        .description = "Branch recording at EL3 (FEAT_BRBEv1p1)",
    },
    [PROP_BRBE_CPUS] = {
        .name = "brbe-cpu-mask", .type = "str", .default_value = ALL_CPUS,
        .needs = NEEDS_MAX, .adjusts = &property_rows[PROP_BRBE],
        .description = "The CPUs that have BRBE: a bit for each, or 'all'",
    },
    [PROP_SPE] = {
        .name = "spe", .type = "bool",
        .needs = PMU_FEATURE | NEEDS_EXACT_PMU, .implies_exact_pmu = true,
        .description = "Statistical Profiling Extension (FEAT_SPE)",
    },
    [PROP_SPE_VERSION] = {
        .name = "spe-version", .type = "str", .choices = { "v1p2", "v1p4" },
        .needs = NEEDS_MAX, .adjusts = &property_rows[PROP_SPE],
        .description = "The version of SPE",
    },
    [PROP_ETE] = {
        .name = "ete", .type = "bool",
        .needs = PMU_FEATURE | NEEDS_EXACT_PMU, .implies_exact_pmu = true,
        .description = "Instruction trace (FEAT_ETE, FEAT_TRBE and FEAT_TRF)",
    },
    [PROP_PMU_EXACT] = {
        .name = "pmu-exact", .type = "bool",
        .needs = NEEDS_TCG | NEEDS_PMU,
        .description = "Count retired instructions, not host time",
    },
    [PROP_PMU_VERSION] = {
        .name = "pmu-version", .type = "str",
        .choices = { "v3p5", "v3p7", "v3p8", "v3p9" },
        .needs = PMU_FEATURE | NEEDS_EXACT_PMU, .implies_exact_pmu = true,
        .description = "The version of the exact PMU",
    },
    [PROP_PMU_COUNTERS] = {
        .name = "pmu-num-counters", .type = "uint32", .most = 31,
        .needs = NEEDS_TCG | NEEDS_PMU,
        .description = "The PMU's event counters, from 0 to 31",
    },
    [PROP_MEMORY] = {
        .name = "memory-model", .type = "bool",
        .needs = PMU_FEATURE | NEEDS_EXACT_PMU, .implies_exact_pmu = true,
        .description = "Caches and TLBs that count and stall, like no real "
                       "core's",
    },
    [PROP_PREDICTOR] = {
        .name = "branch-predictor", .type = "str",
        .choices = { "static", "dynamic" }, .needs = NEEDS_OBSERVER,
        .description = "The model behind mispredictions",
    },
    [PROP_CHECK] = {
        .name = "profile-check", .type = "bool", .local = true,
        .needs = NEEDS_OBSERVER,
        .description = "Report doubtful use of BRBE, the PMU, SPE and trace",
    },
    [PROP_UNKNOWN] = {
        .name = "profile-unknown", .type = "str", .local = true,
        .choices = { "zero", "ones", "random" }, .needs = NEEDS_OBSERVER,
        .description = "What UNKNOWN values hold in BRBE, the PMU, SPE and "
                       "trace",
    },
    [PROP_SYNC] = {
        .name = "profile-sync", .type = "str",
        .choices = { "early", "late", "random" }, .needs = NEEDS_OBSERVER,
        .description = "When an effect that needs a barrier comes",
    },
    [PROP_POWER_DOWN] = {
        .name = "profile-power-down", .type = "bool",
        .needs = NEEDS_OBSERVER | NEEDS_EXACT_PMU,
        .description = "An idle state that resets BRBE, the PMU, SPE and "
                       "trace",
    },
    [PROP_SKID] = {
        .name = "pmu-skid", .type = "uint32", .most = 1000000,
        .needs = NEEDS_OBSERVER | NEEDS_EXACT_PMU,
        .description = "The most instructions by which an overflow acts late",
    },
    [PROP_HISTORY] = {
        .name = "branch-history", .type = "size", .most = 16 << 20,
        .local = true, .needs = NEEDS_TCG,
        .description = "How many branches to keep on the host",
    },
    [PROP_CODE_COUNTS] = {
        .name = "code-counts", .type = "str", .local = true,
        .choices = { "off", "coverage", "profile" }, .needs = NEEDS_TCG,
        .description = "Count each instruction and branch, and for a profile "
                       "each call, on the host",
    },
    [PROP_COUNTS_LIMIT] = {
        .name = "code-counts-limit", .type = "size", .default_value = 1 << 30,
        .most = 1U << 31, .local = true, .needs = NEEDS_TCG,
        .description = "The most memory that code-counts may take",
    },
    [PROP_SPEED_UPS] = {
        .name = "speed-ups", .type = "bool", .local = true, .needs = NEEDS_TCG,
        .description = "Generate faster code than stock QEMU, and keep global "
                       "TLB entries longer",
    },
    [PROP_HOT_RUNS] = {
        .name = "x-hot-runs", .type = "uint32", .default_value = 1000,
        .most = 60000, .local = true,
        .needs = NEEDS_TCG, .adjusts = &property_rows[PROP_SPEED_UPS],
        .description = "How often code runs before it becomes a long block",
    },
    [PROP_QUICK_PAUTH] = {
        .name = "pauth-quick", .type = "bool", .needs = NEEDS_MAX | NEEDS_TCG,
        .description = "Sign pointers with a cheaper hash than pauth-impdef's",
    },
};

/* The ProfileProperty called @name, or -1 */
static int find_property(const char *name)
{
    for (int i = 0; i < PROP_COUNT; i++) {
        if (g_str_equal(name, property_rows[i].name)) {
            return i;
        }
    }
    return -1;
}

bool config_needs_max(ProfileProperty prop, ARMCPU *cpu)
{
    /* Match the name's prefix: later QEMUs have several, such as "max-v9". */
    return (property_rows[prop].needs & NEEDS_MAX) &&
           !g_str_has_prefix(object_get_typename(OBJECT(cpu)), "max-");
}

/* @value as the user would write it. The caller frees the text. */
static char *format_value(const PropertyRow *row, uint64_t value)
{
    if (g_str_equal(row->type, "bool")) {
        return g_strdup(value ? "on" : "off");
    }
    if (row == &property_rows[PROP_BRBE_CPUS]) {
        return value == ALL_CPUS ? g_strdup("all") :
                                   g_strdup_printf("0x%" PRIx64, value);
    }
    if (value < ARRAY_SIZE(row->choices) && row->choices[value]) {
        return g_strdup(row->choices[value]);
    }
    return g_strdup_printf("%" PRIu64, value);
}

char *config_setting(ProfileProperty prop, uint64_t value)
{
    g_autofree char *text = format_value(&property_rows[prop], value);

    return g_strdup_printf("%s=%s", property_rows[prop].name, text);
}

static bool visit_number(Visitor *v, const PropertyRow *row, uint64_t *value,
                         Error **errp)
{
    uint64_t number = *value;

    if (!visit_type_size(v, row->name, &number, errp)) {
        return false;
    }
    if (row == &property_rows[PROP_BRBE_RECORDS] &&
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

static bool parse_choice(const PropertyRow *row, const char *text,
                         uint64_t *value, Error **errp)
{
    g_autofree char *all = g_strjoinv(", ", (char **)row->choices);

    for (int i = 0; row->choices[i]; i++) {
        if (g_str_equal(text, row->choices[i])) {
            *value = i;
            return true;
        }
    }
    error_setg(errp, "%s must be one of: %s", row->name, all);
    return false;
}

static bool parse_cpus(const PropertyRow *row, const char *text,
                       uint64_t *value, Error **errp)
{
    uint64_t mask = ALL_CPUS;

    if (!g_str_equal(text, "all") &&
        (parse_uint_full(text, 0, &mask) || !mask)) {
        error_setg(errp, "%s must be 'all', or a number with a bit for each "
                   "CPU that has BRBE, such as 0x5 for CPUs 0 and 2",
                   row->name);
        return false;
    }
    *value = mask;
    return true;
}

static bool visit_text(Visitor *v, const PropertyRow *row, uint64_t *value,
                       Error **errp)
{
    g_autofree char *current = format_value(row, *value);
    char *text = current;
    bool parsed;

    if (!visit_type_str(v, row->name, &text, errp)) {
        return false;
    }
    parsed = row->choices[0] ? parse_choice(row, text, value, errp) :
                               parse_cpus(row, text, value, errp);
    if (text != current) {
        g_free(text);
    }
    return parsed;
}

/* Get or set *@value through @v. A refused value leaves *@value unchanged. */
static bool visit_property(Visitor *v, const PropertyRow *row,
                           uint64_t *value, Error **errp)
{
    bool flag = *value;

    if (g_str_equal(row->type, "str")) {
        return visit_text(v, row, value, errp);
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
    uint64_t value = config->value[prop];

    visit_property(v, &property_rows[prop], &value, errp);
}

static void set_property(Object *obj, Visitor *v, const char *name,
                         void *opaque, Error **errp)
{
    ProfileConfig *config = opaque;
    int prop = find_property(name);

    if (qdev_is_realized(DEVICE(obj))) {
        error_setg(errp, "%s can only be set at start-up, with -cpu", name);
    } else if (visit_property(v, &property_rows[prop], &config->value[prop],
                              errp)) {
        config->given |= BIT(prop);
    }
}

void config_add_properties(ProfileConfig *config, ARMCPU *cpu)
{
    for (int i = 0; i < PROP_COUNT; i++) {
        const PropertyRow *row = &property_rows[i];

        config->defaults[i] = i == PROP_PMU_COUNTERS ?
                              pmu_num_counters(&cpu->env) : row->default_value;
        config->value[i] = config->defaults[i];
        /*
         * A property that this model lacks has no getter. It keeps its setter,
         * so that validation can say which model to use.
         */
        object_property_add(OBJECT(cpu), row->name, row->type,
                            config_needs_max(i, cpu) ? NULL : get_property,
                            set_property, NULL, config);
        object_property_set_description(OBJECT(cpu), row->name,
                                        row->description);
    }
}

char *config_describe(const ProfileConfig *config)
{
    GString *text = g_string_new(NULL);

    for (int i = 0; i < PROP_COUNT; i++) {
        if (!property_rows[i].local && config_is_changed(config, i)) {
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
        g_autofree char *preset = config_setting(i, config->defaults[i]);
        g_autofree char *ours = config_setting(i, config->value[i]);

        if (!property_rows[i].local &&
            !g_str_equal(saved[i] ?: preset, ours)) {
            error_setg(errp, "the state was saved with %s, but this CPU has "
                       "%s: start it with the same -cpu properties",
                       saved[i] ?: preset, ours);
            return false;
        }
    }
    return true;
}
