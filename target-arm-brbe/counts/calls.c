/*
 * Following calls and returns, to give each arc its cost
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * Each task has a stack of frames. A frame is open while its task runs and is
 * not interrupted, and closing the frame adds the time since to its arc.
 *
 * A branch's target is a site, which only the target's own TB knows. So a
 * branch pushes a frame with no arc, that TB stores its site in "arrival", and
 * the next event finds the arc.
 *
 * A return matches a call if the target and SP both do. Tasks that switch
 * through one function differ in SP, so a return that matches nothing is a
 * switch, and its target and SP name the task to resume. An exception return
 * does the same by SP and the address space. Nothing here knows the guest's OS.
 */

#include "qemu/osdep.h"
#include "exec/target_page.h"
#include "calls.h"
#include "space.h"
#include "state.h"
#include "../core/clock.h"
#include "../core/splitmix.h"

#define NO_SP UINT64_MAX
/* How far to look for a return's call among frames that all have its SP */
#define MOST_WITH_ONE_SP 64

/* A CPU at one moment */
typedef struct Now {
    CPUARMState *env;
    CountsState *state;
    uint64_t instructions, stalls;
} Now;

static inline Now now_at(CPUARMState *env, uint64_t instructions)
{
    return (Now) {
        env, counts_state(env), instructions, profile_total(env, EVENT_STALL),
    };
}

static inline void start_timing(const Now *now, Frame *frame)
{
    frame->instructions = now->instructions;
    frame->stalls = now->stalls;
}

static inline void close_frame(const Now *now, const Frame *frame)
{
    Arc *arc = frame->arc;

    (*arc->open_frames)--;
    if (frame->is_outermost) {
        arc->instructions += now->instructions - frame->instructions;
        arc->stalls += now->stalls - frame->stalls;
    }
}

/* Close and drop @frame and all within it. */
static inline void pop_through(const Now *now, Frame *frame)
{
    Task *task = now->state->task;

    for (const Frame *each = task->top; each >= frame; each--) {
        close_frame(now, each);
    }
    task->top = frame - 1;
}

/* Give the newest frame its arc, if it has none yet. */
static inline void QEMU_ALWAYS_INLINE find_arc(const Now *now)
{
    uint32_t target = now->env->profile.counts.arrival;
    Task *task = now->state->task;
    Frame *frame = task->top;
    Arc *arc;

    if (frame->arc) {
        return;
    }
    arc = arcs_find(&now->state->arcs, arc_key(
        frame->kind, frame->kind == COUNTS_INTERRUPT ? 0 : frame->source,
        target));
    arc->count++;
    /* A return needs no frame, and a loop of jumps no more than its first. */
    if (target && (frame->kind == COUNTS_RETURN ||
                   (frame->kind == COUNTS_JUMP && *arc->open_frames))) {
        task->top--;
        return;
    }
    frame->arc = arc;
    frame->is_outermost = !(*arc->open_frames)++;
}

static inline void begin_frame(const Now *now, Frame *frame, CountsKind kind,
                               uint32_t source, uint64_t sp)
{
    frame->kind = kind;
    frame->source = source;
    frame->sp = sp;
    frame->arc = NULL;
    start_timing(now, frame);
    now->env->profile.counts.arrival = SITE_NOWHERE;
}

/* Frames outside the innermost interrupt are closed until that returns. */
static Frame *outermost_running(const Task *task)
{
    Frame *frame = task->top;

    while (frame > task->frames && frame->kind != COUNTS_INTERRUPT) {
        frame--;
    }
    return frame;
}

static void close_running(const Now *now)
{
    Task *task = now->state->task;

    for (Frame *frame = outermost_running(task); frame <= task->top; frame++) {
        if (frame->arc) {
            close_frame(now, frame);
        }
    }
}

static void open_running(const Now *now)
{
    Task *task = now->state->task;

    for (Frame *frame = outermost_running(task); frame <= task->top; frame++) {
        start_timing(now, frame);
        if (frame->arc) {
            /* The task may last have run on another CPU. */
            frame->arc = arcs_find(&now->state->arcs, frame->arc->key);
            frame->is_outermost = !(*frame->arc->open_frames)++;
        }
    }
}

