/*
 * The clock of retired instructions; clock.c has its rules
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_CLOCK_H
#define TARGET_ARM_BRBE_CORE_CLOCK_H

#include "cpu.h"

#define CLOCK_OFFSET(field) offsetof(CPUARMState, profile.clock.field)

/* The instructions retired. Within a TB, this includes all of that TB's. */
static inline uint64_t clock_now(CPUARMState *env)
{
    return env->profile.clock.retired;
}

/* Whether the published plan has TBs advance the clock */
static inline bool clock_runs(CPUARMState *env)
{
    return env->profile.clock.flags_any & PROFILE_TB_COUNT;
}

/* Whether the clock has reached the plan's deadline */
static inline bool clock_is_due(CPUARMState *env)
{
    return clock_now(env) >= env->profile.deadlines.plan;
}

/* Whether the plan has no room for @length more instructions */
static inline bool clock_is_due_within(CPUARMState *env, uint32_t length)
{
    return clock_now(env) + length > env->profile.deadlines.plan;
}

/* Bring the plan's deadline forward to @limit, unless it is earlier already. */
static inline void clock_lower_limit(CPUARMState *env, uint64_t limit)
{
    env->profile.deadlines.plan = MIN(env->profile.deadlines.plan, limit);
    env->profile.clock.limit = MIN(env->profile.clock.limit, limit);
}

/* Let no instruction after the present one run under this plan. */
static inline void clock_make_due(CPUARMState *env)
{
    clock_lower_limit(env, 0);
}

/* The ticks left in this CPU's turn; huge unless the CPUs take turns */
static inline uint64_t clock_left_of_turn(CPUARMState *env)
{
    return env->profile.deadlines.turn - clock_now(env);
}

/* Between TBs: whether a TB of @length instructions would keep to the limit */
static inline bool clock_has_room_for(CPUARMState *env, uint32_t length)
{
    return clock_now(env) + length <= env->profile.clock.limit;
}

/* Whether the limit has dropped below the end of the running TB */
static inline bool clock_is_overdrawn(CPUARMState *env)
{
    return env->profile.clock.retired > env->profile.clock.limit;
}

/*
 * If clock_is_overdrawn(), exit to the CPU loop without returning, before the
 * instruction whose helper has the return address @ra.
 */
void clock_leave_before(CPUARMState *env, uintptr_t ra);

/*
 * As clock_leave_before(), but retire the instruction, which must have done all
 * its work. Returns if the instruction ends its TB, as in AArch32 it must.
 */
void clock_leave_after(CPUARMState *env, uintptr_t ra);

/* Set a new plan's deadline. The units must have accounted up to now. */
void clock_set_limit(CPUARMState *env, uint64_t limit);

/* End this CPU's turn once @instructions more have retired. */
void clock_end_turn_after(CPUARMState *env, uint64_t instructions);

/*
 * Set the clock back to before the instruction that the pending exception cuts
 * short. A second call for the same exception does no harm.
 */
void clock_take_back(CPUARMState *env);

/* Run one instruction to a TB, until the limit is set anew. */
void clock_step_to_limit(CPUARMState *env);

/* Cancel any request for a short TB, as the vCPU leaves its execution loop. */
void clock_forget_short_tb(CPUARMState *env);

struct TCGLabel;

/* The clock's part of DisasContext */
typedef struct ClockDisas {
    struct TCGOp *add_length;
    struct ClockRead *reads;
    /* If not NULL, no later op can cut an instruction short. */
    struct TCGOp *committed;
} ClockDisas;

/*
 * At a TB's start: generate code that adds the TB's length to the clock, or
 * goes to @over_limit if the sum would pass the limit.
 */
void clock_gen_tb_start(ClockDisas *c, struct TCGLabel *over_limit);

/*
 * Return a new temporary with the clock's true value once @retired of this TB's
 * instructions have run. Call this before clock_gen_tb_end().
 */
struct TCGv_i64_d *clock_gen_read(ClockDisas *c, unsigned retired);

/*
 * Once the TB is whole: patch in its @length and unwind data. @raises_aside is
 * for a TB with exceptions that are raised out of line (delay_excp_list).
 */
void clock_gen_tb_end(ClockDisas *c, unsigned length, bool raises_aside);

#endif
