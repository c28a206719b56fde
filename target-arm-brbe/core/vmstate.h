/*
 * What the units' subsections have in common
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_VMSTATE_H
#define TARGET_ARM_BRBE_CORE_VMSTATE_H

#include "qapi/error.h"
#include "migration/vmstate.h"
#include "profile.h"

/*
 * Defines NAME_needed() and NAME_pre_load() for the unit that @prop turns on.
 * A damaged stream may hold the subsection of a unit that is off.
 */
#define DEFINE_SUBSECTION_TESTS(NAME, prop)                                 \
    static bool NAME##_needed(void *opaque)                                 \
    {                                                                       \
        ProfileCore *core = ARM_CPU(opaque)->profile;                       \
                                                                            \
        return core && core->unit_state[prop];                              \
    }                                                                       \
                                                                            \
    static bool NAME##_pre_load(void *opaque, Error **errp)                 \
    {                                                                       \
        if (!NAME##_needed(opaque)) {                                       \
            error_setg(errp, "the stream has state for a unit that its "    \
                       "properties leave off");                             \
        }                                                                   \
        return NAME##_needed(opaque);                                       \
    }

/* For what a unit keeps only on a strict machine */
bool profile_strict_needed(void *opaque);

#define STRICT_SUBSECTION(NAME, type, description) {                        \
    .name = (NAME), .version_id = 1, .minimum_version_id = 1,               \
    .needed = profile_strict_needed,                                        \
    .fields = (const VMStateField[]) {                                      \
        VMSTATE_WITH_TMP(ARMCPU, type, description),                        \
        VMSTATE_END_OF_LIST()                                               \
    },                                                                      \
}

bool profile_is_version_1(void *opaque, int version_id);
bool profile_is_version_2(void *opaque, int version_id);
bool profile_is_version_3(void *opaque, int version_id);

/* VMSTATE_WITH_TMP() would not tell @description the stream's version. */
#define VMSTATE_TMP_IN_VERSION(version, type, description) {                \
    .name = "tmp", .field_exists = profile_is_version_##version,            \
    .version_id = (version), .size = sizeof(type),                          \
    .vmsd = &(description), .info = &vmstate_info_tmp,                      \
}

/* @description needs a pre_load() for the fields that version 1 lacks. */
#define SUBSECTION_V2(NAME, is_needed, type, description) {                 \
    .name = (NAME), .version_id = 2, .minimum_version_id = 1,               \
    .needed = (is_needed),                                                  \
    .fields = (const VMStateField[]) {                                      \
        VMSTATE_TMP_IN_VERSION(1, type, description),                       \
        VMSTATE_TMP_IN_VERSION(2, type, description),                       \
        VMSTATE_END_OF_LIST()                                               \
    },                                                                      \
}

extern const VMStateDescription vmstate_strict;

#endif
