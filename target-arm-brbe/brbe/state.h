/*
 * BRBE's state, and what can be told from it
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_BRBE_STATE_H
#define TARGET_ARM_BRBE_BRBE_STATE_H

#include "../core/profile.h"
#include "ring.h"

typedef struct BRBEControls {
    uint64_t brbcr_el1;
    uint64_t brbcr_el2;
    uint64_t brbfcr;
} BRBEControls;

typedef struct BRBECheckState {
    uint64_t stale_below[4];    /* per EL: records from before it went off */
    uint32_t unknown;           /* what still holds its reset value */
    uint32_t unsynchronised;    /* BRBFCR bits changed since the last ISB */
} BRBECheckState;

typedef struct BRBEState {
    BRBEControls written, effective;
    uint64_t brbts;
    uint64_t inject_inf;
    uint64_t inject_source;
    uint64_t inject_target;
    BRBERing ring;
    unsigned capacity;          /* BRBIDR0_EL1.NUMREC */
    bool recording;             /* under the plan made last */
    uint64_t frozen_by;         /* the counters that set PAUSED */
    /* EL0's address space, and the first record that was made in it */
    uint64_t el0_ttbr;
    uint64_t el0_first_record;
    BRBECheckState check;
} BRBEState;

static inline BRBEState *brbe_state(CPUARMState *env)
{
    return profile_core(env)->unit_state[PROP_BRBE];
}

static inline BRBEProhibition brbe_prohibition_at(CPUARMState *env,
                                                  const BRBEControls *c, int el)
{
    return brbe_prohibition(&(BRBERegionInputs) {
        .brbcr_el1 = c->brbcr_el1,
        .brbcr_el2 = c->brbcr_el2,
        .mdcr_el3 = profile_mdcr_el3(env),
        .have_el3 = arm_feature(env, ARM_FEATURE_EL3),
        .v1p1 = id_brbe(env_archcpu(env)) >= ID_BRBE_V1P1,
        .secure = arm_is_secure_below_el3(env),
        .tge = (env->cp15.hcr_el2 & HCR_TGE) && arm_is_el2_enabled(env),
    }, el);
}

static inline BRBEProhibition brbe_prohibition_here(CPUARMState *env,
                                                    const BRBEControls *c)
{
    return is_a64(env) ? brbe_prohibition_at(env, c, arm_current_el(env)) :
                         BRBE_PROHIBITED_AARCH32;
}

static inline bool brbe_records_here(CPUARMState *env, const BRBEControls *c)
{
    return !(c->brbfcr & BRBFCR_PAUSED) && !brbe_prohibition_here(env, c);
}

/* The root of the tables that EL0 uses now */
static inline uint64_t brbe_el0_ttbr(CPUARMState *env)
{
    return env->cp15.ttbr0_el[el_is_in_host(env, 0) ? 2 : 1];
}

static inline BRBERecord brbe_record(const BRBEState *brbe, unsigned index)
{
    return ring_read(&brbe->ring, brbe->capacity, index);
}

static inline unsigned brbe_valid_records(const BRBEState *brbe)
{
    return ring_valid_records(&brbe->ring, brbe->capacity);
}

#endif
