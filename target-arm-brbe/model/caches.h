/*
 * Caches that hold only tags, and keep one another coherent
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MODEL_CACHES_H
#define TARGET_ARM_BRBE_MODEL_CACHES_H

#include "line-memo.h"
#include "lock.h"

/* A tag is a line's physical address with these bits, or 0 in an empty way. */
#define TAG_VALID 1
#define TAG_MODIFIED 2

/* Each array has @ways elements for each set. */
typedef struct Cache {
    uint64_t *tags;
    uint64_t *used_at;          /* greater for the more recent ways of a set */
    LineMemo **memos;           /* in L1: the memo that may lead to the way */
    uint32_t sets, ways;
} Cache;

#define MOST_WAYS 16

typedef struct CacheShape {
    uint32_t sets;              /* a power of two, and at least CACHE_LOCKS */
    uint32_t ways;
} CacheShape;

typedef enum CacheLevel {
    CACHE_L1D,
    CACHE_L1I,
    CACHE_L2,
    CACHE_LAST,
    CACHE_LEVELS,
} CacheLevel;

/*
 * Lines that share a set at any level have the same low bits in their line
 * numbers. Those bits pick the lock, so one lock covers all that an access can
 * change, in every CPU.
 */
#define CACHE_LOCKS 64

typedef struct CacheLock {
    ModelLock lock;
    uint64_t time;              /* for these lines' uses in the outer levels */
    char own_host_line[56 - sizeof(ModelLock)];     /* against false sharing */
} CacheLock;

typedef struct CpuCaches CpuCaches;

/* What all CPUs share */
typedef struct CacheSystem {
    Cache last;
    CpuCaches *cpus;            /* a list, through CpuCaches.next */
    CacheLock lock[CACHE_LOCKS];
} CacheSystem;

struct CpuCaches {
    Cache level[CACHE_LEVELS];  /* level[CACHE_LAST] shares the system's tags */
    CacheSystem *system;
    CpuCaches *next;
};

typedef enum CacheUse { USE_READ, USE_WRITE, USE_FETCH } CacheUse;

typedef struct CacheRequest {
    CacheUse use;
    uint64_t address;           /* physical */
    uint64_t time;              /* above MOST_WAYS, and any time of that L1's */
    LineMemo *memo;             /* if not NULL, gets the line under @key */
    uint64_t key;
} CacheRequest;

/* Where an access found its line, nearest first. A peer is another CPU. */
typedef enum LineSource {
    FROM_L1,
    FROM_L2,
    FROM_LAST_LEVEL,
    FROM_PEER,
    FROM_MODIFYING_PEER,
    FROM_MEMORY,
} LineSource;

typedef struct CacheResult {
    LineSource source;
    unsigned stall;             /* cycles */
} CacheResult;

/*
 * Allocate @cpu's caches and add them to @system, which starts zeroed. The
 * first CPU also allocates the last level. No CPU may be running.
 */
void caches_add_cpu(CacheSystem *system, CpuCaches *cpu,
                    const CacheShape shape[CACHE_LEVELS]);

/* Free @cpu's caches, and with the last CPU the last level. No CPU may run. */
void caches_remove_cpu(CpuCaches *cpu);

/*
 * Access a line: fill @cpu's caches, and snoop its peers. Returns where the
 * line came from, and the stall. Like the maintenance functions below, this
 * takes the locks that it needs.
 */
CacheResult caches_access(CpuCaches *cpu, const CacheRequest *request);

/*
 * Clean the line at the physical @address in every data cache of the system.
 * With @invalidate, also remove the line.
 */
void caches_maintain_line(CpuCaches *cpu, uint64_t address, bool invalidate);

/* The same for every way of @set, at one of @cpu's levels */
void caches_maintain_set(CpuCaches *cpu, CacheLevel level, unsigned set,
                         bool invalidate);

/* Remove the line at the physical @address from every CPU's L1I. */
void caches_invalidate_code(CpuCaches *cpu, uint64_t address);

/* Clean and invalidate all of one of @cpu's levels. */
void caches_empty(CpuCaches *cpu, CacheLevel level);

/*
 * A stream has only the tags, with the most recent of each set first. Put them
 * in that order, or take them to be in that order. No CPU may be running.
 */
void cache_put_in_order(const Cache *cache);
void cache_accept_order(const Cache *cache);

/* The index of the first way of the set for @address */
static inline size_t cache_set(const Cache *cache, uint64_t address)
{
    return (address / LINE_SIZE & (cache->sets - 1)) * cache->ways;
}

#endif
