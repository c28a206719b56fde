/*
 * Macros and tests that the units' migration subsections share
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

/*
 * The .needed of state that only a strict machine has; @opaque is the ARMCPU.
 */
bool profile_strict_needed(void *opaque);

/*
 * A subsection that only a strict machine sends. @description migrates a
 * temporary @type, whose first field points to the ARMCPU.
 */
#define STRICT_SUBSECTION(NAME, type, description) {                        \
    .name = (NAME), .version_id = 1, .minimum_version_id = 1,               \
    .needed = profile_strict_needed,                                        \
    .fields = (const VMStateField[]) {                                      \
        VMSTATE_WITH_TMP(ARMCPU, type, description),                        \
        VMSTATE_END_OF_LIST()                                               \
    },                                                                      \
}

/* Tests for .field_exists: whether the stream has exactly that version */
bool profile_is_version_1(void *opaque, int version_id);
bool profile_is_version_2(void *opaque, int version_id);
bool profile_is_version_3(void *opaque, int version_id);

/*
 * VMSTATE_WITH_TMP() for streams of one @version. QEMU's macro would not tell
 * @description which version the stream has.
 */
#define VMSTATE_TMP_IN_VERSION(version, type, description) {                \
    .name = "tmp", .field_exists = profile_is_version_##version,            \
    .version_id = (version), .size = sizeof(type),                          \
    .vmsd = &(description), .info = &vmstate_info_tmp,                      \
}

/*
 * A subsection that saves version 2, and loads version 1 too. @description
 * needs a pre_load() that fills in the fields that version 1 lacks.
 */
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
