/*
 * Caches that hold only tags, and keep one another coherent
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * A miss fills each level that it has passed, in place of the line that was
 * used least lately. No level includes another, and what is put out of one
 * goes nowhere.
 *
 * A CPU's L1D and L2 agree on whether a line is modified, and if it is, no
 * other CPU has it there. L1I takes no part in that.
 */

#include "qemu/osdep.h"
#include "caches.h"
#include "timing.h"

/* What to keep of a tag */
#define KEEP_CLEAN (~(uint64_t)TAG_MODIFIED)
#define KEEP_NOTHING 0

static Cache new_cache(CacheShape shape)
{
    g_assert(shape.sets >= CACHE_LOCKS && !(shape.sets & (shape.sets - 1)));
    return (Cache) {
        g_new0(uint64_t, (size_t)shape.sets * shape.ways),
        shape.sets, shape.ways,
    };
}

void caches_add_cpu(CacheSystem *system, CpuCaches *cpu,
                    const CacheShape shape[CACHE_LEVELS])
{
    if (!system->cpus) {
        system->last = new_cache(shape[CACHE_LAST]);
    }
    for (int i = 0; i < CACHE_LAST; i++) {
        cpu->level[i] = new_cache(shape[i]);
    }
    cpu->level[CACHE_LAST] = system->last;
    cpu->system = system;
    cpu->next = system->cpus;
    system->cpus = cpu;
}

void caches_remove_cpu(CpuCaches *cpu)
{
    CpuCaches **link = &cpu->system->cpus;

    while (*link != cpu) {
        link = &(*link)->next;
    }
    *link = cpu->next;
    for (int i = 0; i < (cpu->system->cpus ? CACHE_LAST : CACHE_LEVELS); i++) {
        g_free(cpu->level[i].tags);
    }
}

static GMutex *lock_of(const CpuCaches *cpu, uint64_t address)
{
    return &cpu->system->lock[address / LINE_SIZE % CACHE_LOCKS].mutex;
}

static uint64_t *find(const Cache *cache, uint64_t address)
{
    uint64_t *set = cache_set(cache, address);

    for (unsigned way = 0; way < cache->ways; way++) {
        if ((set[way] & KEEP_CLEAN) == cache_tag(address)) {
            return &set[way];
        }
    }
    return NULL;
}

static uint64_t *victim(const Cache *cache, uint64_t address)
{
    uint64_t *way = cache_set(cache, address), *last = way + cache->ways - 1;

    while (way < last && *way) {
        way++;
    }
    return way;
}

/* Make the line its set's latest. Returns the tag that it had, or 0. */
static uint64_t use_line(const Cache *cache, uint64_t address)
{
    uint64_t *set = cache_set(cache, address), *found = find(cache, address);
    uint64_t before = found ? *found : 0;

    for (uint64_t *way = found ?: victim(cache, address); way > set; way--) {
        *way = way[-1];
    }
    qatomic_set(set, before ?: cache_tag(address));
    return before;
}

/* Change a line's tag if it is there. Returns the tag that it had, or 0. */
static uint64_t change_line(const Cache *cache, uint64_t address, uint64_t keep,
                            uint64_t add)
{
    uint64_t *found = find(cache, address);
    uint64_t before = found ? *found : 0;

    if (found) {
        qatomic_set(found, (before & keep) | add);
    }
    return before;
}

static uint64_t change_data(const CpuCaches *cpu, uint64_t address,
                            uint64_t keep, uint64_t add)
{
    return change_line(&cpu->level[CACHE_L1D], address, keep, add) |
           change_line(&cpu->level[CACHE_L2], address, keep, add);
}

static uint64_t snoop(const CpuCaches *cpu, uint64_t address, uint64_t keep)
{
    uint64_t held = 0;

    for (CpuCaches *peer = cpu->system->cpus; peer; peer = peer->next) {
        if (peer != cpu) {
            held |= change_data(peer, address, keep, 0);
        }
    }
    return held;
}

