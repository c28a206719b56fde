/*
 * SPE's TB flags and events, and the state that generated code uses
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_LAYOUT_H
#define TARGET_ARM_BRBE_SPE_LAYOUT_H

/* How many TB flags SPE has */
#define SPE_FLAGS 2
/* Sampling is on, so each taken branch notes its target. */
#define SPE_TB_TRACK (1 << SPE_FIRST_FLAG)
/* The TB holds one instruction, which is sampled. */
#define SPE_TB_SAMPLE (2 << SPE_FIRST_FLAG)

/* What the PMU can count of SPE's work; events.c has the event numbers. */
typedef enum SampleEvent {
    SAMPLE_POPULATION,          /* an instruction begun while sampling is on */
    SAMPLE_TAKEN,
    SAMPLE_KEPT,
    SAMPLE_OF_BRANCH,
    SAMPLE_OF_LOAD,
    SAMPLE_OF_STORE,
    SAMPLE_OF_FP,
    SAMPLE_OF_SIMD,
    /* A sample that passes a filter, even if the filter is off */
    SAMPLE_PASSES_TYPE,
    SAMPLE_PASSES_EVENTS,
    SAMPLE_PASSES_LATENCY,
    SAMPLE_PASSES_SOURCE,
    SAMPLE_FILLS_BUFFER,
    SPE_EVENTS,
} SampleEvent;

typedef struct SPEHot {
    /* The last taken branch's target, with bit 0 set; 0 if none is known */
    uint64_t last_target;
} SPEHot;

#endif
