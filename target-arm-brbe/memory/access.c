/*
 * Fetches, data accesses and mispredictions, turned into events and stalls
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "access.h"
#include "quick.h"
#include "translation.h"
#include "../core/update.h"
#include "../model/events.h"
#include "../model/timing.h"

#define EVENT_BIT(name) BIT_ULL(MODEL_##name)

/* Add to @line the events and stall of a translation that came from @source. */
static void note_translation(ModelAccess *line, TlbKind kind,
                             TlbSource source)
{
    bool is_data = kind == TLB_DATA;

    if (source != FROM_L1_TLB) {
        line->translation_stall = STALL_FOR_L2_TLB;
        line->events |= EVENT_BIT(L2_TLB) |
            (is_data ? EVENT_BIT(DTLB_REFILL) : EVENT_BIT(ITLB_REFILL));
    }
    if (source == FROM_WALK) {
        line->translation_stall = STALL_FOR_WALK;
        line->events |= EVENT_BIT(WALK) |
            (is_data ? EVENT_BIT(DTLB_WALK) : EVENT_BIT(ITLB_WALK));
    }
    line->stall += line->translation_stall;
}

/*
 * Make *@address physical through the model's TLBs, and note the cost in @line.
 * Returns false if the address is not mapped. With the MMU off, the address
 * stays as it is and is uncached.
 */
static bool translate(CPUARMState *env, ModelAccess *line, TlbKind kind,
                      uint64_t *address, int mmu_idx)
{
    CpuTlbs *tlbs = &memory_state(env)->tlbs;
    ARMMMUIdx arm_idx = core_to_arm_mmu_idx(env, mmu_idx);
    TlbRequest request = { .kind = kind, .address = *address, .view = mmu_idx };
    uint64_t look_up = kind == TLB_DATA ? EVENT_BIT(DTLB) : 0;
    TlbSource source;
    TlbEntry entry;

    /* The L1 cache goes by this time too, even if no TLB entry is used. */
    tlbs->time[kind]++;
    if (tlbs_recall(tlbs, kind, *address, mmu_idx, address)) {
        line->events |= look_up;
        return true;
    }
    request.context = memory_context(env, arm_idx, *address);
    if (!memory_is_translated(request.context)) {
        line->is_uncached = true;
        return true;
    }
    source = tlbs_look_up(tlbs, &request, &entry);
    if (source == FROM_WALK) {
        if (!memory_walk(env, arm_idx, *address, &entry)) {
            return false;
        }
        tlbs_fill(tlbs, &request, &entry);
    }
    line->events |= look_up;
    note_translation(line, kind, source);
    line->is_uncached = !entry.is_cached;
    *address = tlb_physical(&entry, *address);
    return true;
}

/* Access the line that @address translates to, and leave a memo of that. */
static CacheResult use_caches(CPUARMState *env, CacheUse use, uint64_t address,
                              int mmu_idx, uint64_t physical)
{
    MemoryState *memory = memory_state(env);
    TlbKind kind = use == USE_FETCH ? TLB_CODE : TLB_DATA;
    CacheRequest request = {
        .use = use, .address = physical, .time = memory->tlbs.time[kind],
        .key = line_memo_key(address, mmu_idx),
    };
    CacheResult result;

    if (kind == TLB_CODE || memory->quick.are_allowed) {
        request.memo = tlbs_begin_line_memo(&memory->tlbs, kind, address,
                                            mmu_idx);
    }
    result = caches_access(&memory->caches, &request);
    if (request.memo) {
        tlbs_end_line_memo(&memory->tlbs, kind, address);
    }
    return result;
}

/*
 * Add to @line the events and stall of the caches' @result. @reads is separate
 * from @use because an atomic both reads and writes.
 */
