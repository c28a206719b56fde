/* SPDX-License-Identifier: GPL-2.0-or-later */
/* SPE's samples, checked against a maze. */
#ifndef SELFTEST_SAMPLES_H
#define SELFTEST_SAMPLES_H

#include "event.h"

/* PMSIRR_EL1's; samples lie one instruction further apart. */
#define SPE_INTERVAL 1024

/* These give one sample of each step. */
#define PROFILED_LAPS (SPE_INTERVAL + 1)
#define ROOMY_BUFFER (512 << 10)

/* Bits of the driver's "config" */
#define SPE_TIMESTAMPS (1ULL << 0)
#define SPE_PHYSICAL (1ULL << 1)
#define SPE_JITTER (1ULL << 16)
#define SPE_BRANCHES (1ULL << 32)
#define SPE_LOADS (1ULL << 33)
#define SPE_STORES (1ULL << 34)
#define SPE_BRANCHES_MASKED (1ULL << 36)
#define SPE_LOADS_MASKED (1ULL << 37)
#define SPE_SIMD (1ULL << 39)
#define SPE_FLOAT (1ULL << 41)

#define SPE_EVENT_NOT_TAKEN (1ULL << 6)

typedef struct {
    Event event;
    const Maze *maze;
    uint8_t *buffer;
    size_t size;

    /* What it has held so far, none of which was wrong */
    unsigned in_maze, in_kernel;
    unsigned kinds;             /* a mask of the steps' */
    unsigned in_step;           /* an interval after the one before */
    int last_step;
    uint64_t last_time;
} Profile;

/* Samples user space. */
Settings profiler_of(uint64_t config);
Profile profile_open(Settings settings, const Maze *maze, size_t size);

/* Checks and frees the new records. Fails at the first wrong one. */
void profile_consume(Profile *profile);

/* The samples in the maze are those of @laps, of the steps in @kinds. */
void profile_expect(const Profile *profile, uint64_t laps, unsigned kinds);

/* Profiles a maze here, and checks all that it can. */
void profile_try_out(void);

#endif
