/*
 * The exact PMU's state
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_PMU_STATE_H
#define TARGET_ARM_BRBE_PMU_STATE_H

#include "qapi/error.h"
#include "../config/identity.h"
#include "../core/counters.h"

#define PMU_COUNTERS (INSN_COUNTER + 1)

/* Declare @counter, and loop over the bits of @mask from the lowest up. */
#define FOR_EACH_COUNTER(counter, mask)                                     \
    for (uint64_t left_ = (mask), counter; (counter) = ctz64(left_), left_; \
         left_ &= left_ - 1)

/* The PMU's bits of ProfilePlan.active. Bit n means that counter n counts. */
#define ACTIVE_COUNTERS MAKE_64BIT_MASK(0, 40)
#define ACTIVE_PMU_IRQ BIT_ULL(40)

/* In HDFGRTR2_EL2 and HDFGWTR2_EL2 */
enum {
    FGT2_PMICNTR = 1 << 2,
    FGT2_PMICFILTR = 1 << 3,
    FGT2_PMUACR = 1 << 4,
    FGT2_PMZR = 1 << 21,
    FGT2_PMU_READS = FGT2_PMICNTR | FGT2_PMICFILTR | FGT2_PMUACR,
};

#define CYCLE_DIVISOR 64
#define PMCR_FZO BIT_ULL(9)
#define PMCR_FZS BIT_ULL(32)
#define MDCR_HPMFZO BIT_ULL(29)     /* in MDCR_EL2 */
#define MDCR_HPMFZS BIT_ULL(36)
#define MDCR_ENPM2 BIT_ULL(7)       /* in MDCR_EL3 */
#define MDCR_MCCD BIT_ULL(34)
#define MDCR_MPMX BIT_ULL(35)
#define PMSELR_SEL 0x1f

FIELD(PMUSERENR, EN, 0, 1)
FIELD(PMUSERENR, SW, 1, 1)
FIELD(PMUSERENR, CR, 2, 1)
FIELD(PMUSERENR, ER, 3, 1)
FIELD(PMUSERENR, UEN, 4, 1)
FIELD(PMUSERENR, IR, 5, 1)
FIELD(PMUSERENR, TID, 6, 1)
FIELD(PMEVTYPER, TH, 32, 12)
FIELD(PMEVTYPER, TC, 61, 3)

/* Streams find a word by its position, so add only at the end. */
typedef struct PMURegisters {
    uint64_t pmcr;
    uint64_t pmselr;
    uint64_t pmuserenr;
    uint64_t enabled;               /* PMCNTENSET */
    uint64_t interrupts;            /* PMINTENSET */
    uint64_t overflowed;            /* PMOVSSET */
    uint64_t type[PMU_COUNTERS];    /* PMEVTYPER, PMCCFILTR and PMICFILTR */
    uint64_t count[PMU_COUNTERS];
    uint64_t pmuacr;
} PMURegisters;

/* interrupt.c has the rules. Times are totals of EVENT_INSN. */
typedef struct PMUInterrupt {
    bool level;                 /* of the line, as last driven */
    bool held;                  /* requested, but held back since held_at */
    bool newly_raised;          /* no IRQ or FIQ taken since the line rose */
    bool resumed;               /* back at interrupted_pc since resumed_at */
    uint8_t crowded;            /* how many crowded interrupts came in a row */
    uint32_t skid;              /* of the present request, in instructions */
    uint64_t held_at;
    uint64_t resumed_at;
    uint64_t interrupted_pc;
} PMUInterrupt;

/* The core's totals up to which a counter has been accounted for */
typedef struct PMUAccounted {
    uint64_t events;
    /* Only under a threshold. A pair is a cycle with two events. */
    uint64_t cycles, pairs;
} PMUAccounted;

typedef struct PMUState {
    PMURegisters *live;             /* the registers in effect */
    uint64_t unread_overflows;      /* flags set by a count, and not yet read */
    uint8_t divided_cycles;         /* PMCR.D's remainder */
    PMUInterrupt interrupt;
    /* Under a threshold: cycles still owed to events already counted */
    uint32_t cycles_taken[CYCLE_COUNTER];

    /* From the last plan. Each mask has a bit for each counter. */
    uint64_t counting;              /* see pmu_counting_here() */
    uint64_t running;               /* counting from one of the core's totals */
    uint64_t chained;               /* counting CHAIN */
    uint64_t wide;                  /* overflowing at 64 bits */
    uint64_t divided;               /* the cycle counter, under PMCR.D */
    uint64_t thresholded;           /* with PMEVTYPER.TC or TH set */
    uint8_t event[PMU_COUNTERS];    /* each running counter's ProfileEvent */
    PMUAccounted accounted[PMU_COUNTERS];
} PMUState;

/* NULL without pmu-exact */
static inline PMUState *pmu_state(CPUARMState *env)
{
    return profile_core(env)->unit_state[PROP_PMU_EXACT];
}

static inline bool pmu_is_at_least(CPUARMState *env, unsigned version)
{
    return id_pmu(env_archcpu(env)) >= version;
}

static inline bool pmu_has_insn_counter(CPUARMState *env)
{
    return FIELD_EX64_IDREG(&env_archcpu(env)->isar, ID_AA64DFR1, PMICNTR);
}

/* FEAT_PMUv3_TH. Its ID field, PMMIR_EL1.THWIDTH, is set from this function. */
static inline bool pmu_has_thresholds(CPUARMState *env)
{
    return pmu_is_at_least(env, ID_PMU_V3P9);
}

static inline uint64_t pmu_all_counters(CPUARMState *env)
{
    return pmu_counter_mask(env) |
           (pmu_has_insn_counter(env) ? INSN_COUNTER_BIT : 0);
}

/*
 * The counters whose control is 1: @mdcr_bit of MDCR_EL2 for the event counters
 * from HPMN up, and @pmcr_bit of PMCR for the rest. The mask includes counters
 * that do not exist.
 */
static inline uint64_t pmu_selected_by(CPUARMState *env, uint64_t pmcr_bit,
                                       uint64_t mdcr_bit)
{
    uint64_t el2 = profile_el2_counters(env);

    return (pmu_state(env)->live->pmcr & pmcr_bit ? ~el2 : 0) |
           (profile_mdcr_el2(env) & mdcr_bit ? el2 : 0);
}

/* The counters whose global enable lets them count and interrupt (D13.5.1) */
static inline uint64_t pmu_switched_on(CPUARMState *env)
{
    return pmu_selected_by(env, PMCRE, MDCR_HPME);
}

/* The counters that HPMN does not keep from this EL (D13.11.1, I_DXWRB) */
static inline uint64_t pmu_exposed_counters(CPUARMState *env)
{
    return pmu_all_counters(env) &
           ~(profile_under_el2(env) ? profile_el2_counters(env) : 0);
}

/* Load PMCR.D's remainder from a stream. Fails if it is out of range. */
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
