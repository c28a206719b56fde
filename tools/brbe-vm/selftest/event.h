/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Opening, running and reading perf events. An error fails the case, except in
 * event_try().
 */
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
    CHAIN = 0x1e,
    BR_RETIRED = 0x21,
    MEM_ACCESS_RD = 0x66,
    SAMPLE_POP = 0x4000,
    SAMPLE_FEED = 0x4001,
};

/* Bits of the PMU's "config1" */
#define CONFIG1_LONG (1 << 0)
#define CONFIG1_USER_READS (1 << 1)
#define CONFIG1_COUNT_CYCLES (1 << 2)
#define CONFIG1_EQUAL (1 << 3)
#define CONFIG1_AT_LEAST (2 << 3)
#define CONFIG1_BELOW (3 << 3)
#define CONFIG1_THRESHOLD(n) ((n) << 5)
#define MAX_THRESHOLD 4095

#define THIS_TASK (-1)
#define PERIOD 10007

/* A perf_event_attr with config3 and config4, which older headers lack */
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

/* Returns settings that count @event in user space only, at first disabled. */
Settings counter_of(uint64_t event);

/*
 * Calls perf_event_open() for all tasks on @cpu, or for THIS_TASK. @leader is a
 * group's descriptor, or -1. Returns a descriptor, or -1 with errno set.
 */
int event_try(Settings settings, int cpu, int leader);

/*
 * Opens an event as event_try() does, and maps a ring buffer of @size bytes,
 * which may be 0. The mapping lasts until the case's process ends.
 */
Event event_open(Settings settings, int cpu, size_t size);

/* Adds an event to @leader's group, with which it starts and stops. */
Event event_join(const Event *leader, Settings settings);

/* Fails the case unless event_try() says that @settings are not supported. */
void event_expect_refusal(const char *what, Settings settings, int cpu);

/*
 * Maps the buffer that SPE or the trace unit fills, or returns MAP_FAILED.
 * Without PROT_WRITE it holds a snapshot.
 */
void *event_map_aux(const Event *event, size_t size, int protection);

void event_enable(const Event *event);
void event_disable(const Event *event);
uint64_t event_count(const Event *event);

/* Enables @event, runs @laps of @maze and disables the event again. */
void event_run(const Event *event, const Maze *maze, uint64_t laps);

/*
 * Returns the count of exactly @laps of @maze. The count is the difference of
 * two runs, so that the cost of enabling and disabling cancels out.
 */
uint64_t event_count_laps(const Event *event, const Maze *maze, uint64_t laps);

#endif
