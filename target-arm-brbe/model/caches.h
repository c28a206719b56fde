/*
 * Caches that hold only tags, and keep one another coherent
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MODEL_CACHES_H
#define TARGET_ARM_BRBE_MODEL_CACHES_H

#include "qemu/atomic.h"

#define LINE_SIZE 64

/* A tag is a line's physical address with these bits, or 0 in an empty way. */
#define TAG_VALID 1
#define TAG_MODIFIED 2

/* Each set is in the order of use, the latest first. */
typedef struct Cache {
    uint64_t *tags;
    uint32_t sets, ways;
} Cache;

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
 * Lines that share a set at any level have the same lowest bits. So one lock
 * covers all that an access can change, in every CPU.
 */
#define CACHE_LOCKS 64

typedef struct CpuCaches CpuCaches;

typedef struct CacheSystem {
    Cache last;
    CpuCaches *cpus;
    struct {
        GMutex mutex;
        char own_host_line[64 - sizeof(GMutex)];
    } lock[CACHE_LOCKS];
} CacheSystem;

struct CpuCaches {
    Cache level[CACHE_LEVELS];  /* the last is the system's */
    CacheSystem *system;
    CpuCaches *next;
};

typedef enum CacheUse { USE_READ, USE_WRITE, USE_FETCH } CacheUse;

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
    unsigned stall;
} CacheResult;

/* While no CPU runs. The first CPU gives a zeroed @system its last level. */
void caches_add_cpu(CacheSystem *system, CpuCaches *cpu,
                    const CacheShape shape[CACHE_LEVELS]);
void caches_remove_cpu(CpuCaches *cpu);

CacheResult caches_access(CpuCaches *cpu, CacheUse use, uint64_t address);

/* Data cache maintenance. Without @invalidate, it only cleans. */
void caches_maintain_line(CpuCaches *cpu, uint64_t address, bool invalidate);
void caches_maintain_set(CpuCaches *cpu, CacheLevel level, unsigned set,
                         bool invalidate);

/* In every CPU's L1I */
void caches_invalidate_code(CpuCaches *cpu, uint64_t address);

void caches_empty(CpuCaches *cpu, CacheLevel level);

static inline uint64_t *cache_set(const Cache *cache, uint64_t address)
{
    return cache->tags +
           (address / LINE_SIZE & (cache->sets - 1)) * cache->ways;
}

static inline uint64_t cache_tag(uint64_t address)
{
    return (address & -LINE_SIZE) | TAG_VALID;
}

/* Whether an access would hit and change nothing. This takes no lock. */
static inline bool cache_is_ready(const Cache *l1, uint64_t address,
                                  bool writes)
{
    uint64_t latest = qatomic_read(cache_set(l1, address));

    return (latest | !writes * TAG_MODIFIED) ==
           (cache_tag(address) | TAG_MODIFIED);
}

#endif
