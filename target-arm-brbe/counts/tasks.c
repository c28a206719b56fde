/*
 * A task's open calls, and the tasks that no CPU is running
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/host-utils.h"
#include "qemu/lockable.h"
#include "tasks.h"

#define FIRST_ROOM 16
#define MAX_SUSPENDED 8192
#define MAX_SUSPENDED_FRAMES (2 * TASK_MAX_FRAMES)

static QemuMutex lock;
static GHashTable *by_name;
static GQueue oldest_first = G_QUEUE_INIT;
static size_t suspended_frames;

void tasks_start(void)
{
    qemu_mutex_init(&lock);
    by_name = g_hash_table_new(NULL, NULL);
}

static size_t room_of(const Task *task)
{
    return task->end - task->frames;
}

static void resize(Task *task, size_t room)
{
    size_t top = task->top - task->frames;

    task->frames = g_renew(Frame, task->frames, room);
    task->top = task->frames + top;
    task->end = task->frames + room;
}

Task *task_new(void)
{
    Task *task = g_new0(Task, 1);

    task->link.data = task;
    task->frames = g_new(Frame, FIRST_ROOM);
    task->top = task->frames - 1;
    task->end = task->frames + FIRST_ROOM;
    return task;
}

void task_free(Task *task)
{
    if (task) {
        g_free(task->frames);
        g_free(task);
    }
}

void task_grow(Task *task)
{
    resize(task, 2 * room_of(task));
}

static Task *take(Task *task)
{
    if (task) {
        for (int i = 0; i < TASK_NAMES; i++) {
            g_hash_table_remove(by_name, GSIZE_TO_POINTER(task->names[i]));
        }
        g_queue_unlink(&oldest_first, &task->link);
        suspended_frames -= room_of(task);
    }
    return task;
}

static Task *take_by_name(uint64_t name)
{
    return take(g_hash_table_lookup(by_name, GSIZE_TO_POINTER(name)));
}

void tasks_suspend(Task *task)
{
    size_t enough = MAX(pow2ceil(task->top - task->frames + 1), FIRST_ROOM);

    if (enough <= room_of(task) / 4) {
        resize(task, enough);
    }
    QEMU_LOCK_GUARD(&lock);
    for (int i = 0; i < TASK_NAMES; i++) {
        task_free(take_by_name(task->names[i]));
    }
    while (oldest_first.length == MAX_SUSPENDED ||
           suspended_frames + room_of(task) > MAX_SUSPENDED_FRAMES) {
        task_free(take(g_queue_peek_head(&oldest_first)));
    }
    for (int i = 0; i < TASK_NAMES; i++) {
        if (task->names[i]) {
            g_hash_table_insert(by_name, GSIZE_TO_POINTER(task->names[i]),
                                task);
        }
    }
    g_queue_push_tail_link(&oldest_first, &task->link);
    suspended_frames += room_of(task);
}

Task *tasks_resume(uint64_t name)
{
    QEMU_LOCK_GUARD(&lock);
    return take_by_name(name);
}

void tasks_forget(void)
{
    QEMU_LOCK_GUARD(&lock);
    while (oldest_first.length) {
        task_free(take(g_queue_peek_head(&oldest_first)));
    }
}
