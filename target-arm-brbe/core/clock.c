/*
 * The clock of retired instructions
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * The invariant: between TBs, once any exception has been handled, "retired"
 * is the number of instructions that counting TBs have retired. No
 * instruction runs that would take it past "limit".
 *
 * Within a TB it is ahead, since a TB adds its whole length on entry:
 *
 *                    entry   i1      i2      i3      i4
 *                      |-------|-------|-------|-------|
 *     retired        n   n + 4  .....................  n + 4
 *     before_fault             n + 1 (if i2 may trap)
 *
 * A TB that would pass the limit runs nothing. If the clock is at the limit,
 * the units plan again or the CPU's turn ends. Otherwise the CPU steps to the
 * limit, through chained TBs of one instruction each.
 *
 * There are four ways out of a TB that has begun:
 *
 * 1. The last instruction retires, and the clock is right. SVC, WFI and a
 *    completed step leave this way, although they raise an exception.
 *
 * 2. A branch before the last instruction is taken. The exit's description
 *    (tcg/exit.h) says how much has retired, and the exit gives back the rest.
 *
 * 3. QEMU unwinds: for a memory fault, a device under icount, an atomic that
 *    must run alone, or a copy that is interrupted. The unwind data says how
 *    much did not run, and profile_unwind() takes that off at once.
 *
 * 4. An exception is raised without unwinding, as for a trap or UNDEFINED. An
 *    instruction that may trap first notes the clock's true value in
 *    "before_fault".
 *
 * Unwinding sets before_fault too. So for any exception that cuts an
 * instruction short, before_fault is right, and nothing is subtracted twice.
 * Other exceptions leave the clock alone. A TB that only raises a software step
 * or a PC alignment fault holds no instruction, and does not count.
 *
 * An instruction that may change the plan or take an event to its limit must
 * end its TB. "retired" then includes that instruction and no later one, and
 * the next TB's entry tests the new limit. If the next TB cannot be fetched,
 * profile_puts_off_exception() tests the limit instead.
 *
 * Fetches and accesses cannot follow that rule, since any of them may stall and
 * so lower the limit. Their helpers call clock_leave_before() or
 * clock_leave_after(), which unwind if the limit now falls within the TB.
 */

#include "qemu/osdep.h"
#include "cpu.h"
#include "accel/tcg/cpu-loop.h"
#include "exec/translation-block.h"
#include "tcg/tcg-op-common.h"
#include "tcg/tcg-temp-internal.h"
#include "tcg/tcg-internal.h"
#include "clock.h"
#include "profile.h"
#include "../hooks.h"

/*
 * From this bit up, an instruction's second insn_start word holds how many of
 * the TB's instructions have yet to retire, that instruction included.
 */
#define UNRETIRED_SHIFT 32

/* A subtraction that clock_gen_tb_end() completes with the TB's length */
typedef struct ClockRead {
    struct ClockRead *next;
    TCGOp *subtract;
    unsigned retired;
} ClockRead;

/* Set the clock's limit to the earlier deadline, and stop any stepping. */
static void meet_deadlines(CPUARMState *env)
{
    ProfileState *state = &env->profile;

    env_cpu(env)->tcg_cflags &= ~CF_COUNT_MASK;
    state->clock.limit = MIN(state->deadlines.plan, state->deadlines.turn);
}

void clock_set_limit(CPUARMState *env, uint64_t limit)
{
    env->profile.deadlines.plan = limit;
    meet_deadlines(env);
    /* clock_take_back() must not undo what the units have accounted for. */
    env->profile.clock.before_fault = clock_now(env);
}

void clock_end_turn_after(CPUARMState *env, uint64_t instructions)
{
    env->profile.deadlines.turn = clock_now(env) + instructions;
    meet_deadlines(env);
}

/* Take the running TB's last @instructions off the clock. */
static void take_back(CPUARMState *env, unsigned instructions)
{
    ProfileClock *clock = &env->profile.clock;

    clock->retired -= instructions;
    clock->before_fault = clock->retired;
    if (instructions) {
        CALL_UNITS(env, take_back, env, instructions);
    }
}

void profile_unwind(CPUARMState *env, const uint64_t *data)
{
    unsigned unretired = data[1] >> UNRETIRED_SHIFT;

    take_back(env, unretired ? unretired - profile_core(env)->unwinds_past_insn
                             : 0);
}

void clock_leave_before(CPUARMState *env, uintptr_t ra)
{
    if (clock_is_overdrawn(env)) {
        cpu_loop_exit_restore(env_cpu(env), ra);
    }
}

/*
 * QEMU unwinds only to an instruction's start, so unwind and then step over the
 * instruction. The TB's last instruction needs neither.
 */
