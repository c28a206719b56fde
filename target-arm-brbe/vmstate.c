/*
 * The migration of profiling: the hooks, and the subsection "cpu/profile",
 * which holds the properties in either format
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/error-report.h"
#include "qapi/error.h"
#include "migration/vmstate.h"
#include "hooks.h"
#include "vmstate.h"
#include "core/lifecycle.h"
#include "core/update.h"
#include "core/vmstate.h"
#include "pmu/state.h"
#include "spe/state.h"

/*
 * The units' registers travel in the CPU's register list, and their other state
 * in subsections.
 */

#define MAX_CONFIG_LENGTH 1024

typedef struct SavedConfig {
    ARMCPU *parent;
    uint16_t length;
    char text[MAX_CONFIG_LENGTH + 1];
    uint64_t random_state;
} SavedConfig;

/*
 * Check the stream's properties, @text, against @cpu's. If they match, load
 * SPE's random numbers, which both formats keep here. If not, set @errp.
 */
static bool accept_config(ARMCPU *cpu, const char *text, uint64_t random_state,
                          Error **errp)
{
    ProfileCore *core = cpu->profile;

    if (!core) {
        error_setg(errp, "the state was saved with %s: start -cpu max with "
                   "the same properties", text);
        return false;
    }
    if (!config_matches(&core->config, text, errp)) {
        return false;
    }
    core->stream_has_config = true;
    if (spe_state(&cpu->env)) {
        spe_state(&cpu->env)->kept.random = random_state;
    }
    return true;
}

static int config_pre_save(void *opaque)
{
    SavedConfig *saved = opaque;
    const SPEState *spe = spe_state(&saved->parent->env);
    g_autofree char *text = config_describe(&saved->parent->profile->config);

    saved->length = g_strlcpy(saved->text, text, sizeof(saved->text));
    saved->random_state = spe ? spe->kept.random : 0;
    return 0;
}

static bool config_fits(void *opaque, int version_id)
{
    return ((SavedConfig *)opaque)->length <= MAX_CONFIG_LENGTH;
}

static bool config_post_load(void *opaque, int version_id, Error **errp)
{
    SavedConfig *saved = opaque;

    saved->text[saved->length] = '\0';
    return accept_config(saved->parent, saved->text, saved->random_state, errp);
}

static const VMStateDescription vmstate_config = {
    .name = "cpu/profile/config",
    .pre_save = config_pre_save,
    .post_load_errp = config_post_load,
    .fields = (const VMStateField[]) {
        VMSTATE_UINT16(length, SavedConfig),
        VMSTATE_VALIDATE("the length of the properties", config_fits),
        VMSTATE_VARRAY_UINT16_UNSAFE(text, SavedConfig, length, 0,
                                     vmstate_info_uint8, char),
        VMSTATE_UINT64(random_state, SavedConfig),
        VMSTATE_END_OF_LIST()
    },
};

/* Format 1 has a byte for each of these properties, then some units' state. */
static const ProfileProperty format_1_properties[] = {
    PROP_BRBE, PROP_BRBE_RECORDS, PROP_BRBE_V1P1, PROP_SPE, PROP_PMU_EXACT,
    PROP_PREDICTOR,
};

typedef struct SavedFormat1 {
    ARMCPU *parent;
    uint8_t value[ARRAY_SIZE(format_1_properties)];
    uint64_t random_state;
    uint8_t divided_cycles;
    uint64_t last_target;
} SavedFormat1;

static bool format_1_post_load(void *opaque, int version_id, Error **errp)
{
    SavedFormat1 *saved = opaque;
    CPUARMState *env = &saved->parent->env;
    g_autoptr(GString) text = g_string_new(NULL);

    for (size_t i = 0; i < ARRAY_SIZE(format_1_properties); i++) {
        g_autofree char *setting = config_setting(format_1_properties[i],
                                                  saved->value[i]);

        g_string_append_printf(text, "%s%s", i ? "," : "", setting);
    }
    env->profile.spe.last_target = saved->last_target;
    return accept_config(saved->parent, text->str, saved->random_state, errp) &&
           (!pmu_state(env) ||
            pmu_load_divider(env, saved->divided_cycles, errp));
}

static const VMStateDescription vmstate_format_1 = {
    .name = "cpu/profile/format-1",
    .post_load_errp = format_1_post_load,
    .fields = (const VMStateField[]) {
        VMSTATE_UINT8_ARRAY(value, SavedFormat1,
                            ARRAY_SIZE(format_1_properties)),
        VMSTATE_UINT64(random_state, SavedFormat1),
        VMSTATE_UINT8(divided_cycles, SavedFormat1),
        VMSTATE_UINT64(last_target, SavedFormat1),
        VMSTATE_END_OF_LIST()
    },
};

/*
 * Whether the guest can see our signatures, or a unit that is on. Such units
 * come first.
 */
static bool profile_needed(void *opaque)
{
    ProfileCore *core = ARM_CPU(opaque)->profile;

    return core && (core->config.value[PROP_QUICK_PAUTH] ||
                    (core->units[0] && !core->units[0]->is_outside_guest));
}

#define CORE_SUBSECTIONS 2

static const VMStateDescription *subsections[CORE_SUBSECTIONS + PROP_COUNT] = {
    &vmstate_strict, &vmstate_sync,
};

void profile_list_subsections(const ProfileUnit *const *table, size_t count)
{
    for (size_t i = 0, listed = CORE_SUBSECTIONS; i < count; i++) {
        if (table[i]->vmstate) {
            subsections[listed++] = table[i]->vmstate;
        }
    }
}

const VMStateDescription vmstate_profile = {
    .name = "cpu/profile",
    .version_id = 2,
    .minimum_version_id = 1,
    .needed = profile_needed,
    .fields = (const VMStateField[]) {
        VMSTATE_WITH_TMP_TEST(ARMCPU, profile_is_version_1, SavedFormat1,
                              vmstate_format_1),
        VMSTATE_WITH_TMP_TEST(ARMCPU, profile_is_version_2, SavedConfig,
                              vmstate_config),
        VMSTATE_END_OF_LIST()
    },
    .subsections = subsections,
};

void profile_pre_load(ARMCPU *cpu)
{
    if (cpu->profile) {
        cpu->profile->stream_has_config = false;
    }
    if (profile_enabled(&cpu->env)) {
        profile_clear(&cpu->env);
    }
}

/* A stream without our subsection was saved with all our properties off. */
bool profile_accepts_stream(ARMCPU *cpu)
{
    Error *err = NULL;

    if (!(profile_enabled(&cpu->env) || profile_needed(cpu)) ||
        cpu->profile->stream_has_config ||
        config_matches(&cpu->profile->config, "", &err)) {
        return true;
    }
    error_report_err(err);
    return false;
}

void profile_post_load(ARMCPU *cpu)
{
    CPUARMState *env = &cpu->env;

    if (profile_enabled(env)) {
        profile_load_controls(env);
        CALL_UNITS(env, post_load, env);
        profile_resume(env);
    }
}
