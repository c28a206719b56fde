/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells a QEMU that is slow, or short of the host's CPUs, from a stuck one. */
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

void activity_watch(GPid qemu);

Activity activity_now(Threads threads);

/*
 * Like wait_for(), but only the seconds in which @threads do nothing count. A
 * guest that runs keeps ALL_THREADS busy for ever.
 */
bool wait_while_busy(const bool *flag, Threads threads, unsigned idle_seconds);

#endif
