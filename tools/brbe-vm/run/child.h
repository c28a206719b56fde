/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Starts QEMU, which never outlives us. */
#ifndef BRBE_VM_CHILD_H
#define BRBE_VM_CHILD_H

#include <glib.h>

#include "run/machine.h"

typedef struct {
    /* Our descriptor for each of the child's, or -1. Spawning closes ours. */
    int fds[FD_LIMIT];
} Child;

/* Returns a Child that inherits no descriptors yet. */
Child child_new(void);

/* Returns our end of a pipe from the child's stdout and stderr. */
int child_capture_output(Child *child);

/*
 * Runs @command in a process group of its own, or fails. Call
 * child_capture_output() first. The main loop calls @on_exit when the child
 * ends.
 */
GPid child_spawn(const Child *child, GStrv command, GChildWatchFunc on_exit);

/* Returns "was killed: ..." or "ended early, ...", for the caller to free. */
char *child_describe_end(int wait_status);

#endif
