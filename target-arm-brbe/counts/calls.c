/*
 * Following calls, returns and exceptions from task to task
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * Each task has a stack of frames. A return matches a call if the target and SP
 * both do. Tasks that switch through one function differ in SP, so a return
 * that matches nothing is a switch, and its target and SP name the task to
 * resume. An exception return does the same by SP and the address space.
 * Nothing here knows the guest's OS.
 */

#include "qemu/osdep.h"
#include "exec/target_page.h"
#include "calls.h"
#include "frames.h"
#include "space.h"
#include "../core/clock.h"
#include "../core/splitmix.h"

/* How far to look for a return's call among frames that all have its SP */
#define MOST_WITH_ONE_SP 64

/* The slow paths are out of line, so that the fast paths save no registers. */
#define SLOW_PATH __attribute__((noinline))

typedef void Follower(CPUARMState *env, uint64_t branch, uint64_t now,
                      uint64_t sp, uint64_t address);

static bool is_exception(const Frame *frame)
{
    return frame_kind(frame) >= COUNTS_EXCEPTION;
}

/* The innermost frame that is no jump's */
static Frame *caller_of(const Task *task)
{
    Frame *frame = task->top;

    while (frame_kind(frame) == COUNTS_JUMP ||
           frame_kind(frame) == COUNTS_RETURN) {
        frame--;
    }
    return frame;
}

static Frame *innermost_exception(const Task *task)
{
    for (Frame *frame = task->top; frame > task->frames; frame--) {
        if (is_exception(frame)) {
            return frame;
        }
    }
    return NULL;
}

static uint64_t hash_of_stack(CPUARMState *env, unsigned el, uint64_t sp)
{
    uint64_t space = random_peek(space_vttbr(env, el) & TABLE_ADDRESS_MASK) +
                     (el ?: space_of_program(env));

    return random_peek(random_peek(space) + sp);
}

/*
 * The name of a call at @el that returns to @address. A name's low bits keep
 * it from being 0, and from resuming a task that has no such frame.
 */
static uint64_t name_of_call(CPUARMState *env, unsigned el, uint64_t sp,
                             uint64_t address)
{
    return random_peek(hash_of_stack(env, el, sp) + address) << 2 | 1;
}

/* The name of the stack that an exception leaves now, or has returned to */
static uint64_t name_of_present_stack(CPUARMState *env)
{
    return hash_of_stack(env, arm_current_el(env),
                         is_a64(env) ? env->xregs[31] : env->regs[13]) << 2 | 2;
}

/*
 * Suspend the running task, which was at @el, and resume the task called @name.
 * If there is none, start a task from @source and return false.
 *
 * A task that is left by an ERET may come back by a return, as a hypervisor
 * does, or by an ERET from its exception, as under firmware. Any other comes
 * back only through its innermost frame, or a vfork() child would pass for it.
 */
static bool switch_task(CPUARMState *env, unsigned el, uint64_t name,
                        uint32_t source, bool by_eret, uint64_t now)
{
    Task *left = running_task(env);
    const Frame *caller = caller_of(left);
    const Frame *exception = by_eret || is_exception(caller) ?
                             innermost_exception(left) : NULL;

    frames_close_all(env, now);
    left->names[0] = frame_kind(caller) != COUNTS_CALL ? 0 :
        name_of_call(env, el, caller->sp, caller->return_address);
    left->names[1] = exception ? exception->interrupted : 0;
    counts_state(env)->task = tasks_resume(name);
    if (left->names[0] || left->names[1]) {
        tasks_suspend(left);
    } else {
        task_free(left);
    }
    if (!running_task(env)) {
        frames_start_task(env, source, now);
        return false;
    }
    frames_open_all(env, now);
    return true;
}

/*
 * The call that a branch to @target with @sp ends, or NULL. After a longjmp()
 * or a throw, that is the call which the target's function was making.
 */
