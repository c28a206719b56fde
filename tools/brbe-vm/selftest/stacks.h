/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Samples of the PMU and their branch stacks, checked against a maze. */
#ifndef SELFTEST_STACKS_H
#define SELFTEST_STACKS_H

#include <sys/types.h>

#include "event.h"

#define BRANCH(name) PERF_SAMPLE_BRANCH_##name
#define USER_BRANCHES (BRANCH(ANY) | BRANCH(USER))

/* Enough for about this many samples at PERIOD */
#define SAMPLES 120
#define SAMPLED_LAPS (SAMPLES * PERIOD / LAP_STEPS)

/* What the samples held, none of which was wrong */
typedef struct {
    unsigned samples;
    unsigned throttles;
    unsigned in_maze;           /* by their address */
    unsigned prompt;            /* soon after a multiple of the period */
    unsigned misplaced;         /* their overflow was not a period on */
    unsigned full;              /* with as many records as BRBE has */
    unsigned most_above_maze;   /* records newer than any of the maze's */
    unsigned records;           /* of the maze's branches */
    unsigned timed, mispredicted;
    unsigned kernel_records;
    unsigned types;             /* a mask of PERF_BR_ */
} StackTally;

/* Samples user instructions, with no branch stack if @filter is 0. */
Settings sampler_of(uint64_t filter);
Event sampler_open(Settings settings, int cpu);

typedef struct {
    const Maze *maze;
    pid_t pid;                  /* whose samples to check; 0 for all */
    bool shares_brbe;           /* with another event */
} StackSource;

/* Of all samples so far. Fails at the first wrong record. */
StackTally stacks_check(const Event *event, StackSource source);

/* No sample is missing, and most have records. */
void stacks_expect_all(const Event *event, StackTally tally);

/* Records the user branches of a maze here, and checks all that it can. */
void stacks_try_out(void);

#endif