static void note_caches(ModelAccess *line, CacheUse use, bool reads,
                        CacheResult result)
{
    LineSource source = result.source;
    uint64_t any = use == USE_FETCH ? 0 : EVENT_BIT(L1D);
    uint64_t read = EVENT_BIT(L1D_READ);

    if (source > FROM_L1) {
        any |= EVENT_BIT(L2) | (use == USE_FETCH ? EVENT_BIT(L1I_REFILL) :
                                                   EVENT_BIT(L1D_REFILL));
        read |= EVENT_BIT(L2_READ);
    }
    if (source > FROM_L2) {
        any |= EVENT_BIT(LAST_LEVEL);
        read |= EVENT_BIT(LAST_LEVEL_READ);
    }
    if (source == FROM_MEMORY) {
        any |= EVENT_BIT(LAST_LEVEL_MISS);
        read |= EVENT_BIT(LAST_LEVEL_READ_MISS);
    } else if (source >= FROM_PEER) {
        read |= EVENT_BIT(PEER_READ) | (source == FROM_MODIFYING_PEER ?
                                        EVENT_BIT(MODIFYING_PEER_READ) : 0);
    }
    line->events |= any | (reads ? read : 0);
    line->stall += result.stall;
}

/* Add @line's events to the totals, and its stall to the event @where. */
static void count(CPUARMState *env, const ModelAccess *line,
                  MemoryEvent where)
{
    profile_count_from(env, MODEL_EVENT(0), line->events);
    if (line->stall) {
        profile_stall(env, MODEL_EVENT(where), line->stall);
    }
}

/*
 * The model treats all code as cacheable. A second fetch from a line then
 * changes nothing, so the counts do not depend on where TBs begin.
 */
void QEMU_FLATTEN memory_fetch(CPUARMState *env, uint64_t pc, int mmu_idx)
{
    ModelAccess line = {};
    uint64_t physical = pc;

    if (translate(env, &line, TLB_CODE, &physical, mmu_idx)) {
        note_caches(&line, USE_FETCH, false,
                    use_caches(env, USE_FETCH, pc, mmu_idx, physical));
        count(env, &line, MODEL_STALL_FRONTEND);
    }
}

/* Model a data access to one line. Returns false if that is not mapped. */
static bool access_line(CPUARMState *env, uint64_t address, uint32_t traits,
                        int mmu_idx)
{
    ModelAccess *whole = &env->profile.access;
    CacheUse use = traits & INSN_STORE ? USE_WRITE : USE_READ;
    ModelAccess line = {};
    uint64_t physical = address;

    if (!translate(env, &line, TLB_DATA, &physical, mmu_idx)) {
        return false;
    }
    if (line.is_uncached) {
        line.stall += STALL_FOR_MEMORY;
    } else {
        note_caches(&line, use, traits & INSN_LOAD,
                    use_caches(env, use, address, mmu_idx, physical));
    }
    count(env, &line, MODEL_STALL_BACKEND);
    whole->events |= line.events;
    whole->stall += line.stall;
    whole->translation_stall += line.translation_stall;
    whole->is_uncached |= line.is_uncached;
    return true;
}

bool QEMU_FLATTEN memory_access(CPUARMState *env, uint64_t address,
                                uint64_t size, uint32_t traits, int mmu_idx)
{
    uint64_t first = address & -LINE_SIZE;
    bool is_mapped = true;

    memory_collect(env);
    for (uint64_t at = 0; is_mapped && at < address - first + size;
         at += LINE_SIZE) {
        is_mapped = access_line(env, first + at, traits, mmu_idx);
    }
    memory_resume_quick(env);
    return is_mapped;
}

void memory_mispredict(CPUARMState *env)
{
    env->profile.access.stall += MISPREDICT_BACKEND;
    profile_stall(env, MODEL_EVENT(MODEL_STALL_BACKEND), MISPREDICT_BACKEND);
    profile_stall(env, MODEL_EVENT(MODEL_STALL_FRONTEND), MISPREDICT_FRONTEND);
}
