/*
 * The caches, against a simulator that keeps a time for each line
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "model/caches.h"

#define CPUS 3
#define LINES 2048

static const CacheShape shape[CACHE_LEVELS] = {
    [CACHE_L1D] = { 64, 2 }, [CACHE_L1I] = { 64, 3 },
    [CACHE_L2] = { 128, 4 }, [CACHE_LAST] = { 256, 4 },
};

typedef struct Machine {
    CacheSystem system;
    CpuCaches cpu[CPUS];
    /* For data and for code. Lines share memos, as they do in the TLBs. */
    LineMemo memos[CPUS][2][LINES / 4];
    uint64_t time[CPUS][2], page_used_at, memo_hits;

    /* The test's simulator: when each line was last used, or 0 if not cached */
    uint64_t now, used_at[CPUS][CACHE_LEVELS][LINES];
    bool is_dirty[CPUS][LINES];
} Machine;

static void set_up(Machine *m, const void *unused)
{
    for (int i = 0; i < CPUS; i++) {
        caches_add_cpu(&m->system, &m->cpu[i], shape);
        m->time[i][false] = m->time[i][true] = MOST_WAYS;
    }
}

static void tear_down(Machine *m, const void *unused)
{
    for (int i = 0; i < CPUS; i++) {
        caches_remove_cpu(&m->cpu[i]);
    }
}

static bool simulate_level(Machine *m, int cpu, CacheLevel level, unsigned line)
{
    uint64_t *used_at = m->used_at[level == CACHE_LAST ? 0 : cpu][level];
    unsigned held = 0, oldest = line;
    bool hit = used_at[line];

    used_at[line] = ++m->now;
    for (unsigned other = line % shape[level].sets; other < LINES;
         other += shape[level].sets) {
        held += used_at[other] != 0;
        if (used_at[other] && used_at[other] < used_at[oldest]) {
            oldest = other;
        }
    }
    if (held > shape[level].ways) {
        used_at[oldest] = 0;
    }
    return hit;
}

static bool holds(const Machine *m, int cpu, unsigned line)
{
    return m->used_at[cpu][CACHE_L1D][line] || m->used_at[cpu][CACHE_L2][line];
}

static void take_from(Machine *m, int cpu, unsigned line)
{
    m->used_at[cpu][CACHE_L1D][line] = m->used_at[cpu][CACHE_L2][line] = 0;
}

/* The stalls are those of docs/memory-model.md. */
static CacheResult simulate(Machine *m, int cpu, CacheUse use, unsigned line)
{
    CacheResult result = { FROM_MEMORY, 150 };

    m->is_dirty[cpu][line] &= holds(m, cpu, line);
    if (simulate_level(m, cpu, use == USE_FETCH ? CACHE_L1I : CACHE_L1D,
                       line)) {
        result = (CacheResult) { FROM_L1, 0 };
    } else if (simulate_level(m, cpu, CACHE_L2, line)) {
        result = (CacheResult) { FROM_L2, 10 };
    } else if (simulate_level(m, cpu, CACHE_LAST, line)) {
        result = (CacheResult) { FROM_LAST_LEVEL, 30 };
    }
    for (int peer = 0; peer < CPUS; peer++) {
        if (peer == cpu || !holds(m, peer, line)) {
            continue;
        }
        if (result.source > FROM_L2) {
            result.source = m->is_dirty[peer][line] ? FROM_MODIFYING_PEER :
                                                      FROM_PEER;
            result.stall = 60;
            m->is_dirty[peer][line] = false;
        }
        if (use == USE_WRITE) {
            result.stall = 60;
            take_from(m, peer, line);
        }
    }
    m->is_dirty[cpu][line] |= use == USE_WRITE;
    return result;
}

static void maintain_both(Machine *m, unsigned line, bool invalidate)
{
    caches_maintain_line(m->cpu, line * LINE_SIZE, invalidate);
    for (int cpu = 0; cpu < CPUS; cpu++) {
        m->is_dirty[cpu][line] = false;
        if (invalidate) {
            take_from(m, cpu, line);
            m->used_at[0][CACHE_LAST][line] = 0;
        }
    }
}

