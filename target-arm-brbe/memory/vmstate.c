/*
 * The memory model's migration: the caches' tags and the TLBs' entries
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "quick.h"
#include "vmstate.h"

typedef struct SavedCache {
    uint64_t *tags;
    uint32_t ways, count;       /* in the stream; count is the number of tags */
    uint32_t our_ways, our_count; /* in this machine */
} SavedCache;

static bool has_our_shape(void *opaque, int version_id)
{
    const SavedCache *cache = opaque;

    return cache->ways == cache->our_ways && cache->count == cache->our_count;
}

/* Only the shape is validated: any values in the tags are safe. */
static const VMStateDescription vmstate_cache = {
    .name = "cpu/profile/memory/cache",
    .fields = (const VMStateField[]) {
        VMSTATE_UINT32(ways, SavedCache),
        VMSTATE_UINT32(count, SavedCache),
        VMSTATE_VALIDATE("the shape of a cache", has_our_shape),
        VMSTATE_VARRAY_UINT32(tags, SavedCache, count, 0, vmstate_info_uint64,
                              uint64_t),
        VMSTATE_END_OF_LIST()
    },
};

static const VMStateDescription vmstate_tlb_entry = {
    .name = "cpu/profile/memory/tlb-entry",
    .fields = (const VMStateField[]) {
        VMSTATE_UINT64(page, TlbEntry),
        VMSTATE_UINT64(frame, TlbEntry),
        VMSTATE_UINT64(used_at, TlbEntry),
        VMSTATE_UINT32(context.regime, TlbEntry),
        VMSTATE_UINT16(context.asid, TlbEntry),
        VMSTATE_UINT8(shift, TlbEntry),
        VMSTATE_UINT8(reach, TlbEntry),
        VMSTATE_BOOL(is_global, TlbEntry),
        VMSTATE_BOOL(is_cached, TlbEntry),
        VMSTATE_END_OF_LIST()
    },
};

typedef struct SavedMemory {
    ARMCPU *parent;
    SavedCache cache[CACHE_LEVELS];
    uint64_t time;
    TlbEntry entry[TLB_ENTRIES];
} SavedMemory;

/* The shared last level goes with CPU 0. */
static CacheLevel levels_of(const SavedMemory *saved)
{
    return CPU(saved->parent)->cpu_index ? CACHE_LAST : CACHE_LEVELS;
}

/* Point the SavedCaches at the real tags, to save and load those in place. */
static int point_at_caches(void *opaque)
{
    SavedMemory *saved = opaque;
    const CpuCaches *caches = &memory_state(&saved->parent->env)->caches;

    for (CacheLevel level = 0; level < CACHE_LEVELS; level++) {
        const Cache *cache = &caches->level[level];
        bool is_ours = level < levels_of(saved);
        uint32_t count = is_ours ? cache->sets * cache->ways : 0;

        saved->cache[level] = (SavedCache) {
            cache->tags, cache->ways, count, cache->ways, count,
        };
    }
    return 0;
}

static int contents_pre_save(void *opaque)
{
    SavedMemory *saved = opaque;
    MemoryState *memory = memory_state(&saved->parent->env);
    const CpuTlbs *tlbs = &memory->tlbs;

    for (CacheLevel level = 0; level < levels_of(saved); level++) {
        cache_put_in_order(&memory->caches.level[level]);
    }
    saved->time = MAX(tlbs->time[TLB_SECOND],
                      MAX(tlbs->time[TLB_DATA], tlbs->time[TLB_CODE]));
    memcpy(saved->entry, tlbs->entry, sizeof(saved->entry));
    return point_at_caches(opaque);
}

static bool contents_post_load(void *opaque, int version_id, Error **errp)
{
    SavedMemory *saved = opaque;
    MemoryState *memory = memory_state(&saved->parent->env);
    CpuTlbs *tlbs = &memory->tlbs;

    for (CacheLevel level = 0; level < levels_of(saved); level++) {
        cache_accept_order(&memory->caches.level[level]);
    }
    memory_set_time(&saved->parent->env, saved->time);
    memcpy(tlbs->entry, saved->entry, sizeof(saved->entry));
    if (!tlbs_accept_entries(tlbs)) {
        error_setg(errp, "the size of a TLB entry is out of range");
        return false;
    }
    return true;
}

static const VMStateDescription vmstate_contents = {
    .name = "cpu/profile/memory/contents",
    .pre_save = contents_pre_save,
    .pre_load = point_at_caches,
    .post_load_errp = contents_post_load,
    .fields = (const VMStateField[]) {
        VMSTATE_STRUCT_ARRAY(cache, SavedMemory, CACHE_LEVELS, 0, vmstate_cache,
                             SavedCache),
        VMSTATE_UINT64(time, SavedMemory),
        VMSTATE_STRUCT_ARRAY(entry, SavedMemory, TLB_ENTRIES, 0,
                             vmstate_tlb_entry, TlbEntry),
        VMSTATE_END_OF_LIST()
    },
};

DEFINE_SUBSECTION_TESTS(memory, PROP_MEMORY)

const VMStateDescription vmstate_memory_model = {
    .name = "cpu/profile/memory",
    .version_id = 1,
    .minimum_version_id = 1,
    .needed = memory_needed,
    .pre_load_errp = memory_pre_load,
    .fields = (const VMStateField[]) {
        VMSTATE_WITH_TMP(ARMCPU, SavedMemory, vmstate_contents),
        VMSTATE_END_OF_LIST()
    },
};
