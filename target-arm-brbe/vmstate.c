/*
 * Migration of BRBE, the exact PMU and SPE
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/error-report.h"
#include "qapi/error.h"
#include "migration/vmstate.h"
#include "cpu.h"
#include "internals.h"
#include "record.h"

/*
 * Registers and counters travel in the CPU's register list. The rest is here,
 * in a form that does not depend on how the ring or the clock is kept.
 */

static bool profile_needed(void *opaque)
{
    return profile_enabled(&ARM_CPU(opaque)->env);
}

/* Those that change what the guest sees from here on; the order is fixed. */
static const ProfileProperty migrated_properties[] = {
    PROP_BRBE, PROP_BRBE_RECORDS, PROP_BRBE_V1P1, PROP_SPE, PROP_PMU_EXACT,
    PROP_PREDICTOR,
};

typedef struct SavedProperties {
    ARMCPU *parent;
    uint8_t value[ARRAY_SIZE(migrated_properties)];
} SavedProperties;

static int properties_pre_save(void *opaque)
{
    SavedProperties *saved = opaque;

    for (size_t i = 0; i < ARRAY_SIZE(migrated_properties); i++) {
        saved->value[i] = saved->parent->profile.prop[migrated_properties[i]];
    }
    return 0;
}

static bool check_property(ARMCPU *cpu, ProfileProperty prop, unsigned saved,
                           Error **errp)
{
    unsigned ours = cpu->profile.prop[prop];
    g_autofree char *was = profile_describe_property(prop, saved);
    g_autofree char *is = profile_describe_property(prop, ours);

    if (saved != ours) {
        error_setg(errp, "the state was saved with %s, but this CPU has %s: "
                   "start it with the same -cpu properties", was, is);
    }
    return saved == ours;
}

static bool properties_post_load(void *opaque, int version_id, Error **errp)
{
    SavedProperties *saved = opaque;

    for (size_t i = 0; i < ARRAY_SIZE(migrated_properties); i++) {
        if (!check_property(saved->parent, migrated_properties[i],
                            saved->value[i], errp)) {
            return false;
        }
    }
    saved->parent->env.profile.stream_has_config = true;
    return true;
}

static const VMStateDescription vmstate_properties = {
    .name = "cpu/profile/properties",
    .pre_save = properties_pre_save,
    .post_load_errp = properties_post_load,
    .fields = (const VMStateField[]) {
        VMSTATE_UINT8_ARRAY(value, SavedProperties,
                            ARRAY_SIZE(migrated_properties)),
        VMSTATE_END_OF_LIST()
    },
};

const VMStateDescription vmstate_profile_config = {
    .name = "cpu/profile",
    .version_id = 1,
    .minimum_version_id = 1,
    .needed = profile_needed,
    .fields = (const VMStateField[]) {
        VMSTATE_WITH_TMP(ARMCPU, SavedProperties, vmstate_properties),
        VMSTATE_UINT64(profile.random_state, ARMCPU),
        VMSTATE_UINT8(env.profile.pmu.divided_cycles, ARMCPU),
        VMSTATE_UINT64(env.profile.spe.last_target, ARMCPU),
        VMSTATE_END_OF_LIST()
    },
};

typedef struct SavedRing {
    ARMCPU *parent;
    uint32_t count;
    BRBERecord records[BRBE_MAX_RECORDS];   /* newest first */
    bool count_restarted;
    uint64_t cycles_since_record;
    uint32_t records_in_el0_space;
} SavedRing;

static int ring_pre_save(void *opaque)
{
    SavedRing *saved = opaque;
    CPUARMState *env = &saved->parent->env;
    BRBEState *brbe = &env->profile.brbe;
    uint64_t next = ring_next_number(&brbe->ring);

    saved->count = brbe_valid_records(env);
    for (unsigned i = 0; i < BRBE_MAX_RECORDS; i++) {
        saved->records[i] = brbe_record(env, i);
    }
    saved->count_restarted = ring_count_restarted(&brbe->ring, next);
    saved->cycles_since_record = saved->count_restarted ? 0 :
        ring_cycles_before(&brbe->ring, next, env->profile.clock.retired);
    saved->records_in_el0_space = MIN(next - brbe->el0_first_record,
                                      saved->count);
    return 0;
}

