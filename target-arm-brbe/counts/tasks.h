/*
 * A task's open calls, and the tasks that no CPU is running
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_COUNTS_TASKS_H
#define TARGET_ARM_BRBE_COUNTS_TASKS_H

#include "arcs.h"

/* A task with more frames than this is started afresh. */
#define TASK_MAX_FRAMES (1 << 20)

/* A call, a jump or an exception that has not returned */
typedef struct Frame {
    uint64_t return_address;
    /* SP at the call. A jump has its caller's, and any other UINT64_MAX. */
    uint64_t sp;
    uint64_t interrupted;       /* of an exception: a name for the stack left */
    /* The CPU's totals when the frame was last opened */
    uint64_t instructions, stalls;
    Arc *arc;
    uint64_t branch;            /* has the kind and the source of the arc */
    bool is_outermost;          /* no frame further out has the same target */
    /* Of an exception: the state that its return puts back */
    bool came_before_target, target_wants_frame;
    uint32_t site;
} Frame;

static inline CountsKind frame_kind(const Frame *frame)
{
    return arc_key_kind(frame->branch);
}

#define TASK_NAMES 2

/* Whatever has a stack of its own: a thread, a signal's handler, a guest */
typedef struct Task {
    Frame *frames, *top, *end;
    const ArcTable *last_table; /* has all the frames' arcs; or NULL */
    /* While suspended: the names, or 0, by which the task may be resumed */
    uint64_t names[TASK_NAMES];
    GList link;
} Task;

void tasks_start(void);

/* Return a task with no frames. The caller must push one. */
Task *task_new(void);
void task_free(Task *task);

/* Double the room for frames, which moves them. */
void task_grow(Task *task);

/*
 * Take @task over, and keep it under its names, in place of any task that has
 * one of them. A task that has ended looks like one that sleeps, so the tasks
 * that have slept longest are forgotten. Any thread may call this.
 */
void tasks_suspend(Task *task);

/* Hand the task called @name over to the caller, or return NULL. */
Task *tasks_resume(uint64_t name);

/* Free every suspended task. */
void tasks_forget(void);

#endif
