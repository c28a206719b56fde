/*
 * Time and translation, as the units see them
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_CONTEXT_H
#define TARGET_ARM_BRBE_CORE_CONTEXT_H

#include "cpu.h"

typedef enum TimestampSource {
    TIMESTAMP_VIRTUAL,
    TIMESTAMP_OFFSET_PHYSICAL,
    TIMESTAMP_PHYSICAL,
} TimestampSource;

uint64_t profile_timestamp(CPUARMState *env, TimestampSource source);

/* The translation regime of @el in the current Security state */
ARMMMUIdx profile_regime(CPUARMState *env, int el);

#endif
