/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Builds QEMU's -cpu argument. Properties are read as QEMU's
 * cpu_common_parse_features() reads them: each is NAME=VALUE, a name has one
 * spelling, and the last value wins. QEMU itself refuses a name or a value that
 * it does not know.
 */
#include "plan/cpu.h"

#include <string.h>

#include "base/util.h"

/* As many counters as a Cortex-A710, so that perf stat is not multiplexed */
#define BASE_CPU "max,brbe=on,pmu-num-counters=20"

/*
 * Without skid, the PMU would interrupt at nearly the same instruction for
 * every seed.
 */
#define SKID_FOR_RUNS "pmu-skid=1000"

#define STRICT_PROPERTIES \
    "profile-check=on,profile-unknown=random,profile-sync=late,pmu-skid=32"

/* Returns a table from each property's name to its last value. */
static GHashTable *parse_properties(GStrv settings)
{
    GHashTable *values =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

    for (; *settings; settings++) {
        const char *equals = strchr(*settings, '=');

        if (!equals || equals == *settings) {
            fail("--cpu-opts takes NAME=VALUE with no spaces, such as spe=on, "
                 "not '%s'", *settings);
        }
        g_hash_table_insert(values, g_strndup(*settings, equals - *settings),
                            g_strdup(equals + 1));
    }
    return values;
}

static const char *value_of(GHashTable *values, const char *name)
{
    return g_hash_table_lookup(values, name) ?: "";
}

/* The spellings here and in is_off() are those of QEMU's qapi_bool_parse(). */
static bool is_on(GHashTable *values, const char *name)
{
    static const char *const spellings[] = { "on", "yes", "true", "y", NULL };

    return g_strv_contains(spellings, value_of(values, name));
}

static bool is_off(GHashTable *values, const char *name)
{
    static const char *const spellings[] = { "off", "no", "false", "n", NULL };

    return g_strv_contains(spellings, value_of(values, name));
}

static bool is_random(GHashTable *values, const char *name)
{
    return g_str_equal(value_of(values, name), "random");
}

/* A number may be hexadecimal, or have a fraction and a unit, as in 0.5k. */
static bool is_above_zero(GHashTable *values, const char *name)
{
    return g_ascii_strtod(value_of(values, name), NULL) > 0;
}

static bool allows_exact_pmu(GHashTable *given)
{
    return !is_off(given, "pmu-exact") && !is_off(given, "pmu");
}

/* TF-A's flash image for QEMU has a firmware image package after BL1. */
static bool is_trusted_firmware(const char *path)
{
    static const uint8_t fip_magic[] = { 0x01, 0x00, 0x64, 0xaa };
    const size_t fip_offset = 0x40000;
    g_autoptr(GBytes) flash = map_file(path);
    const void *found =
        g_bytes_get_region(flash, 1, fip_offset, sizeof(fip_magic));

    return found && memcmp(found, fip_magic, sizeof(fip_magic)) == 0;
}

/* Linux's TRBE driver crashes if an idle CPU wakes with its interrupt set. */
static bool garbles_idle_units(const Options *options, GHashTable *given)
{
    const char *unknown = g_hash_table_lookup(given, "profile-unknown");

    return is_on(given, "profile-power-down") &&
           (unknown ? !g_str_equal(unknown, "zero") : options->strict);
}

/*
 * Adds SPE, trace and the newest versions, unless the user's properties rule
 * them out. Their registers trap to EL3 until EL3 enables them. QEMU does that
 * itself, but nothing tells us whether the user's firmware does.
 */
static void add_features(GString *text, const Options *options,
                         GHashTable *given, bool firmware_has_el3)
{
    bool asks_for_spe = options->selftest ||
                        g_hash_table_contains(given, "spe-version");
    /* Linux's SPE driver does not survive a power-down. */
    bool adds_spe = (asks_for_spe || !firmware_has_el3) &&
                    !is_on(given, "profile-power-down") &&
                    !is_off(given, "spe");

    if (!allows_exact_pmu(given)) {
        return;
    }
    if (adds_spe) {
        g_string_append(text, ",spe=on");
    }
    if ((options->selftest || !firmware_has_el3) && !is_off(given, "ete") &&
        !garbles_idle_units(options, given)) {
        g_string_append(text, ",ete=on");
    }
    if (firmware_has_el3) {
        return;
    }
    if (adds_spe || is_on(given, "spe")) {
        g_string_append(text, ",spe-version=v1p4");
    }
    g_string_append(text, ",pmu-version=v3p9");
}

static const char *opts_for_runs(const Options *options, GHashTable *given)
{
    return options->runs && !options->strict && allows_exact_pmu(given) &&
           !g_hash_table_contains(given, "pmu-skid") ? SKID_FOR_RUNS : NULL;
}

static char *make_argument(const Options *options, GHashTable *given,
                           bool has_el3, const char *for_runs)
{
    GString *text = g_string_new(BASE_CPU);

    /* QEMU's own hash is slow for a guest that signs every return address. */
    g_string_append(text, ",pauth-quick=on");
    add_features(text, options, given, has_el3 && options->firmware);
    if (options->strict) {
        g_string_append(text, "," STRICT_PROPERTIES);
    }
    if (for_runs) {
        g_string_append_printf(text, ",%s", for_runs);
    }
    if (options->history) {
        g_string_append_printf(text, ",branch-history=%u", options->history);
    }
    for (char **setting = options->cpu_opts; *setting; setting++) {
        g_string_append_printf(text, ",%s", *setting);
    }
    return g_string_free(text, false);
}

Cpu cpu_plan(const Options *options)
{
    g_autoptr(GHashTable) given = parse_properties(options->cpu_opts);
    bool has_el3 = options->el3 || (options->firmware &&
                                    is_trusted_firmware(options->firmware));
    const char *for_runs = opts_for_runs(options, given);
    char *argument = make_argument(options, given, has_el3, for_runs);
    g_auto(GStrv) model_and_settings = g_strsplit(argument, ",", -1);
    g_autoptr(GHashTable) all = parse_properties(model_and_settings + 1);

    return (Cpu) {
        .argument = argument,
        .opts_for_runs = for_runs,
        .has_el3 = has_el3,
        .reports_findings = is_on(all, "profile-check"),
        .models_memory = is_on(all, "memory-model"),
        .makes_random_choices = is_random(all, "profile-unknown") ||
                                is_random(all, "profile-sync") ||
                                is_above_zero(all, "pmu-skid"),
        .needs_fresh_boot = is_random(given, "profile-unknown"),
    };
}
