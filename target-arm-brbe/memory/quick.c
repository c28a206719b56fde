/*
 * The counts of the accesses that a line's memo serves
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * Each quick access advances the data TLB's time by one, so that time is their
 * count too. They test no event's limit: once a limit is within one TB's reach,
 * the memos are forgotten, and no more are made until the limit has passed.
 */

#include "qemu/osdep.h"
#include "tcg/tcg.h"
#include "quick.h"
#include "../model/events.h"

QEMU_BUILD_BUG_ON(NB_MMU_MODES >= LINE_SIZE);

void memory_set_time(CPUARMState *env, uint64_t time)
{
    MemoryState *memory = memory_state(env);

    time = MAX(time, MOST_WAYS);
    for (TlbKind kind = 0; kind < TLB_KINDS; kind++) {
        memory->tlbs.time[kind] = time;
    }
    memory->quick = (QuickAccesses) { .counted_until = time };
}

void memory_collect(CPUARMState *env)
{
    MemoryState *memory = memory_state(env);
    QuickAccesses *quick = &memory->quick;
    uint64_t *total = &profile_core(env)->total[MODEL_EVENT(0)];
    uint64_t count = memory->tlbs.time[TLB_DATA] - quick->counted_until;

    total[MODEL_DTLB] += count;
    total[MODEL_L1D] += count;
    total[MODEL_L1D_READ] += count - quick->writes;
    quick->counted_until += count;
    quick->writes = 0;
}

void memory_resume_quick(CPUARMState *env)
{
    MemoryState *memory = memory_state(env);

    memory->quick.counted_until = memory->tlbs.time[TLB_DATA];
    if (memory->quick.counted_until >= memory->quick.review_at) {
        memory_review_quick(env);
    }
}

/* How often @event may count before it reaches its limit */
static uint64_t room_for(CPUARMState *env, MemoryEvent event)
{
    uint64_t limit = profile_core(env)->plan.limit[MODEL_EVENT(event)];

    return limit - MIN(limit, profile_total(env, MODEL_EVENT(event)));
}

void memory_review_quick(CPUARMState *env)
{
    MemoryState *memory = memory_state(env);
    QuickAccesses *quick = &memory->quick;
    uint64_t room = UINT32_MAX;

    memory_collect(env);
    room = MIN(room, room_for(env, MODEL_DTLB));
    room = MIN(room, room_for(env, MODEL_L1D));
    room = MIN(room, room_for(env, MODEL_L1D_READ));
    if (room > TCG_MAX_INSNS) {
        quick->are_allowed = true;
        quick->review_at = quick->counted_until + room - TCG_MAX_INSNS;
    } else if (quick->are_allowed) {
        quick->are_allowed = false;
        quick->review_at = 0;
        tlbs_forget_memos(&memory->tlbs);
    }
}
