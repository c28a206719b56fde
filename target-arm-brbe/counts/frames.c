/*
 * The rarer work on frames; frames.h has the rest
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "frames.h"

/* Replace the last branch's guess with the arc to where it has arrived. */
static void correct_guess(CPUARMState *env)
{
    CountsState *state = counts_state(env);
    uint32_t target = env->profile.counts.arrival;
    Guess *guess = &state->guess;
    Task *task = state->task;
    Arc *arc = arcs_find(&state->arcs, arc_key_with_target(guess->branch,
                                                           target));
    bool is_jump = arc_key_kind(guess->branch) == COUNTS_JUMP;

    guess->arc->count--;
    if (guess->has_frame) {
        (*guess->arc->open_frames)--;
        task->top--;
    }
    arc->count++;
    guess->arc = arc;
    guess->target = target;
    guess->has_frame = !target ||
                       (guess->wants_frame && !(is_jump && *arc->open_frames));
    if (guess->has_frame) {
        if (!guess->wants_frame) {
            task->top[1] = (Frame) { .branch = guess->branch,
                                     .sp = task->top->sp };
        }
        frame_open(++task->top, arc);
    }
    if (target && guess->cached) {
        *guess->cached = arc;
    }
}

void frames_get_ready(CPUARMState *env, uint64_t now)
{
    const Guess *guess = &counts_state(env)->guess;
    Task *task = running_task(env);

    if (env->profile.counts.arrival != guess->target ||
        (!guess->target && !guess->has_frame)) {
        correct_guess(env);
    }
    if (task->top + 1 != task->end) {
        return;
    }
    if (task->end - task->frames < TASK_MAX_FRAMES) {
        task_grow(task);
        return;
    }
    frames_close_all(env, now);
    task_free(task);
    frames_start_task(env, SITE_NOWHERE, now);
    correct_guess(env);
}

void frames_retry(CPUARMState *env, bool wants_frame, uint64_t now)
{
    CountsState *state = counts_state(env);
    Frame *frame = state->task->top;

    frame_start_timing(env, frame, now);
    state->guess = (Guess) {
        .branch = frame->branch, .arc = frame->arc, .target = SITE_NOWHERE,
        .wants_frame = wants_frame, .has_frame = true,
    };
    env->profile.counts.arrival = SITE_NOWHERE;
}

static Frame *outermost_running(const Task *task)
{
    Frame *frame = task->top;

    while (frame > task->frames && frame_kind(frame) != COUNTS_INTERRUPT) {
        frame--;
    }
    return frame;
}

void frames_close_all(CPUARMState *env, uint64_t now)
{
    Task *task = running_task(env);

    for (Frame *frame = outermost_running(task); frame <= task->top; frame++) {
        frame_close(env, frame, now);
    }
}

void frames_open_all(CPUARMState *env, uint64_t now)
{
    CountsState *state = counts_state(env);
    Task *task = state->task;
    bool may_have_moved = task->last_table != &state->arcs;

    for (Frame *frame = outermost_running(task); frame <= task->top; frame++) {
        frame_start_timing(env, frame, now);
        frame_open(frame, may_have_moved ?
                   arcs_find(&state->arcs, frame->arc->key) : frame->arc);
    }
    /* Frames outside an interrupt still have the other CPU's arcs. */
    task->last_table = !may_have_moved ||
                       outermost_running(task) == task->frames ? &state->arcs
                                                               : NULL;
}

void frames_start_task(CPUARMState *env, uint32_t source, uint64_t now)
{
    CountsState *state = counts_state(env);

    state->task = task_new();
    state->task->last_table = &state->arcs;
    frames_push(env, arc_key(COUNTS_ROOT, source, HINT_IS_ADDRESS), NO_SP, now,
                false);
}