static void start_task(const Now *now, uint32_t source)
{
    now->state->task = task_new();
    begin_frame(now, now->state->task->top, COUNTS_ROOT, source, NO_SP);
}

static void __attribute__((noinline)) make_room(Now now)
{
    Task *task = now.state->task;

    if (task->end - task->frames < TASK_MAX_FRAMES) {
        task_grow(task);
        return;
    }
    close_running(&now);
    task_free(task);
    start_task(&now, SITE_NOWHERE);
    find_arc(&now);
}

static inline Frame *push(const Now *now, CountsKind kind, uint32_t source,
                          uint64_t sp)
{
    Frame *frame;

    if (unlikely(now->state->task->top + 1 == now->state->task->end)) {
        make_room(*now);
    }
    frame = ++now->state->task->top;
    begin_frame(now, frame, kind, source, sp);
    return frame;
}

static inline bool is_jump(const Frame *frame)
{
    return frame->kind == COUNTS_JUMP || frame->kind == COUNTS_RETURN;
}

static bool is_exception(const Frame *frame)
{
    return frame->kind == COUNTS_EXCEPTION || frame->kind == COUNTS_INTERRUPT;
}

/* The innermost frame that is no jump's */
static inline Frame *caller_of(const Task *task)
{
    Frame *frame = task->top;

    while (is_jump(frame)) {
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

/* A hash, never 0, of a stack at @el and of the address that it returns to */
static uint64_t name_of(CPUARMState *env, unsigned el, uint64_t sp,
                        uint64_t address)
{
    uint64_t space = random_peek(space_vttbr(env, el) & TABLE_ADDRESS_MASK) +
                     (el ?: space_of_program(env));

    return random_peek(random_peek(random_peek(space) + sp) + address) | 1;
}

/* The name of the stack that an exception leaves now, or has returned to */
static uint64_t name_of_present_stack(CPUARMState *env)
{
    return name_of(env, arm_current_el(env),
                   is_a64(env) ? env->xregs[31] : env->regs[13], 0);
}

/*
 * Suspend the running task, which was at @el, and resume the task called @name.
 * If there is none, start a task and return false.
 *
 * A task that is left by an ERET may come back by a return, as a hypervisor
 * does, or by an ERET from its exception, as under firmware. Any other comes
 * back only through its innermost frame, or a vfork() child would pass for it.
 */
static bool switch_task(const Now *now, unsigned el, uint64_t name,
                        uint32_t source, bool by_eret)
{
    Task *left = now->state->task;
    const Frame *caller = caller_of(left);
    const Frame *exception = by_eret || is_exception(caller) ?
                             innermost_exception(left) : NULL;

    close_running(now);
    left->names[0] = caller->kind != COUNTS_CALL ? 0 :
                     name_of(now->env, el, caller->sp, caller->return_address);
    left->names[1] = exception ? exception->interrupted : 0;
    now->state->task = tasks_resume(name);
    if (left->names[0] || left->names[1]) {
        tasks_suspend(left);
    } else {
        task_free(left);
    }
    if (!now->state->task) {
        start_task(now, source);
        return false;
    }
    open_running(now);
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
        if (frame->kind == COUNTS_CALL && frame->sp == sp) {
            if (frame->return_address == target) {
                return frame;
            }
            first = first ?: frame;
        }
    }
    return first;
}

/* For a branch that leaves the innermost call in any way but by its return */
static void __attribute__((noinline))
leave_strangely(Now now, uint32_t source, uint64_t sp, uint64_t target,
                bool is_ret)
{
    unsigned el = arm_current_el(now.env);
    Frame *call = find_call(now.state->task, target, sp);

    if (!call) {
        if (!switch_task(&now, el, name_of(now.env, el, sp, target), source,
                         false)) {
            return;
        }
        call = caller_of(now.state->task);
    }
    /* A tracer sends a return to a trampoline, which then returns itself. */
    if (call->return_address == target || !is_ret ||
        call != caller_of(now.state->task)) {
        pop_through(&now, call);
    }
    push(&now, COUNTS_RETURN, source, now.state->task->top->sp);
}

void calls_call(CPUARMState *env, uint32_t source, uint64_t clock, uint64_t sp,
                uint64_t return_address)
{
    Now now = now_at(env, clock);

    find_arc(&now);
    push(&now, COUNTS_CALL, source, sp)->return_address = return_address;
}

void calls_jump(CPUARMState *env, uint32_t source, uint64_t clock, uint64_t sp,
                uint64_t target)
{
    Now now = now_at(env, clock);
    const Frame *top;

    find_arc(&now);
    top = now.state->task->top;
    /* No function's SP is above that of its call, so this is no tail call. */
    if (unlikely(sp > top->sp)) {
        leave_strangely(now, source, sp, target, false);
    } else {
        push(&now, COUNTS_JUMP, source, top->sp);
    }
}

void calls_return(CPUARMState *env, uint32_t source, uint64_t clock,
                  uint64_t sp, uint64_t target)
{
    Now now = now_at(env, clock);
    bool is_ret = !(source & CALLS_BY_BR);
    Frame *call;
    Arc *arc;

    source &= ~CALLS_BY_BR;
    find_arc(&now);
    call = caller_of(now.state->task);
    if (unlikely(call->sp != sp || call->kind != COUNTS_CALL ||
                 call->return_address != target)) {
        leave_strangely(now, source, sp, target, is_ret);
        return;
    }
    arc = call->arc;
    if (arc->return_site == source || !arc->return_site) {
        arc->return_site = source;
        arc->returns++;
    } else {
        arcs_find(&now.state->arcs,
                  arc_key(COUNTS_RETURN, source, call->source + 1))->count++;
    }
    pop_through(&now, call);
}

/* Whether the newest frame's branch has retired, but its target has not run */
static bool awaits_target(CPUARMState *env)
{
    return !counts_state(env)->task->top->arc && !env->profile.counts.arrival;
}

/* The instruction that an exception is charged to */
static uint32_t site_of_exception(CPUARMState *env,
                                  const ProfileTransfer *transfer)
{
    const CountsHot *hot = &env->profile.counts;
    uint64_t pc = transfer->source - (transfer->kind == TRANSFER_CALL ? 4 : 0);

    if (awaits_target(env)) {
        return counts_state(env)->task->top->source;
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
    uint32_t source = site_of_exception(env, transfer);
    bool came_before_target = awaits_target(env);
    Now now = now_at(env, clock_now(env));
    Frame *frame;

    find_arc(&now);
    if (now.state->task->top + 1 == now.state->task->end) {
        make_room(now);
    }
    if (is_interrupt) {
        close_running(&now);
    }
    frame = push(&now, is_interrupt ? COUNTS_INTERRUPT : COUNTS_EXCEPTION,
                 source, NO_SP);
    frame->return_address = transfer->source;
    frame->came_before_target = came_before_target;
    frame->interrupted = name_of_present_stack(env);
}

/* Take back the newest frame's arc to nowhere, since its target runs now. */
static void retry_branch(const Now *now)
{
    Frame *frame = now->state->task->top;

    frame->arc->count--;
    (*frame->arc->open_frames)--;
    begin_frame(now, frame, frame->kind, frame->source, frame->sp);
}

void calls_return_from_exception(CPUARMState *env,
                                 const ProfileTransfer *transfer)
{
    uint64_t name = name_of_present_stack(env);
    Now now = now_at(env, clock_now(env));
    Frame *exception;

    find_arc(&now);
    exception = innermost_exception(now.state->task);
    if (!exception || exception->interrupted != name) {
        if (!switch_task(&now, transfer->source_el, name, SITE_NOWHERE, true)) {
            return;
        }
        exception = innermost_exception(now.state->task);
    }
    pop_through(&now, exception);
    if (exception->kind == COUNTS_INTERRUPT) {
        open_running(&now);
    }
    env->profile.counts.site = exception->source;
    if (exception->came_before_target &&
        exception->return_address == profile_pc(env)) {
        retry_branch(&now);
    }
}

void calls_pause(CPUARMState *env)
{
    Now now = now_at(env, clock_now(env));

    if (env->profile.counts.arrival) {
        find_arc(&now);
    }
    close_running(&now);
}

void calls_go_on(CPUARMState *env)
{
    Now now = now_at(env, clock_now(env));

    open_running(&now);
}

void calls_restart(CPUARMState *env)
{
    Now now = now_at(env, clock_now(env));

    if (now.state->task) {
        calls_pause(env);
        task_free(now.state->task);
    }
    start_task(&now, SITE_NOWHERE);
}