static CacheResult access_by_memo(Machine *m, int cpu, CacheUse use,
                                  uint64_t address)
{
    bool is_code = use == USE_FETCH;
    CacheRequest request = {
        .use = use, .address = address,
        .memo = &m->memos[cpu][is_code][address / LINE_SIZE % (LINES / 4)],
        .key = line_memo_key(address, g_test_rand_int_range(0, 9) / 8),
    };

    request.memo->page_used_at = &m->page_used_at;
    if (line_memo_use(request.memo, use == USE_WRITE, request.key,
                      &m->time[cpu][is_code])) {
        m->memo_hits++;
        return (CacheResult) { FROM_L1, 0 };
    }
    request.time = ++m->time[cpu][is_code];
    return caches_access(&m->cpu[cpu], &request);
}

/* As a stream does, keep only the tags. */
static void migrate(const Cache *cache)
{
    cache_put_in_order(cache);
    for (size_t way = 0; way < (size_t)cache->sets * cache->ways; way++) {
        cache->used_at[way] = g_test_rand_int();
    }
    cache_accept_order(cache);
}

static void test_random_trace(Machine *m, const void *unused)
{
    unsigned seen[FROM_MEMORY + 1] = {};

    for (int i = 0; i < 500000; i++) {
        int cpu = g_test_rand_int_range(0, CPUS);
        CacheUse use = g_test_rand_int_range(USE_READ, USE_FETCH + 1);
        unsigned line = g_test_rand_int_range(0, LINES >> i / 1000 % 4);
        uint64_t address = line * LINE_SIZE + i % LINE_SIZE;
        CacheResult want = simulate(m, cpu, use, line);
        CacheResult got = access_by_memo(m, cpu, use, address);

        g_assert_cmpint(got.source, ==, want.source);
        g_assert_cmpint(got.stall, ==, want.stall);
        seen[got.source]++;
        if (i % 50 == 0) {
            maintain_both(m, line, i % 100);
        }
        if (i % 3001 == 0) {
            migrate(&m->cpu[cpu].level[i % CACHE_LEVELS]);
        }
    }
    g_assert_cmpuint(m->memo_hits, >, 1000);
    for (size_t i = 0; i < G_N_ELEMENTS(seen); i++) {
        g_assert_cmpuint(seen[i], >, 1000);
    }
}

static void *hammer(void *cpu)
{
    g_autoptr(GRand) random = g_rand_new();

    for (int i = 0; i < 300000; i++) {
        caches_access(cpu, &(CacheRequest) {
            g_rand_int_range(random, USE_READ, USE_FETCH + 1),
            g_rand_int_range(random, 0, 8) * 64 * LINE_SIZE, MOST_WAYS + 1 + i,
        });
    }
    return NULL;
}

/* Threads leave no line twice in a set, or modified beside a peer's copy. */
static void test_threads(Machine *m, const void *unused)
{
    GThread *threads[CPUS];

    for (int i = 0; i < CPUS; i++) {
        threads[i] = g_thread_new(NULL, hammer, &m->cpu[i]);
    }
    for (int i = 0; i < CPUS; i++) {
        g_thread_join(threads[i]);
    }
    for (uint64_t line = 0; line < 8 * 64; line += 64) {
        unsigned holders = 0, modifiers = 0;

        for (int cpu = 0; cpu < CPUS; cpu++) {
            uint64_t state = 0;

            for (CacheLevel l = CACHE_L1D; l <= CACHE_L2; l += CACHE_L2) {
                const Cache *cache = &m->cpu[cpu].level[l];
                uint64_t *set = cache->tags +
                                cache_set(cache, line * LINE_SIZE);
                unsigned copies = 0;

                for (unsigned way = 0; way < shape[l].ways; way++) {
                    if (set[way] && set[way] / LINE_SIZE == line) {
                        state |= set[way];
                        copies++;
                    }
                }
                g_assert_cmpuint(copies, <=, 1);
            }
            holders += state != 0;
            modifiers += !!(state & TAG_MODIFIED);
        }
        g_assert_true(!modifiers || holders == 1);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add("/caches/random-trace", Machine, NULL, set_up, test_random_trace,
               tear_down);
    g_test_add("/caches/threads", Machine, NULL, set_up, test_threads,
               tear_down);
    return g_test_run();
}
