/*
 * The clock and the TB flags, which generated code uses
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_LAYOUT_H
#define TARGET_ARM_BRBE_CORE_LAYOUT_H

/*
 * The core's TB flags, which say what generated code must do. The units' flags
 * follow these (units.h).
 */
enum {
    PROFILE_TB_DETAIL_EVENTS = 1 << 0,  /* count those of isa/details.h */
    PROFILE_TB_COUNT = 1 << 1,          /* advance the clock */
    PROFILE_TB_BRANCH_EVENTS = 1 << 2,
    PROFILE_TB_CLASS_EVENTS = 1 << 3,   /* count loads, stores, SVE and SME */
    PROFILE_TB_BARRIERS = 1 << 4,       /* track synchronisation */
    PROFILE_TB_TALLY = 1 << 5,          /* no event is near its limit */
    /*
     * A unit needs the address of each ERET, for ProfileTransfer.source. Any
     * other flag gets that too.
     */
    PROFILE_TB_ERET_SOURCE = 1 << 6,
};

#define PROFILE_CORE_FLAGS 7
/* AArch32 code takes notice only of the flags below the tally's. */
#define PROFILE_TB_AARCH32 (PROFILE_TB_TALLY - 1)

/* clock.c has the rules. */
typedef struct ProfileClock {
    uint64_t retired;
    uint64_t limit;
    uint64_t before_fault;
    /* The TB flags: low bits in TBFLAG_ANY.PROFILE, the rest in TBFLAG_A64's */
    uint16_t flags_any, flags_a64;
} ProfileClock;

/* The clock's limit is the earlier of these. */
typedef struct ProfileDeadlines {
    uint64_t plan;
    uint64_t turn;              /* UINT64_MAX unless the CPUs take turns */
} ProfileDeadlines;

/* tally.h has the rules. */
#define TALLY_WORDS 3

#endif
