/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells a stuck QEMU from one that is slow, or short of the host's CPUs. */
#ifndef BRBE_VM_ACTIVITY_H
#define BRBE_VM_ACTIVITY_H

#include <glib.h>
#include <stdbool.h>

typedef enum { MAIN_THREAD, ALL_THREADS } Threads;

typedef struct {
    double cpu_seconds;
    unsigned busy_threads;  /* running, or waiting for a CPU or a disk */
    guint64 resident_pages;
} Activity;

/* Chooses the process that the two functions below look at. */
void activity_watch(GPid qemu);

/* Reads the activity of @threads from /proc. All is 0 once QEMU has gone. */
Activity activity_now(Threads threads);

/*
 * Runs the main loop until *@flag is set, the work is cancelled, or @threads
 * have been idle for @idle_seconds in a row. Returns *@flag. A guest that runs
 * keeps ALL_THREADS busy for ever.
 */
bool wait_while_busy(const bool *flag, Threads threads, unsigned idle_seconds);

#endif
