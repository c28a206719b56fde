/*
 * BRBE's state in each CPU, and queries on that state
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_BRBE_STATE_H
#define TARGET_ARM_BRBE_BRBE_STATE_H

#include "../config/identity.h"
#include "../core/counters.h"
#include "ring.h"

/* BRBE's bits of ProfilePlan.active */
#define ACTIVE_RECORDING BIT_ULL(41)
#define ACTIVE_FREEZE BIT_ULL(42)

/* BRBE's block of registers. Streams go by position, so add only at the end. */
typedef struct BRBERegisters {
    uint64_t brbcr_el1;
    uint64_t brbcr_el2;
    uint64_t brbfcr;
    uint64_t brbts;
    /* Holds nothing: names the buffer in the list of unsynchronised writes */
    uint64_t records;
} BRBERegisters;

/*
 * The injection registers. They are outside the block, because BRB INJ sees
 * writes to them with no synchronisation (D19.5.1, R_PWKFJ).
 */
typedef struct BRBEInjection {
    uint64_t inf, source, target;
} BRBEInjection;

/* How much software can know of a freeze that may skid */
typedef enum BRBEFreezeNews {
    FREEZE_NONE,
    FREEZE_UNSEEN,              /* software has read no sign of the freeze */
    FREEZE_SEEN,                /* certain from the next ISB or exception */
} BRBEFreezeNews;

/*
 * What the rules of profile-check remember. Each *_below is a record's number,
 * and describes the records with lower numbers.
 */
typedef struct BRBECheckState {
    uint64_t stale_below[4];    /* per EL: made before that EL was turned off */
    uint64_t outlived_below;    /* made before EL0's address space changed */
    uint64_t foreign_below;     /* made before the kernel stack changed too */
    /* TTBR0's table address and the kernel's SP, when EL0 last recorded */
    uint64_t el0_tables, el0_kernel_stack;
    uint64_t freeze_asked_at;   /* the PC of the last write that set FZP */
    uint64_t counters_used;     /* the counters that have counted since reset */
    uint32_t unknown;           /* BRBE_CHECK_UNKNOWN_* bits */
    bool start_is_reported;     /* unknown-state has reported a start */
    uint64_t by_chance_below;       /* made or not by a random choice */
    bool records_by_chance;     /* new records also depend on a random choice */
    uint8_t freeze;             /* a BRBEFreezeNews */
    bool is_at_cse;           /* from an ISB or exception to the next check */
} BRBECheckState;

/* The effects that profile-sync and pmu-skid delay */
typedef struct BRBELate {
    /* The first record made since the last ISB, exception or BRB INJ */
    uint64_t first_unsynchronised;
    bool invalidate_at_cse;   /* the next ISB or exception ends a BRB IALL */
    uint64_t freezing;          /* the counters whose freeze is skidding */
    uint64_t freeze_due;        /* the clock's value when that skid ends */
    /* The records that MRS sees, and the ring's bounds when they were copied */
    BRBERecord visible[BRBE_MAX_RECORDS];
    uint64_t visible_next, visible_first_valid;
} BRBELate;

typedef struct BRBEState {
    BRBERegisters *live;        /* the registers in effect */
    BRBEInjection inject;
    BRBERing ring;
    unsigned capacity;          /* BRBIDR0_EL1.NUMREC */
    /* Under the current plan */
    bool allowed;               /* not in a prohibited region */
    bool recording;             /* allowed, and not paused */
    uint64_t frozen_by;         /* the counters that set PAUSED */
    /* For the monitor: EL0's last TTBR0, and the first record made under it */
    uint64_t el0_ttbr;
    uint64_t el0_first_record;
    BRBELate late;
    BRBECheckState check;
} BRBEState;

static inline BRBEState *brbe_state(CPUARMState *env)
{
    return profile_core(env)->unit_state[PROP_BRBE];
}

/* Why AArch64 code at @el is prohibited now, or BRBE_NOT_PROHIBITED (0) */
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

/* The same for the running code. AArch32 is prohibited (D19.1.4, R_FHGJN). */
static inline BRBEProhibition brbe_prohibition_here(CPUARMState *env)
{
    return is_a64(env) ? brbe_prohibition_at(env, arm_current_el(env)) :
                         BRBE_PROHIBITED_AARCH32;
}

static inline bool brbe_is_paused(CPUARMState *env)
{
    return brbe_state(env)->live->brbfcr & BRBFCR_PAUSED;
}

/* A bit for each counter whose overflow flag would freeze BRBE */
static inline uint64_t brbe_freezing_counters(CPUARMState *env)
{
    const BRBERegisters *c = brbe_state(env)->live;

    return brbe_freeze_mask(c->brbcr_el1, c->brbcr_el2,
                            profile_el2_counters(env));
}

/* The TTBR0 that translates EL0's addresses now */
static inline uint64_t brbe_el0_ttbr(CPUARMState *env)
{
    return env->cp15.ttbr0_el[el_is_in_host(env, 0) ? 2 : 1];
}

/* Record @index, counting from the newest. An invalid record is all zeroes. */
static inline BRBERecord brbe_record(const BRBEState *brbe, unsigned index)
{
    return ring_read(&brbe->ring, brbe->capacity, index);
}

static inline unsigned brbe_valid_records(const BRBEState *brbe)
{
    return ring_valid_records(&brbe->ring, brbe->capacity);
}

#endif