static LineSource source_outside(const CpuCaches *cpu, uint64_t address,
                                 uint64_t peers)
{
    bool is_in_last_level = use_line(&cpu->level[CACHE_LAST], address);

    if (peers) {
        return peers & TAG_MODIFIED ? FROM_MODIFYING_PEER : FROM_PEER;
    }
    return is_in_last_level ? FROM_LAST_LEVEL : FROM_MEMORY;
}

static CacheResult access_locked(CpuCaches *cpu, CacheUse use, uint64_t address)
{
    static const uint8_t stall[] = {
        [FROM_L2] = STALL_FOR_L2, [FROM_LAST_LEVEL] = STALL_FOR_LAST_LEVEL,
        [FROM_PEER] = STALL_FOR_PEER, [FROM_MODIFYING_PEER] = STALL_FOR_PEER,
        [FROM_MEMORY] = STALL_FOR_MEMORY,
    };
    const Cache *l1 = &cpu->level[use == USE_FETCH ? CACHE_L1I : CACHE_L1D];
    uint64_t own = use_line(l1, address), peers = 0;
    LineSource source = FROM_L1;

    if (!own) {
        own = use_line(&cpu->level[CACHE_L2], address);
        source = FROM_L2;
    }
    if (!own || (use == USE_WRITE && !(own & TAG_MODIFIED))) {
        peers = snoop(cpu, address,
                      use == USE_WRITE ? KEEP_NOTHING : KEEP_CLEAN);
    }
    if (!own) {
        source = source_outside(cpu, address, peers);
    }
    /* A fetch may have brought into L2 what only L1D knew to be modified. */
    if (use == USE_WRITE ||
        (source != FROM_L1 &&
         (change_data(cpu, address, UINT64_MAX, 0) & TAG_MODIFIED))) {
        change_data(cpu, address, UINT64_MAX, TAG_MODIFIED);
    }
    return (CacheResult) { source, peers ? STALL_FOR_PEER : stall[source] };
}

CacheResult caches_access(CpuCaches *cpu, CacheUse use, uint64_t address)
{
    CacheResult result;

    g_mutex_lock(lock_of(cpu, address));
    result = access_locked(cpu, use, address);
    g_mutex_unlock(lock_of(cpu, address));
    return result;
}

void caches_maintain_line(CpuCaches *cpu, uint64_t address, bool invalidate)
{
    uint64_t keep = invalidate ? KEEP_NOTHING : KEEP_CLEAN;

    g_mutex_lock(lock_of(cpu, address));
    for (CpuCaches *each = cpu->system->cpus; each; each = each->next) {
        change_data(each, address, keep, 0);
    }
    change_line(&cpu->level[CACHE_LAST], address, keep, 0);
    g_mutex_unlock(lock_of(cpu, address));
}

/* Lines change ways as they are used, so this takes all ways at once. */
void caches_maintain_set(CpuCaches *cpu, CacheLevel level, unsigned set,
                         bool invalidate)
{
    const Cache *cache = &cpu->level[level];
    uint64_t address = (uint64_t)set * LINE_SIZE;
    uint64_t *tags = cache_set(cache, address);

    g_mutex_lock(lock_of(cpu, address));
    for (unsigned way = 0; way < cache->ways; way++) {
        if (tags[way] & TAG_MODIFIED) {
            change_data(cpu, tags[way], KEEP_CLEAN, 0);
        }
        if (invalidate) {
            qatomic_set(&tags[way], 0);
        }
    }
    g_mutex_unlock(lock_of(cpu, address));
}

void caches_invalidate_code(CpuCaches *cpu, uint64_t address)
{
    g_mutex_lock(lock_of(cpu, address));
    for (CpuCaches *each = cpu->system->cpus; each; each = each->next) {
        change_line(&each->level[CACHE_L1I], address, KEEP_NOTHING, 0);
    }
    g_mutex_unlock(lock_of(cpu, address));
}

void caches_empty(CpuCaches *cpu, CacheLevel level)
{
    for (unsigned set = 0; set < cpu->level[level].sets; set++) {
        caches_maintain_set(cpu, level, set, true);
    }
}
