/*
 * Counting events, and the calls that make the units account and plan; update.c
 * explains how
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_UPDATE_H
#define TARGET_ARM_BRBE_CORE_UPDATE_H

#include "clock.h"
#include "profile.h"

QEMU_BUILD_BUG_ON(EVENT_DETAIL > 32);

/*
 * Add @count to @event's total, and make the plan due if the total reaches its
 * limit. Within a TB, unless the tally guards @event, the instruction must be
 * the TB's last or the caller must go on to clock_leave_*().
 */
static inline void profile_add(CPUARMState *env, ProfileEvent event,
                               uint64_t count)
{
    ProfileCore *core = profile_core(env);

    core->total[event] += count;
    if (core->total[event] >= core->plan.limit[event]) {
        clock_make_due(env);
    }
}

/* As profile_add(): add one to event @first + N, for each bit N of @events. */
static inline void profile_count_from(CPUARMState *env, ProfileEvent first,
                                      uint64_t events)
{
    for (; events; events &= events - 1) {
        profile_add(env, first + ctz64(events), 1);
    }
}

/* As profile_add(): add one to each event that has its bit in @events. */
static inline void profile_count(CPUARMState *env, uint64_t events)
{
    profile_count_from(env, 0, events);
}

/* A unit's event with Arm's event @number, or EVENT_NOT_IMPLEMENTED */
ProfileEvent profile_find_unit_event(const ARMCPU *cpu, unsigned number);

/* Where the clock would be at the limit of cycles, with no further stall */
static inline uint64_t limit_for_cycles(const ProfileCore *core)
{
    uint64_t cycles = core->plan.limit[EVENT_CYCLE];

    return cycles - MIN(cycles, core->total[EVENT_STALL]);
}

/*
 * Add @cycles to EVENT_STALL and to @where, the unit's event for the cause.
 * This may lower the clock's limit, so the rule of profile_add() applies.
 */
static inline void profile_stall(CPUARMState *env, ProfileEvent where,
                                 uint64_t cycles)
{
    profile_add(env, where, cycles);
    profile_add(env, EVENT_STALL, cycles);
    CALL_UNITS(env, stall, env, cycles);
    clock_lower_limit(env, limit_for_cycles(profile_core(env)));
}

/* The cycles so far: one for each instruction on the clock, plus the stalls */
static inline uint64_t profile_cycles(CPUARMState *env)
{
    return clock_now(env) + profile_total(env, EVENT_STALL);
}

/* Between instructions: account for all that has retired, and plan anew. */
void profile_update(CPUARMState *env);

/*
 * After a reset: take MDCR_EL2 and MDCR_EL3 from QEMU, forget any
 * unsynchronised writes, and plan without accounting.
 */
void profile_restart(CPUARMState *env);

/*
 * After a load, before the units' post_load(): take MDCR_EL2 and MDCR_EL3 from
 * QEMU, unless the stream has brought their values in effect.
 */
void profile_load_controls(CPUARMState *env);

/* After the units' post_load(): plan, keeping the stream's waiting writes. */
void profile_resume(CPUARMState *env);

/*
 * At a context synchronisation event: make all writes take effect, call each
 * unit's synchronise(), and plan anew. @transfer is NULL for an ISB.
 */
void profile_synchronise(CPUARMState *env, const ProfileTransfer *transfer);

/*
 * Before a register read, which must end its TB: bring the totals up to date,
 * without the reading instruction. The units do not account.
 */
void profile_before_read(CPUARMState *env);

/*
 * Before a register write, which must end its TB: account for all but the
 * writing instruction, which retires under the new plan. The caller must go on
 * to profile_after_write().
 */
void profile_before_write(CPUARMState *env);

/* After the write: plan anew, and publish. */
void profile_after_write(CPUARMState *env);

/* Take @tb_flags out of the published plan, so later TBs run without them. */
void profile_drop_flags(CPUARMState *env, uint32_t tb_flags);

#endif
