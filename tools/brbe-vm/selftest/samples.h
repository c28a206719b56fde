/* SPDX-License-Identifier: GPL-2.0-or-later */
/* SPE's samples, checked against a maze. */
#ifndef SELFTEST_SAMPLES_H
#define SELFTEST_SAMPLES_H

#include "event.h"

/* The interval in PMSIRR_EL1. Samples lie one instruction further apart. */
#define SPE_INTERVAL 1024

/* This many laps give one sample of each step. */
#define PROFILED_LAPS (SPE_INTERVAL + 1)
#define ROOMY_BUFFER (512 << 10)

/* Bits of the driver's "config" */
#define SPE_TIMESTAMPS (1ULL << 0)
#define SPE_PHYSICAL (1ULL << 1)
#define SPE_PHYSICAL_TIME (1ULL << 2)
#define SPE_JITTER (1ULL << 16)
#define SPE_BRANCHES (1ULL << 32)
#define SPE_LOADS (1ULL << 33)
#define SPE_STORES (1ULL << 34)
#define SPE_DISCARD (1ULL << 35)
#define SPE_BRANCHES_MASKED (1ULL << 36)
#define SPE_LOADS_MASKED (1ULL << 37)
#define SPE_STORES_MASKED (1ULL << 38)
#define SPE_SIMD (1ULL << 39)
#define SPE_SIMD_MASKED (1ULL << 40)
#define SPE_FLOAT (1ULL << 41)
#define SPE_FLOAT_MASKED (1ULL << 42)

#define SPE_EVENT_NOT_TAKEN (1ULL << 6)

typedef struct {
    Event event;
    const Maze *maze;
    uint8_t *buffer;
    size_t size;

    /* A tally of the samples so far, all of which passed their checks */
    unsigned in_maze, in_kernel;
    unsigned kinds;             /* a bit for each StepKind sampled */
    unsigned in_step;           /* samples an interval after the last */
    int last_step;
    uint64_t last_time;
} Profile;

/* Returns settings for SPE in user space, with the SPE_* bits of @config. */
Settings profiler_of(uint64_t config);

/* Opens SPE for this task, disabled, with an AUX buffer of @size bytes. */
Profile profile_open(Settings settings, const Maze *maze, size_t size);

/* As profile_open(), but with no AUX buffer yet. */
Profile profile_open_bare(Settings settings, const Maze *maze);

/*
 * Maps an AUX buffer of @size bytes. Without PROT_WRITE in @protection, new
 * records overwrite the oldest. Returns 0, or -1 with errno set.
 */
int profile_map(Profile *profile, size_t size, int protection);

/* Checks and tallies the records from offset @at up to offset @end. */
void profile_decode(Profile *profile, uint64_t at, uint64_t end);

/* Checks, tallies and consumes the new records. A bad record fails the case. */
void profile_consume(Profile *profile);

/*
 * Fails the case unless the samples in the maze are all of the @kinds of step,
 * and about as many as @laps should give.
 */
void profile_expect(const Profile *profile, uint64_t laps, unsigned kinds);

/* Fails the case unless most samples in the maze are an interval apart. */
void profile_expect_in_step(const Profile *profile);

/* Profiles a maze on the present CPU, and checks the samples. */
void profile_try_out(void);

#endif
