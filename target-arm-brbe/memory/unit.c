/*
 * The memory model: its callbacks for the core
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * Generated code reports each line of code that it enters, and each data access
 * that has succeeded (tcg/gen-memory.c). Most find a memo of their line
 * (quick.h). For the rest, access.c takes the address through the TLBs and
 * caches of model/, and counts the events and stalls. The model holds no data,
 * and never changes what an access does.
 *
 * On a TLB miss, translation.c walks the guest's tables, so no count depends on
 * QEMU's own TLB. spans.c works out the accesses that QEMU makes inside
 * helpers, and maintenance.c applies DC, IC and TLBI to the model.
 */

#include "qemu/osdep.h"
#include "hw/core/boards.h"
#include "system/reset.h"
#include "system/tcg.h"
#include "quick.h"
#include "spans.h"
#include "unit.h"
#include "vmstate.h"
#include "../model/events.h"

static CacheSystem cache_system;

/*
 * The shape that @cpu's CCSIDR_EL1 gives a cache. @index is as in CSSELR_EL1.
 * Only "max" has the model, and "max" has no FEAT_CCIDX.
 */
static CacheShape shape_of(const ARMCPU *cpu, unsigned index)
{
    uint64_t ccsidr = cpu->ccsidr[index];

    assert(!cpu_isar_feature(any_ccidx, cpu) &&
           16 << FIELD_EX64(ccsidr, CCSIDR_EL1, LINESIZE) == LINE_SIZE);
    return (CacheShape) {
        .sets = FIELD_EX64(ccsidr, CCSIDR_EL1, NUMSETS) + 1,
        .ways = FIELD_EX64(ccsidr, CCSIDR_EL1, ASSOCIATIVITY) + 1,
    };
}

/* The last level is emptied when the machine resets, not when one CPU does. */
static void reset_last_level(void *opaque)
{
    if (cache_system.cpus) {
        caches_empty(cache_system.cpus, CACHE_LAST);
    }
}

static void memory_allocate(ARMCPU *cpu)
{
    MemoryState *memory = memory_state(&cpu->env);
    bool has_one_thread = !qemu_tcg_mttcg_enabled() ||
                          current_machine->smp.max_cpus == 1;
    const CacheShape shape[CACHE_LEVELS] = {
        [CACHE_L1D] = shape_of(cpu, 0), [CACHE_L1I] = shape_of(cpu, 1),
        [CACHE_L2] = shape_of(cpu, 2), [CACHE_LAST] = shape_of(cpu, 4),
    };

    if (!cache_system.cpus) {
        qemu_register_reset(reset_last_level, NULL);
    }
    caches_add_cpu(&cache_system, &memory->caches, shape);
    for (int i = 0; i < CACHE_LOCKS; i++) {
        cache_system.lock[i].lock.is_needless = has_one_thread;
    }
    memory->tlbs.lock.is_needless = has_one_thread;
}

static void memory_free(ARMCPU *cpu)
{
    caches_remove_cpu(&memory_state(&cpu->env)->caches);
}

/* For a reset or an incoming stream: empty this CPU's own caches and TLBs. */
static void memory_clear(CPUARMState *env)
{
    MemoryState *memory = memory_state(env);

    for (CacheLevel level = 0; level < CACHE_LAST; level++) {
        caches_empty(&memory->caches, level);
    }
    tlbs_invalidate(&memory->tlbs, &(TlbInvalidation) { .last = UINT64_MAX });
    memory->spans.is_bulk_running = false;
    memory_set_time(env, 0);
}

/* The model always runs, so that the caches are warm when counting starts. */
static void memory_plan(CPUARMState *env, ProfilePlan *plan)
{
    plan->tb_flags |= PROFILE_TB_COUNT;
    plan->wants_mispredictions = true;
    /* The events' limits may change. */
    memory_state(env)->quick.review_at = 0;
}

const ProfileUnit memory_unit = {
    .property = PROP_MEMORY,
    .state_size = sizeof(MemoryState),
    /* Other CPUs use the state, so memory_clear() empties it under locks. */
    .kept_size = sizeof(MemoryState),
    .find_event = model_find_event,
    .allocate = memory_allocate,
    .free = memory_free,
    .init = memory_clear,
    .vmstate = &vmstate_memory_model,
    .collect = memory_collect,
    .plan = memory_plan,
    .before_exception = memory_before_exception,
};
