/*
 * Caches that hold only tags, and keep one another coherent
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * Each CPU has an L1D, an L1I and an L2, and all CPUs share the last level. A
 * miss fills each level that it has passed, in place of the least recently used
 * line. No level includes another, and an evicted line is just dropped.
 *
 * The invariant is that a CPU's L1D and L2 agree on whether a line is modified,
 * and that no other CPU has a modified line in its L1D or L2. L1I takes no part
 * in coherence.
 */

#include "qemu/osdep.h"
#include "caches.h"
#include "timing.h"

/* Masks for change_line(): clean the line, or invalidate it */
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

/* The way that holds the line at @address, or NULL */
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

/* The way to replace: the first empty way, or else the least recently used */
static uint64_t *victim(const Cache *cache, uint64_t address)
{
    uint64_t *way = cache_set(cache, address), *last = way + cache->ways - 1;

    while (way < last && *way) {
        way++;
    }
    return way;
}

/*
 * Make the line the most recent in its set, filling it on a miss. Returns the
 * line's old tag, or 0 for a miss.
 */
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

/*
 * If the line is present, mask its tag with @keep and set @add. Returns the old
 * tag, or 0 if the line is absent.
 */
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

/* change_line() in @cpu's L1D and L2. Returns the OR of the old tags. */
static uint64_t change_data(const CpuCaches *cpu, uint64_t address,
                            uint64_t keep, uint64_t add)
{
    return change_line(&cpu->level[CACHE_L1D], address, keep, add) |
           change_line(&cpu->level[CACHE_L2], address, keep, add);
}

/* change_data() in every other CPU. Returns the OR of the old tags. */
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

/*
 * For a miss in L2: fill the last level, and say where the line came from.
 * @peers is the result of snoop().
 */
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
    /*
     * A write marks the line as modified. A fill must also copy that mark from
     * the other level: a fetch can bring into L2 a line that L1D has modified.
     */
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

/* A line changes its way as it is used, so act on all ways at once. */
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
