/*
 * The clock and the TB flags, which generated code uses
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_HOT_H
#define TARGET_ARM_BRBE_CORE_HOT_H

/* What generated code must do */
enum {
    /* TBFLAG_ANY.PROFILE */
    PROFILE_TB_DETAIL_EVENTS = 1 << 0,  /* those of isa/details.h */
    PROFILE_TB_COUNT = 1 << 1,
    PROFILE_TB_BRANCH_EVENTS = 1 << 2,
    PROFILE_TB_CLASS_EVENTS = 1 << 3,   /* loads, stores, SVE and SME */
    PROFILE_TB_BARRIERS = 1 << 4,   /* synchronisation is being tracked */

    /* TBFLAG_A64.PROFILE */
    PROFILE_TB_A64_SHIFT = 5,
    PROFILE_TB_PREDICT = 1 << 5,
    PROFILE_TB_SPE = 1 << 6,
    PROFILE_TB_SAMPLE = 1 << 7,
    PROFILE_TB_HISTORY = 1 << 8,
    PROFILE_TB_TALLY = 1 << 9,      /* no event is near its limit */
    PROFILE_TB_RECORD_SHIFT = 10,   /* a bit for each BranchKind */
};

/* clock.c has the rules. */
typedef struct ProfileClock {
    uint64_t retired;
    uint64_t limit;
    uint64_t before_fault;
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
