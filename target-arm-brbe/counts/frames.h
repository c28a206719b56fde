/*
 * Opening and closing frames, which gives each arc its count and its cost
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * A frame is open while its task runs and is not interrupted. Closing the frame
 * adds the time since to its arc.
 *
 * A branch's target is a site, which only the target's own TB knows. So a
 * branch guesses its arc from a cache, that TB stores its site in "arrival",
 * and whatever comes next checks the guess. The host predicts that one test
 * well, and can overlap the rest with the guest's code.
 */

#ifndef TARGET_ARM_BRBE_COUNTS_FRAMES_H
#define TARGET_ARM_BRBE_COUNTS_FRAMES_H

#include "state.h"

/* Frame.sp where no call has given one */
#define NO_SP UINT64_MAX

static inline void frame_start_timing(CPUARMState *env, Frame *frame,
                                      uint64_t now)
{
    frame->instructions = now;
    frame->stalls = profile_total(env, EVENT_STALL);
}

static inline void frame_open(Frame *frame, Arc *arc)
{
    frame->arc = arc;
    frame->is_outermost = !(*arc->open_frames)++;
}

static inline void frame_close(CPUARMState *env, const Frame *frame,
                               uint64_t now)
{
    uint64_t mask = -(uint64_t)frame->is_outermost;
    Arc *arc = frame->arc;

    (*arc->open_frames)--;
    arc->instructions += (now - frame->instructions) & mask;
    arc->stalls += (profile_total(env, EVENT_STALL) - frame->stalls) & mask;
}

/* Close and drop @frame and all within it. */
static inline void frames_pop_through(CPUARMState *env, Frame *frame,
                                      uint64_t now)
{
    Task *task = running_task(env);

    for (const Frame *each = task->top; each >= frame; each--) {
        frame_close(env, each, now);
    }
    task->top = frame - 1;
}

/* Whether the last guess holds, and there is room for another frame */
static inline bool frames_are_ready(CPUARMState *env)
{
    const CountsState *state = counts_state(env);

    return env->profile.counts.arrival == state->guess.target &&
           state->task->top + 1 != state->task->end;
}

/*
 * Make frames_are_ready() true. If the last branch's target has not run, its
 * arc leads nowhere for now, and has a frame.
 */
void frames_get_ready(CPUARMState *env, uint64_t now);

/* The rest need frames_are_ready(). */

/*
 * Count a branch that gets no frame. @branch is an arc's key, but in place of
 * the target it has a hint. For a direct branch, that is the number of a word
 * among the CPU's counters, which lies beside its block's and caches the arc.
 * For any other it is HINT_IS_ADDRESS, with some bits of the target's address.
 */
static inline Arc *frames_count(CPUARMState *env, uint64_t branch)
{
    CountsState *state = counts_state(env);
    Arc **own = (Arc **)env->profile.counts.counters + arc_key_target(branch);
    Arc **shared = arcs_cached(&state->arcs, branch);
    Arc **cached = branch & HINT_IS_ADDRESS ? shared : own;
    Arc *arc = *cached ?: &state->arcs.spare;

    arc->count++;
    state->guess = (Guess) {
        .branch = branch, .arc = arc, .cached = cached,
        .target = arc->key ^ arc_key_with_target(branch, SITE_NOWHERE),
    };
    env->profile.counts.arrival = SITE_NOWHERE;
    return arc;
}

/*
 * Count @branch, and return its frame, which has @sp. A jump's frame is dropped
 * if the target has one already, or a loop would add frames without end.
 */
static inline Frame *frames_push(CPUARMState *env, uint64_t branch, uint64_t sp,
                                 uint64_t now, bool is_jump)
{
    CountsState *state = counts_state(env);
    Frame *frame = state->task->top + 1;
    Arc *arc = frames_count(env, branch);

    frame->branch = branch;
    frame->sp = sp;
    frame_start_timing(env, frame, now);
    state->guess.wants_frame = true;
    if (!is_jump || !*arc->open_frames) {
        frame_open(frame, arc);
        state->task->top = frame;
        state->guess.has_frame = true;
    }
    return frame;
}

/*
 * The newest frame's target, which an exception had come before, is to run
 * after all. @wants_frame is as the Guess had it.
 */
void frames_retry(CPUARMState *env, bool wants_frame, uint64_t now);

/* Close or open the running task's frames, up to its innermost interrupt. */
void frames_close_all(CPUARMState *env, uint64_t now);
void frames_open_all(CPUARMState *env, uint64_t now);

/*
 * Replace the running task, which the caller has disposed of, with one that has
 * no callers. @source is the branch that starts the task, or SITE_NOWHERE.
 */
void frames_start_task(CPUARMState *env, uint32_t source, uint64_t now);

#endif
