/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A driver starts from reset and takes a few profiles, each with some of the
 * three units. Each unit's file knows only what the driver has written so far,
 * so it initialises what is UNKNOWN when, and if, a profile depends on that.
 */
#ifndef RIGHT_DRIVERS_DRIVER_H
#define RIGHT_DRIVERS_DRIVER_H

#include "workload.h"

#define MAX_PROFILES    6
/* The most instructions between a unit's start and the workload */
#define LEAD_IN         64
/* The most instructions from the workload to a unit's stop, with any wait */
#define LEAD_OUT        (1 << 20)
/* The largest pmu-skid that the expected results allow for */
#define MAX_SKID        64
#define NEVER_REACHED   UINT32_MAX

typedef enum Role {
    KERNEL,             /* at EL1, under a hypervisor if there is an EL2 */
    HYPERVISOR,         /* at EL2, over EL1 */
    HOST,               /* at EL2 with E2H and TGE, over EL0 */
} Role;

typedef struct Driver {
    Role role;
    int el;
    bool has_pmu, has_brbe, has_spe;    /* the other units stay untouched */
    bool takes_spe_interrupt;
    uint64_t mdcr_el2;                  /* as last written */
} Driver;

/* What the profiled code waits for after its workload */
typedef enum Wait {
    WAIT_NOTHING,
    WAIT_FLAG,
    WAIT_COUNT,
    WAIT_PAUSED,
    WAIT_PMU_INTERRUPT,
    WAIT_BUFFER,
    WAIT_SPE_INTERRUPT,
    WAIT_KINDS,
} Wait;

/* One look in a polling loop, which ends when bit @bit of x0 equals @value */
typedef struct Poll {
    uint32_t insn[5];
    unsigned bit;
    bool value;
} Poll;

typedef struct Profile {
    Workload workload;
    int el;                     /* of the profiled code */
    bool is_own_el;             /* el is the driver's own level */
    bool uses_pmu, uses_brbe, uses_spe;
    bool is_discarded;          /* the units are stopped, but not read */
    Wait wait;
    Poll poll;

    /* Places in the workload, as numbers of instructions that have run */
    unsigned interrupted_from;  /* the earliest that an IRQ may come */
    unsigned buffer_full_from;  /* the earliest SPE's buffer may fill */
    unsigned overflow_from, overflow_by;    /* of the leading counter */

    bool buffer_freezes_counters;
    bool overflow_freezes_records;
    bool overflow_is_for_el2;   /* of a counter from HPMN up */
    uint64_t incremented;       /* the counters of SW_INCR */
} Profile;

/* Each function queues or emits its part of a profile, in this order. */
typedef struct Unit {
    void (*plan)(Profile *p);
    void (*set_up)(Profile *p);
    void (*start)(Profile *p);
    void (*inspect)(Profile *p);    /* after the wait, before any unit stops */
    void (*collect)(Profile *p);
} Unit;

extern Driver driver;
extern const char driver_vectors_el1[], driver_vectors_el2[];
extern const Unit pmu_unit, brbe_unit, spe_unit;

static inline unsigned lesser(unsigned a, unsigned b)
{
    return a < b ? a : b;
}

static inline bool waits_for_interrupt(const Profile *p)
{
    return p->wait == WAIT_PMU_INTERRUPT || p->wait == WAIT_SPE_INTERRUPT;
}

/* Whether the profiled instructions do not depend on when writes take effect */
static inline bool is_repeatable(const Profile *p)
{
    return !p->is_own_el && p->wait == WAIT_NOTHING;
}

/* The EL whose BRBCR and PMSCR enable @p's level; enabling_bit() is the bit. */
static inline int enabling_el(const Profile *p)
{
    return p->el == 2 || driver.role == HOST ? 2 : 1;
}

static inline uint64_t enabling_bit(const Profile *p)
{
    return BIT(p->el != 0);
}

/* Calls @part for each number below @count, in a random order. */
void in_any_order(void (*part)(Profile *p, unsigned n), Profile *p,
                  unsigned count);

/* Draws a driver's role and units, and emits it. */
void driver_generate(void);

/* Each emits a unit's set-up after reset: once, at the highest level. */
void pmu_emit_boot(void);
void brbe_emit_boot(void);
void spe_emit_boot(void);

/* Whether PMUv3 is at least PMUVer @version */
bool pmu_is_at_least(unsigned version);
/* After the run: judges the samples in each profile's buffer. */
void spe_judge_buffers(void);

#endif
