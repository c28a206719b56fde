/*
 * BRBE's state, and what can be told from it
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_BRBE_STATE_H
#define TARGET_ARM_BRBE_BRBE_STATE_H

#include "../config/identity.h"
#include "../core/counters.h"
#include "ring.h"

/* Activities */
#define ACTIVE_RECORDING BIT_ULL(41)
#define ACTIVE_FREEZE BIT_ULL(42)

typedef struct BRBERegisters {
    uint64_t brbcr_el1;
    uint64_t brbcr_el2;
    uint64_t brbfcr;
    uint64_t brbts;
    uint64_t records;           /* holds nothing, and stands for the buffer */
} BRBERegisters;

/* BRB INJ needs no synchronisation to see these. */
typedef struct BRBEInjection {
    uint64_t inf, source, target;
} BRBEInjection;

/* What software knows of a freeze that may skid */
typedef enum BRBEFreezeNews {
    FREEZE_NONE,
    FREEZE_UNSEEN,
    FREEZE_SEEN,                /* and sure from the next event on */
} BRBEFreezeNews;

/* The numbers are those of records. */
typedef struct BRBECheckState {
    uint64_t stale_below[4];    /* per EL: from before it went off */
    uint64_t outlived_below;    /* from before EL0's address space changed */
    uint64_t foreign_below;     /* likewise, along with the kernel's stack */
    uint64_t el0_tables, el0_kernel_stack;
    uint64_t freeze_asked_at;   /* the PC of the last write that set FZP */
    uint64_t counters_used;
    uint32_t unknown;           /* what still holds its reset value */
    bool start_is_reported;
    /* Whether a record was made at all depends on a draw. */
    uint64_t drawn_below;
    bool records_by_draw;
    uint8_t freeze;             /* a BRBEFreezeNews */
    bool is_at_event;           /* only until the plan that follows it */
} BRBECheckState;

/* What profile-sync and pmu-skid hold back */
typedef struct BRBELate {
    uint64_t first_unsynchronised;
    bool invalidate_at_event;
    uint64_t freezing;          /* the counters whose freeze is on its way */
    uint64_t freeze_due;
    BRBERecord visible[BRBE_MAX_RECORDS];
    uint64_t visible_next, visible_first_valid;
} BRBELate;

typedef struct BRBEState {
    BRBERegisters *live;
    BRBEInjection inject;
    BRBERing ring;
    unsigned capacity;          /* BRBIDR0_EL1.NUMREC */
    /* Under the plan made last */
    bool allowed;
    bool recording;
    uint64_t frozen_by;         /* the counters that set PAUSED */
    /* EL0's address space, and the first record that was made in it */
    uint64_t el0_ttbr;
    uint64_t el0_first_record;
    BRBELate late;
    BRBECheckState check;
} BRBEState;

static inline BRBEState *brbe_state(CPUARMState *env)
{
    return profile_core(env)->unit_state[PROP_BRBE];
}

static inline BRBEProhibition brbe_prohibition_at(CPUARMState *env, int el)
{
    const BRBERegisters *c = brbe_state(env)->live;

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

static inline BRBEProhibition brbe_prohibition_here(CPUARMState *env)
{
    return is_a64(env) ? brbe_prohibition_at(env, arm_current_el(env)) :
                         BRBE_PROHIBITED_AARCH32;
}

static inline bool brbe_is_paused(CPUARMState *env)
{
    return brbe_state(env)->live->brbfcr & BRBFCR_PAUSED;
}

/* The overflow flags that freeze */
static inline uint64_t brbe_freezing_counters(CPUARMState *env)
{
    const BRBERegisters *c = brbe_state(env)->live;

    return brbe_freeze_mask(c->brbcr_el1, c->brbcr_el2,
                            profile_el2_counters(env));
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
