/*
 * The clock and the TB flags, which generated code uses
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_LAYOUT_H
#define TARGET_ARM_BRBE_CORE_LAYOUT_H

/*
 * The core's TB flags, which say what generated code must do. The units' flags
 * take the bits above (units.h).
 */
enum {
    PROFILE_TB_DETAIL_EVENTS = 1 << 0,  /* count details (isa/details.h) */
    PROFILE_TB_COUNT = 1 << 1,          /* advance the clock */
    PROFILE_TB_BRANCH_EVENTS = 1 << 2,
    PROFILE_TB_CLASS_EVENTS = 1 << 3,   /* count loads, stores, SVE and SME */
    PROFILE_TB_BARRIERS = 1 << 4,       /* report ISBs, MRSs and MSRs */
    PROFILE_TB_TALLY = 1 << 5,          /* tally: no event is near its limit */
    /*
     * A unit needs the address of each ERET, for ProfileTransfer.source.
     * Generated code keeps that address under any other flag too.
     */
    PROFILE_TB_ERET_SOURCE = 1 << 6,
};

#define PROFILE_CORE_FLAGS 7

/*
 * The clock of retired instructions; clock.c explains the first three fields.
 */
typedef struct ProfileClock {
    uint64_t retired;
    uint64_t limit;
    uint64_t before_fault;
    /* The TB flags: low bits in TBFLAG_ANY.PROFILE, the rest in TBFLAG_A64's */
    uint16_t flags_any, flags_a64;
} ProfileClock;

/* The clock's limit is the earlier of these two values of the clock. */
typedef struct ProfileDeadlines {
    uint64_t plan;
    uint64_t turn;              /* UINT64_MAX unless the CPUs take turns */
} ProfileDeadlines;

/* The size of ProfileState.tally, which tally.h explains */
#define TALLY_WORDS 3

#endif
