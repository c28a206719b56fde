/*
 * brbe-check=on: reports of doubtful driver behaviour
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_BRBE_CHECK_H
#define TARGET_ARM_BRBE_BRBE_CHECK_H

#include "state.h"

/* BRBECheckState.unknown */
enum {
    BRBE_CHECK_UNKNOWN_BRBCR_EL1 = 1 << 0,
    BRBE_CHECK_UNKNOWN_BRBCR_EL2 = 1 << 1,
    BRBE_CHECK_UNKNOWN_BRBFCR = 1 << 2,
    BRBE_CHECK_UNKNOWN_RECORDS = 1 << 3,
};

typedef struct BRBEWrite {
    const char *name;
    const uint64_t *storage;    /* which already holds the defined bits */
    uint64_t value;             /* as written, RES0 bits included */
    uint64_t old_value;
} BRBEWrite;

static inline bool brbe_checking(CPUARMState *env)
{
    return unlikely(profile_prop(env, PROP_BRBE_CHECK));
}

/* Call these only if brbe_checking(). */
void brbe_check_reset(CPUARMState *env);
void brbe_check_write(CPUARMState *env, const BRBEWrite *write);
void brbe_check_recording(CPUARMState *env, bool starts);
void brbe_check_record_read(CPUARMState *env, unsigned index);
void brbe_check_inject(CPUARMState *env);

#endif
