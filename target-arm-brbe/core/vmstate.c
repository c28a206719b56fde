/*
 * The migration of the strict machine's random numbers, and the tests that the
 * units' subsections share
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "vmstate.h"

bool profile_strict_needed(void *opaque)
{
    return profile_is_strict(&ARM_CPU(opaque)->env);
}

bool profile_is_version_1(void *opaque, int version_id)
{
    return version_id == 1;
}

bool profile_is_version_2(void *opaque, int version_id)
{
    return version_id == 2;
}

bool profile_is_version_3(void *opaque, int version_id)
{
    return version_id == 3;
}

typedef struct SavedStrict {
    ARMCPU *parent;
    uint64_t random;
} SavedStrict;

static int strict_pre_save(void *opaque)
{
    SavedStrict *saved = opaque;

    saved->random = saved->parent->profile->strict_random;
    return 0;
}

static int strict_post_load(void *opaque, int version_id)
{
    SavedStrict *saved = opaque;

    saved->parent->profile->strict_random = saved->random;
    return 0;
}

static const VMStateDescription vmstate_random = {
    .name = "cpu/profile/strict/random",
    .pre_save = strict_pre_save,
    .post_load = strict_post_load,
    .fields = (const VMStateField[]) {
        VMSTATE_UINT64(random, SavedStrict),
        VMSTATE_END_OF_LIST()
    },
};

const VMStateDescription vmstate_strict =
    STRICT_SUBSECTION("cpu/profile/strict", SavedStrict, vmstate_random);