static Frame *find_call(const Task *task, uint64_t target, uint64_t sp)
{
    Frame *first = NULL;

    for (Frame *frame = task->top; frame->sp <= sp && frame > task->frames &&
         !is_exception(frame) && (!first || first - frame < MOST_WITH_ONE_SP);
         frame--) {
        if (frame_kind(frame) == COUNTS_CALL && frame->sp == sp) {
            if (frame->return_address == target) {
                return frame;
            }
            first = first ?: frame;
        }
    }
    return first;
}

/* For a branch that leaves the innermost call in any way but by its return */
static void SLOW_PATH
leave_strangely(CPUARMState *env, uint64_t branch, uint64_t now,
                uint64_t sp, uint64_t target)
{
    unsigned el = arm_current_el(env);
    uint32_t source = arc_key_source(branch);
    Frame *call = find_call(running_task(env), target, sp);

    if (!call && !switch_task(env, el, name_of_call(env, el, sp, target),
                              source, false, now)) {
        return;
    }
    call = call ?: caller_of(running_task(env));
    /* A tracer sends a return to a trampoline, which then returns itself. */
    if (call->return_address == target ||
        call != caller_of(running_task(env)) ||
        arc_key_kind(branch) != COUNTS_RETURN) {
        frames_pop_through(env, call, now);
    }
    frames_count(env, arc_key(COUNTS_RETURN, source,
                              HINT_IS_ADDRESS | (target & 0xfff)));
}

static void SLOW_PATH
get_ready_for(CPUARMState *env, uint64_t branch, uint64_t now,
              uint64_t sp, uint64_t address, Follower *follow)
{
    frames_get_ready(env, now);
    follow(env, branch, now, sp, address);
}

void calls_call(CPUARMState *env, uint64_t branch, uint64_t now, uint64_t sp,
                uint64_t return_address)
{
    if (unlikely(!frames_are_ready(env))) {
        get_ready_for(env, branch, now, sp, return_address, calls_call);
    } else {
        frames_push(env, branch, sp, now, false)->return_address =
            return_address;
    }
}

/* A function gives its stack back before a tail call. */
static bool is_within_function(const Frame *top, uint64_t sp)
{
    return sp < top->sp && top->sp != NO_SP;
}

void calls_indirect_jump(CPUARMState *env, uint64_t branch, uint64_t now,
                         uint64_t sp, uint64_t target)
{
    const Frame *top = running_task(env)->top;

    if (unlikely(!frames_are_ready(env))) {
        get_ready_for(env, branch, now, sp, target, calls_indirect_jump);
    } else if (is_within_function(top, sp)) {
        frames_count(env, branch);
    } else if (likely(sp <= top->sp)) {
        frames_push(env, branch, top->sp, now, true);
    } else {
        leave_strangely(env, branch, now, sp, target);
    }
}

/* The block's own counter has counted the jump, so only a frame is needed. */
void calls_direct_jump(CPUARMState *env, uint64_t branch, uint64_t now,
                       uint64_t sp, uint64_t target)
{
    if (!is_within_function(running_task(env)->top, sp)) {
        calls_indirect_jump(env, branch, now, sp, target);
    }
}

static bool returns_from(const Frame *call, uint64_t sp, uint64_t target)
{
    return frame_kind(call) == COUNTS_CALL && call->sp == sp &&
           call->return_address == target;
}

static void SLOW_PATH
return_slowly(CPUARMState *env, uint64_t branch, uint64_t now,
              uint64_t sp, uint64_t target)
{
    uint32_t source = arc_key_source(branch);
    Frame *call;

    if (!frames_are_ready(env)) {
        frames_get_ready(env, now);
    }
    call = caller_of(running_task(env));
    if (!returns_from(call, sp, target)) {
        leave_strangely(env, branch, now, sp, target);
        return;
    }
    call->arc->return_site = call->arc->return_site ?: source;
    if (call->arc->return_site == source) {
        call->arc->returns++;
    } else {
        arcs_find(&counts_state(env)->arcs, arc_key(
            COUNTS_RETURN, source, arc_key_source(call->branch) + 1))->count++;
    }
    frames_pop_through(env, call, now);
}

