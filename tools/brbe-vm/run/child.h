/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Starts QEMU and virtiofsd, which never outlive us. */
#ifndef BRBE_VM_CHILD_H
#define BRBE_VM_CHILD_H

#include <glib.h>
#include <stdbool.h>

#include "run/machine.h"

typedef struct {
    /* Our descriptor for each of the child's, or -1. Spawning closes ours. */
    int fds[FD_LIMIT];
    bool in_user_namespace;
    void (*set_up)(void);   /* runs in the child first; may be NULL */
    GChildWatchFunc on_exit;
    gpointer data;
} Child;

/*
 * Whether children run as root of a user namespace. Our files are then root's,
 * as perf and git demand, and their modes bind the guest's root no more than
 * any other. False if we are root already, or the host forbids it.
 */
bool children_get_user_namespace(void);

/* With no descriptors yet. */
Child child_new(void (*set_up)(void), GChildWatchFunc on_exit, gpointer data);

/* Returns our end of a pipe from the child's stdout and stderr. */
int child_capture_output(Child *child);

GPid child_spawn(const Child *child, GStrv command);

/* "was killed: ..." or "ended early, ..." */
char *child_describe_end(int wait_status);

#endif
