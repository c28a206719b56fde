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

typedef struct perf_branch_entry Record;

/* A sample of sampler_of(). Without a branch stack, it ends after the count. */
typedef struct {
    struct perf_event_header header;
    uint64_t ip;
    uint32_t pid, tid;
    uint64_t count;
    uint64_t record_count;
    Record records[];
} Sample;

/* A tally of the samples, all of which passed their checks */
typedef struct {
    unsigned samples;
    unsigned throttles;
    unsigned in_maze;           /* samples whose address is in the maze */
    unsigned prompt;            /* soon after a multiple of the period */
    unsigned misplaced;         /* overflow not a period after the last */
    unsigned full;              /* with as many records as BRBE has */
    unsigned most_above_maze;   /* records newer than any of the maze's */
    unsigned records;           /* of the maze's branches */
    unsigned timed, mispredicted;
    unsigned kernel_records;
    unsigned types;             /* a mask of PERF_BR_ */
} StackTally;

/*
 * Returns settings that sample user instructions at PERIOD. @filter is the
 * branch_sample_type, or 0 for no branch stack.
 */
Settings sampler_of(uint64_t filter);

/* As event_open(), with a ring buffer that holds all of a case's samples. */
Event sampler_open(Settings settings, int cpu);

typedef struct {
    const Maze *maze;
    pid_t pid;                  /* whose samples to check; 0 for all */
    bool shares_brbe;           /* another event is recording branches too */
} StackSource;

/*
 * Checks and tallies all of @event's samples so far, and leaves them in the
 * ring buffer. A wrong record fails the case.
 */
StackTally stacks_check(const Event *event, StackSource source);

/*
 * Fails the case if @tally has too few samples for @event's count, none in the
 * maze, or, with a branch stack, fewer records than samples.
 */
void stacks_expect_all(const Event *event, StackTally tally);

/* Records a maze's user branches on the present CPU, and checks them. */
void stacks_try_out(void);

#endif
