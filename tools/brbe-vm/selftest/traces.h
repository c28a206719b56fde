/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Traces of the maze, and following them through it */
#ifndef SELFTEST_TRACES_H
#define SELFTEST_TRACES_H

#include "event.h"

#define TRACED_LAPS 200
#define ROOMY_TRACE (4 << 20)

typedef struct {
    Event event;
    const Maze *maze;
    const uint8_t *buffer;
    size_t size;
    /* An address that the case looks out for, and how often it was a target */
    uint64_t watched, watched_hits;

    /* What the trace has held so far */
    uint64_t in_maze;           /* branches, each as the maze has it */
    uint64_t maze_targets;      /* of those, how many have their target too */
    uint64_t kernel_targets, user_targets, guest_targets;
    uint64_t cycles, fewest_cycles;
    uint64_t first_time, last_time;
    uint32_t context_id, vmid;  /* in the maze */
    unsigned parts, truncations;
} Trace;

/* Trace of this task at EL0. Skips the case if there is no trace unit. */
Settings tracer(void);

/* Sets the option @name of the PMU cs_etm. Skips the case if there is none. */
void tracer_set(Settings *settings, const char *name, uint64_t value);

/* @cpu is as for event_open(), and @protection as for event_map_aux(). */
Trace trace_open_on(int cpu, Settings settings, const Maze *maze, size_t size,
                    int protection);

/* For this task, with a buffer that is roomy */
Trace trace_open(Settings settings, const Maze *maze);

/* Follows the @size bytes at @offset, and fails at a branch that is wrong. */
void trace_follow(Trace *trace, uint64_t offset, uint64_t size);

/* Follows each part that the kernel has announced, and frees its room. */
void trace_consume(Trace *trace);

/* How many branches @laps laps of the maze have */
uint64_t trace_branches_in(const Trace *trace, uint64_t laps);

/* Fails unless the trace has had every branch of @laps laps. */
void trace_expect(const Trace *trace, uint64_t laps);

/* Traces the maze once, to see that the drivers work. */
void trace_try_out(void);

/* The linker's name for the start of this program */
extern const char __executable_start[];

#endif