static bool ring_post_load(void *opaque, int version_id, Error **errp)
{
    SavedRing *saved = opaque;
    CPUARMState *env = &saved->parent->env;
    BRBEState *brbe = &env->profile.brbe;
    uint64_t stamp = env->profile.clock.retired - saved->cycles_since_record;

    if (saved->count > profile_prop(env, PROP_BRBE_RECORDS) ||
        saved->records_in_el0_space > saved->count) {
        error_setg(errp, "the BRBE record count %u is out of range",
                   MAX(saved->count, saved->records_in_el0_space));
        return false;
    }
    for (unsigned i = saved->count; i-- > 0;) {
        if (saved->records[i].source_el > BRBE_EL_UNKNOWN) {
            error_setg(errp, "BRBE record %u has an EL out of range", i);
            return false;
        }
        ring_push(&brbe->ring, brbe_mask_record(saved->records[i]), stamp);
    }
    if (saved->count_restarted) {
        ring_restart_count(&brbe->ring);
    }
    brbe->el0_first_record = saved->count - saved->records_in_el0_space;
    return true;
}

static const VMStateDescription vmstate_record = {
    .name = "cpu/brbe/record",
    .fields = (const VMStateField[]) {
        VMSTATE_UINT64(inf, BRBERecord),
        VMSTATE_UINT64(source, BRBERecord),
        VMSTATE_UINT64(target, BRBERecord),
        VMSTATE_UINT8(source_el, BRBERecord),
        VMSTATE_END_OF_LIST()
    },
};

static const VMStateDescription vmstate_ring = {
    .name = "cpu/brbe/ring",
    .pre_save = ring_pre_save,
    .post_load_errp = ring_post_load,
    .fields = (const VMStateField[]) {
        VMSTATE_UINT32(count, SavedRing),
        VMSTATE_STRUCT_ARRAY(records, SavedRing, BRBE_MAX_RECORDS, 0,
                             vmstate_record, BRBERecord),
        VMSTATE_BOOL(count_restarted, SavedRing),
        VMSTATE_UINT64(cycles_since_record, SavedRing),
        VMSTATE_UINT32(records_in_el0_space, SavedRing),
        VMSTATE_END_OF_LIST()
    },
};

static bool brbe_needed(void *opaque)
{
    return ARM_CPU(opaque)->profile.prop[PROP_BRBE];
}

const VMStateDescription vmstate_brbe = {
    .name = "cpu/brbe",
    .version_id = 1,
    .minimum_version_id = 1,
    .needed = brbe_needed,
    .fields = (const VMStateField[]) {
        VMSTATE_WITH_TMP(ARMCPU, SavedRing, vmstate_ring),
        VMSTATE_UINT32(env.profile.brbe.frozen_by, ARMCPU),
        VMSTATE_UINT64(env.profile.brbe.el0_ttbr, ARMCPU),
        VMSTATE_UINT32(env.profile.check.unknown, ARMCPU),
        VMSTATE_END_OF_LIST()
    },
};

static bool predictor_needed(void *opaque)
{
    return ARM_CPU(opaque)->profile.prop[PROP_PREDICTOR] == PREDICTOR_DYNAMIC;
}

/* Any values are safe: the predictor reduces each index as it uses it. */
const VMStateDescription vmstate_predictor = {
    .name = "cpu/branch-predictor",
    .version_id = 1,
    .minimum_version_id = 1,
    .needed = predictor_needed,
    .fields = (const VMStateField[]) {
        VMSTATE_UINT32(env.profile.predictor.history, ARMCPU),
        VMSTATE_UINT32(env.profile.predictor.return_top, ARMCPU),
        VMSTATE_UINT8_ARRAY(env.profile.predictor.confidence, ARMCPU,
                            PREDICTOR_HISTORY_ENTRIES),
        VMSTATE_UINT64_ARRAY(env.profile.predictor.target, ARMCPU,
                             PREDICTOR_TARGET_ENTRIES),
        VMSTATE_UINT64_ARRAY(env.profile.predictor.return_to, ARMCPU,
                             PREDICTOR_RETURN_ENTRIES),
        VMSTATE_END_OF_LIST()
    },
};

void profile_pre_load(ARMCPU *cpu)
{
    if (profile_enabled(&cpu->env)) {
        memset(&cpu->env.profile, 0, sizeof(cpu->env.profile));
        profile_publish(&cpu->env);
    }
}

/* A stream without our subsection was saved with all our properties off. */
bool profile_accepts_stream(ARMCPU *cpu)
{
    Error *err = NULL;

    if (cpu->env.profile.stream_has_config ||
        (check_property(cpu, PROP_BRBE, false, &err) &&
         check_property(cpu, PROP_SPE, false, &err) &&
         check_property(cpu, PROP_PMU_EXACT, false, &err))) {
        return true;
    }
    error_report_err(err);
    return false;
}

void profile_post_load(ARMCPU *cpu)
{
    CPUARMState *env = &cpu->env;

    if (profile_enabled(env)) {
        env->profile.spe.el = arm_current_el(env);
        profile_update(env);
    }
}
