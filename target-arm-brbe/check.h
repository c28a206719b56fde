/*
 * brbe-check=on: reports of doubtful driver behaviour
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CHECK_H
#define TARGET_ARM_BRBE_CHECK_H

#include "profile.h"

/* BRBECheckState.unknown */
enum {
    BRBE_CHECK_UNKNOWN_BRBCR_EL1 = 1 << 0,
    BRBE_CHECK_UNKNOWN_BRBCR_EL2 = 1 << 1,
    BRBE_CHECK_UNKNOWN_BRBFCR = 1 << 2,
    BRBE_CHECK_UNKNOWN_RECORDS = 1 << 3,
};

typedef struct BRBEWrite {
    const struct ARMCPRegInfo *reg;
    uint64_t value;             /* as written, RES0 bits included */
    uint64_t old_value;
    bool was_recording;
} BRBEWrite;

static inline bool brbe_checking(CPUARMState *env)
{
    return unlikely(profile_prop(env, PROP_BRBE_CHECK));
}

/* A context synchronisation event */
static inline void brbe_check_synchronised(CPUARMState *env)
{
    env->profile.check.unsynchronised = 0;
}

/* Call these only if brbe_checking(). */
void brbe_check_reset(CPUARMState *env);
void brbe_check_write(CPUARMState *env, const BRBEWrite *write);
void brbe_check_recording(CPUARMState *env);
void brbe_check_record_read(CPUARMState *env, unsigned index);
void brbe_check_inject(CPUARMState *env);

#endif
