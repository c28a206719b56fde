/*
 * Timestamps and translation regimes, for the units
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

/* What @source takes off the generic timer's count */
uint64_t profile_timestamp_offset(CPUARMState *env, TimestampSource source);

/* Return the generic timer's count, less the offset that @source selects. */
uint64_t profile_timestamp(CPUARMState *env, TimestampSource source);

/* The MMU index of @el's regime, which for EL1 and EL2 ignores PSTATE.PAN */
ARMMMUIdx profile_regime(CPUARMState *env, int el);

#endif
