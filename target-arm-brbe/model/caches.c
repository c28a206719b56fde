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

#define NO_WAY SIZE_MAX
#define NEVER_USED 0

static Cache new_cache(CacheShape shape, CacheLevel level)
{
    size_t count = (size_t)shape.sets * shape.ways;

    g_assert(shape.sets >= CACHE_LOCKS && !(shape.sets & (shape.sets - 1)) &&
             shape.ways <= MOST_WAYS);
    return (Cache) {
        g_new0(uint64_t, count), g_new0(uint64_t, count),
        level < CACHE_L2 ? g_new0(LineMemo *, count) : NULL,
        shape.sets, shape.ways,
    };
}

void caches_add_cpu(CacheSystem *system, CpuCaches *cpu,
                    const CacheShape shape[CACHE_LEVELS])
{
    if (!system->cpus) {
        system->last = new_cache(shape[CACHE_LAST], CACHE_LAST);
        for (int i = 0; i < CACHE_LOCKS; i++) {
            system->lock[i].time = MOST_WAYS;
        }
    }
    for (int i = 0; i < CACHE_LAST; i++) {
        cpu->level[i] = new_cache(shape[i], i);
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
        g_free(cpu->level[i].used_at);
        g_free(cpu->level[i].memos);
    }
}

static CacheLock *lock_of(const CpuCaches *cpu, uint64_t address)
{
    return &cpu->system->lock[address / LINE_SIZE % CACHE_LOCKS];
}

/* The tag of a clean line at @address */
static uint64_t clean_tag(uint64_t address)
{
    return (address & -LINE_SIZE) | TAG_VALID;
}

/* The way that holds the line at @address, or NO_WAY */
static inline size_t find(const Cache *cache, uint64_t address)
{
    size_t set = cache_set(cache, address);

    for (size_t way = set; way < set + cache->ways; way++) {
        if ((cache->tags[way] & KEEP_CLEAN) == clean_tag(address)) {
            return way;
        }
    }
    return NO_WAY;
}

static inline void forget_memo(const Cache *cache, size_t way)
{
    if (cache->memos && cache->memos[way]) {
        line_memo_forget(cache->memos[way]);
        cache->memos[way] = NULL;
    }
}

/* Make @way hold nothing, and the first of its set to be filled. */
static void empty_way(const Cache *cache, size_t way)
{
    cache->tags[way] = 0;
    cache->used_at[way] = NEVER_USED;
    forget_memo(cache, way);
}

static inline size_t least_recent(const Cache *cache, uint64_t address)
{
    size_t set = cache_set(cache, address), victim = set;
    uint64_t oldest = cache->used_at[set];

    for (size_t way = set + 1; way < set + cache->ways; way++) {
        victim = cache->used_at[way] < oldest ? way : victim;
        oldest = MIN(oldest, cache->used_at[way]);
    }
    return victim;
}

/*
 * Mark the line as used at @time, in the way *@used, and fill that way on a
 * miss. Returns the line's old tag, or 0 for a miss.
 */
static inline uint64_t use_line(const Cache *cache, uint64_t address,
                                uint64_t time, size_t *used)
{
    size_t way = find(cache, address);
    uint64_t before = 0;

    if (way != NO_WAY) {
        before = cache->tags[way];
    } else {
        way = least_recent(cache, address);
        cache->tags[way] = clean_tag(address);
    }
    cache->used_at[way] = time;
    *used = way;
    return before;
}

/*
 * If the line is present, mask its tag with @keep. Returns the old tag, or 0 if
 * the line is absent.
 */
static uint64_t change_line(const Cache *cache, uint64_t address, uint64_t keep)
{
    size_t way = find(cache, address);
    uint64_t before;

    if (way == NO_WAY) {
        return 0;
    }
    before = cache->tags[way];
    cache->tags[way] = before & keep;
    if (keep == KEEP_NOTHING) {
        empty_way(cache, way);
    } else if (before & ~keep) {
        forget_memo(cache, way);
    }
    return before;
}

/* change_line() in @cpu's L1D and L2. Returns the OR of the old tags. */
static uint64_t change_data(const CpuCaches *cpu, uint64_t address,
                            uint64_t keep)
{
    return change_line(&cpu->level[CACHE_L1D], address, keep) |
           change_line(&cpu->level[CACHE_L2], address, keep);
}

/* change_data() in every other CPU. Returns the OR of the old tags. */
static uint64_t snoop(const CpuCaches *cpu, uint64_t address, uint64_t keep)
{
    uint64_t held = 0;

    for (CpuCaches *peer = cpu->system->cpus; peer; peer = peer->next) {
        if (peer != cpu) {
            held |= change_data(peer, address, keep);
        }
    }
    return held;
}

/*
 * For a miss in L2: fill the last level, and say where the line came from.
 * @peers is the result of snoop().
 */
static LineSource source_outside(const CpuCaches *cpu, uint64_t address,
                                 uint64_t time, uint64_t peers)
{
    size_t way;
    bool is_in_last_level = use_line(&cpu->level[CACHE_LAST], address, time,
                                     &way);

    if (peers) {
        return peers & TAG_MODIFIED ? FROM_MODIFYING_PEER : FROM_PEER;
    }
    return is_in_last_level ? FROM_LAST_LEVEL : FROM_MEMORY;
}

