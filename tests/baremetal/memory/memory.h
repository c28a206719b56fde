/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the tests of the memory model share. */
#ifndef MEMORY_H
#define MEMORY_H

#include "trace/counters.h"

#define LINE        64ul
#define KIB         1024ul
/* 16 MiB that nothing else uses, in blocks of 2 MiB */
#define ARENA       0x41000000ul

/* The figures in the tables of docs/memory-model.md */
#define L1_TLB_ENTRIES      64
#define L2_TLB_ENTRIES      1024
#define L2_STALL            10
#define LAST_LEVEL_STALL    30
#define PEER_STALL          60
#define MEMORY_STALL        150
#define L2_TLB_STALL        5
#define WALK_STALL          40
#define MISPREDICT_FRONTEND 1
#define MISPREDICT_BACKEND  3
#define STORE_BUFFER        30

/* The events that are counted. Each index is also its counter's number. */
typedef enum {
    INSTRUCTIONS, CYCLES, MISPREDICTS, STALL, STALL_FRONTEND, STALL_BACKEND,
    L1D_CACHE, L1D_CACHE_REFILL, L1D_CACHE_RD, L1D_CACHE_LMISS_RD, L1I_CACHE,
    L1I_CACHE_REFILL, L2D_CACHE, L2D_CACHE_REFILL, LL_CACHE_RD, LL_CACHE_MISS,
    LL_CACHE_MISS_RD, L1D_TLB, L1D_TLB_REFILL, L1I_TLB_REFILL, L2D_TLB,
    L2D_TLB_REFILL, DTLB_WALK, ITLB_WALK, DSNP_HIT_RD, DSNP_HITM_RD, OP_SPEC,
    OP_RETIRED, STALL_SLOT, STALL_SLOT_FRONTEND, STALL_SLOT_BACKEND, EVENTS
} EventIndex;

/* count.c */
extern const Event events[EVENTS];
extern uint64_t counted[EVENTS];

/* Zeroes each event's counter and gives it @filter. The PMU stays stopped. */
void prepare_counters(uint64_t filter);
/* Stops the PMU, and reads every counter into counted[]. */
void read_counters(void);
/* Calls code(x0, x1, x2, x3) @warm_ups times, then once more into counted[]. */
void count_call(const void *code, unsigned warm_ups, uint64_t x0, uint64_t x1,
                uint64_t x2, uint64_t x3);
/* Reports a TAP check that counted[@event] is @want, and returns the result. */
bool counted_is(EventIndex event, uint64_t want);

/* A cache's shape, from CCSIDR_EL1. Level 1 is the data cache unless @code. */
typedef struct Shape {
    uint64_t sets, ways, size;
} Shape;
Shape cache_shape(int level, bool code);

/* Evicts a range from every cache. */
void evict(const void *start, uint64_t size);
/* Evicts the whole set that @address is in, from the cache at @level alone. */
void evict_from(int level, uint64_t address);
/* Maps PAGES pages at HIGH_ALIAS, all to one frame. */
#define PAGES (2 * L2_TLB_ENTRIES)
void map_pages(const void *frame, bool global);
void unmap_pages(void);

/* patterns.S. The loops make x2 accesses, x1 bytes apart, from x0. */
void call_counting(uint64_t x0, uint64_t x1, uint64_t x2, uint64_t x3,
                   const void *code, uint64_t warm_ups);
extern const uint32_t loads[], stores[], one_load[], one_store[], nothing[],
    sled_start[], hop[], block_of_loads[], random_accesses[], random_calls[],
    landings[], sampled_load[], sampled_store[], sampled_atomic[],
    sampled_branch[], aarch32_accesses[];

/* NOPs and a RET, this many bytes in all */
#define SLED(bytes) (&sled_start[(128 * KIB - (bytes)) / 4])

/* One instruction that accesses x0: the lines it touches, and those it reads */
typedef struct Access {
    const char *name;
    const uint32_t *code;
    uint64_t offset, lines, reads;
} Access;
extern const Access accesses[];

void test_counts(void);
void test_accesses(void);
void test_maintenance(void);
void test_overflow(void);
void test_branch_records(void);
void test_regimes(void);

#endif