void calls_return(CPUARMState *env, uint64_t branch, uint64_t now, uint64_t sp,
                  uint64_t target)
{
    Task *task = running_task(env);
    Frame *call = task->top;

    if (unlikely(!frames_are_ready(env) || !returns_from(call, sp, target) ||
                 call->arc->return_site != arc_key_source(branch))) {
        return_slowly(env, branch, now, sp, target);
        return;
    }
    call->arc->returns++;
    task->top--;
    frame_close(env, call, now);
}

/* The instruction that an exception is charged to */
static uint32_t site_of_exception(CPUARMState *env,
                                  const ProfileTransfer *transfer)
{
    const CountsHot *hot = &env->profile.counts;
    uint64_t pc = transfer->source - (transfer->kind == TRANSFER_CALL ? 4 : 0);

    if (!hot->arrival) {
        return arc_key_source(counts_state(env)->guess.branch);
    }
    /* Any other exception may be in a page that has not run. */
    if (site_page(hot->site) &&
        (transfer->kind == TRANSFER_CALL || transfer->cuts_short)) {
        return site_of(site_page(hot->site), (pc & ~TARGET_PAGE_MASK) / 4);
    }
    return hot->site;
}

void calls_take_exception(CPUARMState *env, const ProfileTransfer *transfer)
{
    bool is_interrupt = transfer->kind == TRANSFER_IRQ ||
                        transfer->kind == TRANSFER_FIQ ||
                        transfer->kind == TRANSFER_SERROR;
    uint32_t site = site_of_exception(env, transfer);
    uint32_t hint = HINT_IS_ADDRESS | arm_current_el(env);
    uint64_t now = clock_now(env);
    bool came_before_target, target_wants_frame;
    Frame *frame;

    frames_get_ready(env, now);
    came_before_target = !env->profile.counts.arrival;
    target_wants_frame = counts_state(env)->guess.wants_frame;
    if (is_interrupt) {
        frames_close_all(env, now);
    }
    frame = frames_push(env, is_interrupt ?
                        arc_key(COUNTS_INTERRUPT, SITE_NOWHERE, hint) :
                        arc_key(COUNTS_EXCEPTION, site, hint),
                        NO_SP, now, false);
    frame->return_address = transfer->source;
    frame->interrupted = name_of_present_stack(env);
    frame->came_before_target = came_before_target;
    frame->target_wants_frame = target_wants_frame;
    frame->site = site;
}

void calls_return_from_exception(CPUARMState *env,
                                 const ProfileTransfer *transfer)
{
    uint64_t name = name_of_present_stack(env), now = clock_now(env);
    Frame *exception;

    frames_get_ready(env, now);
    exception = innermost_exception(running_task(env));
    if (!exception || exception->interrupted != name) {
        if (!switch_task(env, transfer->source_el, name, SITE_NOWHERE, true,
                         now)) {
            return;
        }
        exception = innermost_exception(running_task(env));
    }
    frames_pop_through(env, exception, now);
    if (frame_kind(exception) == COUNTS_INTERRUPT) {
        frames_open_all(env, now);
    }
    env->profile.counts.site = exception->site;
    if (exception->came_before_target &&
        exception->return_address == profile_pc(env)) {
        frames_retry(env, exception->target_wants_frame, now);
    }
}

void calls_account(CPUARMState *env)
{
    frames_get_ready(env, clock_now(env));
    frames_close_all(env, clock_now(env));
    frames_open_all(env, clock_now(env));
}

void calls_restart(CPUARMState *env)
{
    if (running_task(env)) {
        frames_get_ready(env, clock_now(env));
        frames_close_all(env, clock_now(env));
        task_free(running_task(env));
    }
    frames_start_task(env, SITE_NOWHERE, clock_now(env));
}