void clock_leave_after(CPUARMState *env, uintptr_t ra)
{
    CPUState *cs = env_cpu(env);
    uint64_t data[INSN_START_WORDS];

    if (!clock_is_overdrawn(env) || !cpu_unwind_state_data(cs, ra, data) ||
        data[1] >> UNRETIRED_SHIFT == 1) {
        return;
    }
    profile_core(env)->unwinds_past_insn = true;
    cpu_restore_state(cs, ra);
    profile_core(env)->unwinds_past_insn = false;
    env->pc += 4;
    if (tcg_cflags_has(cs, CF_USE_ICOUNT)) {
        cs->neg.icount_decr.u16.low--;
    }
    cpu_loop_exit(cs);
}

void clock_take_back(CPUARMState *env)
{
    ProfileClock *clock = &env->profile.clock;

#ifdef CONFIG_DEBUG_TCG
    /* A value from an earlier TB means that may_trap() has missed something. */
    assert(clock->retired - clock->before_fault <= TCG_MAX_INSNS);
#endif
    take_back(env, clock->retired - clock->before_fault);
}

void clock_step_to_limit(CPUARMState *env)
{
    env_cpu(env)->tcg_cflags |= 1;
}

/*
 * A long block asks for a short TB to retry an instruction. That request would
 * override gdb's single-step, and the long block can make the request again.
 */
void clock_forget_short_tb(CPUARMState *env)
{
    CPUState *cs = env_cpu(env);

    if (!(cs->cflags_next_tb & CF_NOIRQ)) {
        cs->cflags_next_tb = -1;
    }
}

void clock_gen_tb_start(ClockDisas *c, TCGLabel *over_limit)
{
    TCGv_i64 retired = tcg_temp_ebb_new_i64();
    TCGv_i64 limit = tcg_temp_ebb_new_i64();

    tcg_gen_ld_i64(retired, tcg_env, CLOCK_OFFSET(retired));
    tcg_gen_ld_i64(limit, tcg_env, CLOCK_OFFSET(limit));
    /* clock_gen_tb_end() replaces the 0 with the TB's length. */
    tcg_gen_add_i64(retired, retired, tcg_constant_i64(0));
    c->add_length = tcg_last_op();
    tcg_gen_brcond_i64(TCG_COND_GTU, retired, limit, over_limit);
    tcg_gen_st_i64(retired, tcg_env, CLOCK_OFFSET(retired));
    tcg_temp_free_i64(retired);
    tcg_temp_free_i64(limit);
}

TCGv_i64 clock_gen_read(ClockDisas *c, unsigned retired)
{
    ClockRead *read = tcg_malloc(sizeof(*read));
    TCGv_i64 value = tcg_temp_new_i64();

    tcg_gen_ld_i64(value, tcg_env, CLOCK_OFFSET(retired));
    tcg_gen_sub_i64(value, value, tcg_constant_i64(0));
    *read = (ClockRead) { c->reads, tcg_last_op(), retired };
    c->reads = read;
    return value;
}

static void set_second_operand(TCGOp *op, uint64_t value)
{
    tcg_set_insn_param(op, 2, tcgv_i64_arg(tcg_constant_i64(value)));
}

/*
 * Whether the instruction that starts at @op may raise an exception without
 * unwinding. Only a helper that reads TCG's globals can, since it needs the PC.
 */
static bool may_trap(const ClockDisas *c, TCGOp *op)
{
    while (op != c->committed) {
        op = QTAILQ_NEXT(op, link);
        if (!op || op->opc == INDEX_op_insn_start) {
            break;
        }
        if (op->opc == INDEX_op_call &&
            !(tcg_call_flags(op) & TCG_CALL_NO_READ_GLOBALS)) {
            return true;
        }
    }
    return false;
}

/* Insert code after @insn_start that stores the clock's true value. */
static void gen_note_before_fault(TCGOp *insn_start, uint64_t unretired)
{
    TCGv_i64 before = tcg_temp_ebb_new_i64();

    tcg_ctx->emit_before_op = QTAILQ_NEXT(insn_start, link);
    tcg_gen_ld_i64(before, tcg_env, CLOCK_OFFSET(retired));
    tcg_gen_subi_i64(before, before, unretired);
    tcg_gen_st_i64(before, tcg_env, CLOCK_OFFSET(before_fault));
    tcg_ctx->emit_before_op = NULL;
    tcg_temp_free_i64(before);
}

void clock_gen_tb_end(ClockDisas *c, unsigned length, bool raises_aside)
{
    uint64_t unretired = length;

    set_second_operand(c->add_length, length);
    for (ClockRead *read = c->reads; read; read = read->next) {
        set_second_operand(read->subtract, length - read->retired);
    }
    for (TCGOp *op = c->add_length; op; op = QTAILQ_NEXT(op, link)) {
        if (op->opc == INDEX_op_insn_start) {
            tcg_set_insn_start_param(op, 1, tcg_get_insn_start_param(op, 1) |
                                     unretired << UNRETIRED_SHIFT);
            if (raises_aside || may_trap(c, op)) {
                gen_note_before_fault(op, unretired);
            }
            unretired--;
        }
    }
}
