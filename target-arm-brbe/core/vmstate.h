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

extern const VMStateDescription vmstate_strict;
extern const VMStateDescription vmstate_sync;

#endif
