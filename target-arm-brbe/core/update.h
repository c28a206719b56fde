/*
 * Account, plan, publish
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_UPDATE_H
#define TARGET_ARM_BRBE_CORE_UPDATE_H

#include "clock.h"
#include "profile.h"

QEMU_BUILD_BUG_ON(EVENT_DETAIL > 32);

/* From a TB's last instruction, or else followed by clock_leave_*() */
static inline void profile_add(CPUARMState *env, ProfileEvent event,
                               uint64_t count)
{
    ProfileCore *core = profile_core(env);

    core->total[event] += count;
    if (core->total[event] >= core->plan.limit[event]) {
        clock_make_due(env);
    }
}

/* Add one to event @first + N, for each bit N of @events. */
static inline void profile_count_from(CPUARMState *env, ProfileEvent first,
                                      uint64_t events)
{
    for (; events; events &= events - 1) {
        profile_add(env, first + ctz64(events), 1);
    }
}

/* Add one to each of the core's events that has its bit in @events. */
static inline void profile_count(CPUARMState *env, uint64_t events)
{
    profile_count_from(env, 0, events);
}

/* A unit's event with Arm's event @number, or EVENT_NOT_IMPLEMENTED */
ProfileEvent profile_find_unit_event(const ARMCPU *cpu, unsigned number);

/* Add @cycles to EVENT_STALL and to @where, the unit's event for the cause. */
void profile_stall(CPUARMState *env, ProfileEvent where, uint64_t cycles);

static inline uint64_t profile_cycles(CPUARMState *env)
{
    return clock_now(env) + profile_total(env, EVENT_STALL);
}

/* Between instructions: account for all that has retired, and plan anew. */
void profile_update(CPUARMState *env);

/* Plan from the registers alone, after they have been reset. */
void profile_restart(CPUARMState *env);

/* The two halves of that for a stream, which may hold writes on their way */
void profile_load_controls(CPUARMState *env);
void profile_resume(CPUARMState *env);

/* A context synchronisation event has come; @transfer is NULL for an ISB. */
void profile_synchronise(CPUARMState *env, const ProfileTransfer *transfer);

/*
 * For register accesses, which must end their TB. A read sees the totals
 * without its own instruction, and a write acts before it retires.
 */
void profile_before_read(CPUARMState *env);
void profile_before_write(CPUARMState *env);
void profile_after_write(CPUARMState *env);

/* The TB that is running is the only one that needs these flags. */
void profile_drop_flags(CPUARMState *env, uint32_t tb_flags);

#endif
