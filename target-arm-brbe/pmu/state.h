/*
 * The exact PMU's state
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_PMU_STATE_H
#define TARGET_ARM_BRBE_PMU_STATE_H

#include "qapi/error.h"
#include "../core/profile.h"

/* A counter's number is its bit in every mask. */
#define CYCLE_COUNTER 31
#define CYCLE_COUNTER_BIT BIT_ULL(CYCLE_COUNTER)
#define PMU_COUNTERS 32

#define FOR_EACH_COUNTER(counter, mask)                                     \
    for (uint64_t left_ = (mask), counter; (counter) = ctz64(left_), left_; \
         left_ &= left_ - 1)

#define CYCLE_DIVISOR 64
#define PMCR_FZS BIT_ULL(32)
#define MDCR_HPMFZS BIT_ULL(36)

typedef struct PMURegisters {
    uint64_t pmcr;
    uint64_t pmselr;
    uint64_t pmuserenr;
    uint64_t enabled;
    uint64_t interrupts;
    uint64_t overflowed;
    uint64_t type[PMU_COUNTERS];    /* PMEVTYPER, and PMCCFILTR */
    uint64_t count[PMU_COUNTERS];
} PMURegisters;

QEMU_BUILD_BUG_ON(sizeof(PMURegisters) > sizeof_field(ProfileRegisters, pmu));

/* The counters whose bit or register still holds its reset value */
typedef struct PMUUnwritten {
    uint64_t enabled, types;
} PMUUnwritten;

/* interrupt.c has the rules. Times are totals of EVENT_INSN. */
typedef struct PMUInterrupt {
    bool level;
    bool held;
    bool newly_raised;
    bool resumed;
    uint8_t crowded;
    uint32_t skid;
    uint64_t held_at;
    uint64_t resumed_at;
    uint64_t interrupted_pc;
} PMUInterrupt;

typedef struct PMUState {
    PMURegisters *live;
    uint64_t unread_overflows;
    PMUUnwritten unwritten;
    uint8_t divided_cycles;         /* PMCR.D's remainder */
    PMUInterrupt interrupt;

    /* The plan made last */
    uint64_t counting;              /* all that are enabled and let through */
    uint64_t running;               /* of those, with an event of the core's */
    uint64_t chained;
    uint64_t wide;                  /* they overflow at 64 bits */
    uint64_t divided;
    uint8_t event[PMU_COUNTERS];
    uint64_t accounted[PMU_COUNTERS];   /* the total that the count includes */
} PMUState;

static inline PMUState *pmu_state(CPUARMState *env)
{
    return profile_core(env)->unit_state[PROP_PMU_EXACT];
}

/* The counters that a bit of PMCR, or its twin in MDCR_EL2, selects */
static inline uint64_t pmu_selected_by(CPUARMState *env, uint64_t pmcr_bit,
                                       uint64_t mdcr_bit)
{
    uint64_t el2 = profile_el2_counters(env);

    return (pmu_state(env)->live->pmcr & pmcr_bit ? ~el2 : 0) |
           (profile_mdcr_el2(env) & mdcr_bit ? el2 : 0);
}

/* Those that may count and interrupt */
static inline uint64_t pmu_switched_on(CPUARMState *env)
{
    return pmu_selected_by(env, PMCRE, MDCR_HPME);
}

/* The counters that the current EL can see */
static inline uint64_t pmu_visible_counters(CPUARMState *env)
{
    return pmu_counter_mask(env) &
           ~(profile_under_el2(env) ? profile_el2_counters(env) : 0);
}

static inline bool pmu_load_divider(CPUARMState *env, unsigned remainder,
                                    Error **errp)
{
    if (remainder >= CYCLE_DIVISOR) {
        error_setg(errp, "the cycle divider's remainder %u is out of range",
                   remainder);
        return false;
    }
    pmu_state(env)->divided_cycles = remainder;
    return true;
}

#endif