static void make_memo(const Cache *l1, size_t way, const CacheRequest *request)
{
    LineMemo *memo = request->memo;

    l1->memos[way] = memo;
    memo->line_used_at = &l1->used_at[way];
    qatomic_set(&memo->key[false], request->key);
    qatomic_set(&memo->key[true],
                l1->tags[way] & TAG_MODIFIED ? request->key : 0);
}

static CacheResult access_locked(CpuCaches *cpu, const CacheRequest *request)
{
    static const uint8_t stall[] = {
        [FROM_L2] = STALL_FOR_L2, [FROM_LAST_LEVEL] = STALL_FOR_LAST_LEVEL,
        [FROM_PEER] = STALL_FOR_PEER, [FROM_MODIFYING_PEER] = STALL_FOR_PEER,
        [FROM_MEMORY] = STALL_FOR_MEMORY,
    };
    CacheUse use = request->use;
    const Cache *l1 = &cpu->level[use == USE_FETCH ? CACHE_L1I : CACHE_L1D];
    const Cache *l2 = &cpu->level[CACHE_L2];
    size_t way, l2_way = NO_WAY;
    uint64_t address = request->address;
    uint64_t time = ++lock_of(cpu, address)->time;
    uint64_t own = use_line(l1, address, request->time, &way);
    uint64_t peers = 0;
    LineSource source = FROM_L1;

    if (!own) {
        own = use_line(l2, address, time, &l2_way);
        source = FROM_L2;
    }
    if (!own || (use == USE_WRITE && !(own & TAG_MODIFIED))) {
        peers = snoop(cpu, address,
                      use == USE_WRITE ? KEEP_NOTHING : KEEP_CLEAN);
    }
    if (!own) {
        source = source_outside(cpu, address, time, peers);
    }
    /* Keep L1D and L2 agreed. A fetch can fill L2 with L1D's modified line. */
    if (use == USE_WRITE && !(own & TAG_MODIFIED)) {
        l2_way = source == FROM_L1 ? find(l2, address) : l2_way;
        if (l2_way != NO_WAY) {
            l2->tags[l2_way] |= TAG_MODIFIED;
        }
        l1->tags[way] |= TAG_MODIFIED;
    } else if (use != USE_FETCH) {
        l1->tags[way] |= own & TAG_MODIFIED;
    } else if (!own) {
        l2->tags[l2_way] |= TAG_MODIFIED &
            change_line(&cpu->level[CACHE_L1D], address, UINT64_MAX);
    }
    forget_memo(l1, way);
    if (request->memo) {
        make_memo(l1, way, request);
    }
    return (CacheResult) { source, peers ? STALL_FOR_PEER : stall[source] };
}

CacheResult caches_access(CpuCaches *cpu, const CacheRequest *request)
{
    CacheResult result;

    model_lock(&lock_of(cpu, request->address)->lock);
    result = access_locked(cpu, request);
    model_unlock(&lock_of(cpu, request->address)->lock);
    return result;
}

void caches_maintain_line(CpuCaches *cpu, uint64_t address, bool invalidate)
{
    uint64_t keep = invalidate ? KEEP_NOTHING : KEEP_CLEAN;

    model_lock(&lock_of(cpu, address)->lock);
    for (CpuCaches *each = cpu->system->cpus; each; each = each->next) {
        change_data(each, address, keep);
    }
    change_line(&cpu->level[CACHE_LAST], address, keep);
    model_unlock(&lock_of(cpu, address)->lock);
}

/* Streams do not keep a line in its way, so act on all ways at once. */
void caches_maintain_set(CpuCaches *cpu, CacheLevel level, unsigned set,
                         bool invalidate)
{
    const Cache *cache = &cpu->level[level];
    uint64_t address = (uint64_t)set * LINE_SIZE;
    size_t first = cache_set(cache, address);

    model_lock(&lock_of(cpu, address)->lock);
    for (size_t way = first; way < first + cache->ways; way++) {
        if (cache->tags[way] & TAG_MODIFIED) {
            change_data(cpu, cache->tags[way], KEEP_CLEAN);
        }
        if (invalidate) {
            empty_way(cache, way);
        }
    }
    model_unlock(&lock_of(cpu, address)->lock);
}

void caches_invalidate_code(CpuCaches *cpu, uint64_t address)
{
    model_lock(&lock_of(cpu, address)->lock);
    for (CpuCaches *each = cpu->system->cpus; each; each = each->next) {
        change_line(&each->level[CACHE_L1I], address, KEEP_NOTHING);
    }
    model_unlock(&lock_of(cpu, address)->lock);
}

void caches_empty(CpuCaches *cpu, CacheLevel level)
{
    for (unsigned set = 0; set < cpu->level[level].sets; set++) {
        caches_maintain_set(cpu, level, set, true);
    }
}

void cache_put_in_order(const Cache *cache)
{
    uint64_t *tags = cache->tags, *used_at = cache->used_at;

    for (size_t way = 0; way < (size_t)cache->sets * cache->ways; way++) {
        uint64_t tag = tags[way], time = used_at[way];
        size_t place = way;

        forget_memo(cache, way);
        for (; place % cache->ways && used_at[place - 1] < time; place--) {
            tags[place] = tags[place - 1];
            used_at[place] = used_at[place - 1];
        }
        tags[place] = tag;
        used_at[place] = time;
    }
}

void cache_accept_order(const Cache *cache)
{
    for (size_t way = 0; way < (size_t)cache->sets * cache->ways; way++) {
        cache->used_at[way] = cache->tags[way] ? MOST_WAYS - way % cache->ways :
                                                 NEVER_USED;
    }
}
