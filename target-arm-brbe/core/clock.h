/*
 * The clock of retired instructions; clock.c has its rules
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_CLOCK_H
#define TARGET_ARM_BRBE_CORE_CLOCK_H

#include "cpu.h"

#define CLOCK_OFFSET(field) offsetof(CPUARMState, profile.clock.field)

static inline uint64_t clock_now(CPUARMState *env)
{
    return env->profile.clock.retired;
}

static inline bool clock_runs(CPUARMState *env)
{
    return env->profile.clock.flags_any & PROFILE_TB_COUNT;
}

/* Whether the plan has run out */
static inline bool clock_is_due(CPUARMState *env)
{
    return clock_now(env) >= env->profile.deadlines.plan;
}

/* Whether the plan has no room for @length more instructions */
static inline bool clock_is_due_within(CPUARMState *env, uint32_t length)
{
    return clock_now(env) + length > env->profile.deadlines.plan;
}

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

static inline uint64_t clock_left_of_turn(CPUARMState *env)
{
    return env->profile.deadlines.turn - clock_now(env);
}

/* Whether the limit has come down since the running TB was let in */
static inline bool clock_is_overdrawn(CPUARMState *env)
{
    return env->profile.clock.retired > env->profile.clock.limit;
}

/*
 * If so, leave that TB before or after the instruction that has called a helper
 * from @ra. Only in A64 may there be an instruction after it.
 */
void clock_leave_before(CPUARMState *env, uintptr_t ra);
void clock_leave_after(CPUARMState *env, uintptr_t ra);

void clock_set_limit(CPUARMState *env, uint64_t limit);
void clock_end_turn_after(CPUARMState *env, uint64_t instructions);

/* The pending exception cuts an instruction short. Harmless to repeat. */
void clock_take_back(CPUARMState *env);

/* A TB of @length instructions did not fit, and has run none of them. */
void clock_refuse_tb(CPUARMState *env, uint32_t cflags, uint32_t length);

/* The vCPU leaves its loop. */
void clock_forget_short_tb(CPUARMState *env);

/* The part in DisasContext */
typedef struct ClockDisas {
    struct TCGOp *add_length;
    struct TCGLabel *over_limit;
    struct ClockRead *reads;
    /* No op after this one, if it is set, can cut an instruction short. */
    struct TCGOp *committed;
} ClockDisas;

/* At a TB's start: add the TB's length, or go to c->over_limit. */
void clock_gen_tb_start(ClockDisas *c);

/* The clock's true value once @retired of this TB's instructions have run */
struct TCGv_i64_d *clock_gen_read(ClockDisas *c, unsigned retired);

/*
 * Once the TB is whole; leaves the way open for the code at c->over_limit.
 * @raises_aside tells that some exception is raised from the end of the TB.
 */
void clock_gen_tb_end(ClockDisas *c, unsigned length, bool raises_aside);

#endif
