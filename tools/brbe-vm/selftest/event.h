/* SPDX-License-Identifier: GPL-2.0-or-later */
/* perf events. */
#ifndef SELFTEST_EVENT_H
#define SELFTEST_EVENT_H

#include <linux/perf_event.h>
#include <stddef.h>
#include <stdint.h>

#include "maze.h"

enum {
    LD_RETIRED = 0x06,
    ST_RETIRED = 0x07,
    INST_RETIRED = 0x08,
    PC_WRITE_RETIRED = 0x0c,
    CPU_CYCLES = 0x11,
    BR_RETIRED = 0x21,
};

#define THIS_TASK (-1)
#define PERIOD 10007

/* Older headers end before config3. */
typedef union {
    struct perf_event_attr attr;
    struct {
        char before[PERF_ATTR_SIZE_VER7];
        uint64_t config3, config4;
    };
} Settings;

typedef struct {
    int fd;
    struct perf_event_attr attr;
    struct perf_event_mmap_page *page;
} Event;

/* Disabled, and for user space alone */
Settings counter_of(uint64_t event);

/* @cpu is THIS_TASK, or counts all tasks there. Returns -1 if refused. */
int event_try(Settings settings, int cpu, int leader);

/* With a ring buffer of @size bytes, which may be 0. */
Event event_open(Settings settings, int cpu, size_t size);

void event_enable(const Event *event);
void event_disable(const Event *event);
uint64_t event_count(const Event *event);

/* Runs @maze with the event enabled. */
void event_run(const Event *event, const Maze *maze, uint64_t laps);

/* What @laps more laps add to a run's count, so that the rest cancels out */
uint64_t event_count_laps(const Event *event, const Maze *maze, uint64_t laps);

#endif
